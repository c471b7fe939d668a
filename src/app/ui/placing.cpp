#include "placing.hpp"

#include "ui/widgets/widgets.hpp"

namespace scree {
namespace {

// Sizes are in points.
constexpr int menu_height = 34;
constexpr int options_height = 38;
constexpr int status_height = 26;
constexpr int tools_width = 42;
constexpr int sidebar_width = 204;
constexpr int encyclopedia_width = 280;
constexpr int script_width = 580;
constexpr int compact_row = 54;

// Cuts a strip from one side of what is left. The size is negative for the right side and the bottom.
Rect cut(Rect& rest, int Rect::*side, int Rect::*opposite, int pixels, bool is_shown) {
    Rect strip = rest;
    rest.*side += is_shown ? pixels : 0;
    strip.*opposite = rest.*side;
    return strip;
}

struct Shown {
    explicit Shown(const Game& game)
        : picture(!game.mode().rules().shows_cells),
          editor(game.display.show_panels && !picture && game.mode().rules().has_panels),
          side_panel(game.display.side_panel == SidePanel::Script
                         ? !picture && game.world.about().puzzle == nullptr
                         : game.display.side_panel == SidePanel::Puzzle && game.mode().rules().is_free),
          encyclopedia(editor && game.display.show_encyclopedia && !side_panel) {}

    bool picture;
    bool editor;
    bool side_panel;
    bool encyclopedia;
};

// The simple layout leaves the canvas its size, so that unfolding does not rescale the world.
void place_all(const Game& game, Rect rest, Layout& layout) {
    const Shown shown(game);
    const bool has_strips = shown.editor && !layout.folded.tools;
    const bool is_script = game.display.side_panel == SidePanel::Script;
    layout.menu = cut(rest, &Rect::top, &Rect::bottom,
                      whole_px(menu_height) + (layout.folded.tools ? whole_px(options_height) : 0),
                      !layout.folded.everything);
    layout.status =
        cut(rest, &Rect::bottom, &Rect::top, -whole_px(status_height), shown.editor || shown.picture);
    layout.sidebar = cut(rest, &Rect::right, &Rect::left,
                         -whole_px(sidebar_width) - (layout.folded.tools ? whole_px(tools_width) : 0),
                         shown.editor || shown.picture);
    layout.options = cut(rest, &Rect::top, &Rect::bottom, whole_px(options_height), has_strips);
    layout.tools = cut(rest, &Rect::left, &Rect::right, whole_px(tools_width), has_strips);
    layout.encyclopedia =
        cut(rest, &Rect::right, &Rect::left, -whole_px(encyclopedia_width), shown.encyclopedia);
    layout.side_panel = cut(
        rest, &Rect::right, &Rect::left,
        -std::min(is_script ? whole_px(script_width) : whole_px(encyclopedia_width), rest.width() * 2 / 3),
        shown.side_panel);
    layout.dock = {};
    layout.canvas = rest;
}

// One panel at most is out, as a drawer below the world or beside it.
void place_folded(const Game& game, Rect rest, Layout& layout) {
    const Shown shown(game);
    const bool is_free = game.mode().rules().is_free;
    const bool is_upright = rest.height() > rest.width();
    const bool has_dock = shown.editor || game.pilot.is_steering();
    const int rows =
        shown.editor && is_free && is_narrow() && !game.options.is_embedded && !game.pilot.is_steering() ? 2
                                                                                                         : 1;
    layout.status = layout.sidebar = layout.options = layout.tools = layout.encyclopedia =
        layout.side_panel = {};
    layout.menu = cut(rest, &Rect::top, &Rect::bottom, whole_px(compact_row),
                      !game.options.is_embedded && !layout.folded.everything);
    layout.dock = cut(rest, &Rect::bottom, &Rect::top, -rows * whole_px(compact_row), has_dock);
    const auto drawer = [&] {
        return is_upright ? cut(rest, &Rect::bottom, &Rect::top,
                                -std::min(rest.height() * 55 / 100, whole_px(520)), true)
                          : cut(rest, &Rect::right, &Rect::left,
                                -std::min(rest.width() / 2, whole_px(is_free ? 420 : 260)), true);
    };
    if (shown.side_panel) {
        layout.side_panel = drawer();
    } else if (shown.encyclopedia) {
        layout.encyclopedia = drawer();
    } else if (shown.editor && game.display.drawer == Drawer::Tools) {
        layout.tools = drawer();
        layout.options = cut(layout.tools, &Rect::bottom, &Rect::top, -whole_px(compact_row + 14), true);
    } else if (shown.picture || (shown.editor && (!is_free || game.display.drawer == Drawer::Materials))) {
        layout.sidebar = drawer();
    }
    layout.canvas = rest;
}

}  // namespace

Size window_around(Size canvas) {
    return {canvas.width + tools_width + sidebar_width,
            canvas.height + menu_height + options_height + status_height};
}

void place_panels(const Game& game, Rect window, Layout& layout) {
    layout.folded = Folding::of(game);
    // A small window has a folded layout of its own.
    if (theme().is_compact) layout.folded.tools = layout.folded.materials = false;
    (theme().is_compact ? place_folded : place_all)(game, window, layout);
}

}  // namespace scree
