#include "folding.hpp"

#include "game.hpp"

namespace scree {
namespace {

bool holds_a_simple_tool(const Toolbox& tools) {
    const bool is_plain_brush = tools.tool == &tool::brush && tools.over == Over::Usual &&
                                (tools.ink == InkKind::Material || tools.ink == InkKind::Erase) &&
                                !tools.mirror_across && !tools.mirror_down && !tools.paints_bodies;
    return is_plain_brush || tools.tool == &tool::grab || tools.tool == &tool::spawn ||
           tools.tool == &tool::play;
}

}  // namespace

Folding Folding::of(const Game& game) {
    // A mode in which the interface cannot be brought back must not inherit its absence.
    const bool is_hidden = !game.display.show_panels && game.mode().allows("view.panels");
    const bool is_simple = game.preferences.simple && game.mode().rules().is_free;
    const bool needs_tools = !holds_a_simple_tool(game.tools) || game.world.speed_doublings != 0;
    return {.tools = is_simple && !needs_tools,
            .materials = is_simple && !game.display.show_all_materials && !game.tools.decorates() &&
                         !game.tools.tints(game.world.materials()),
            .everything = is_hidden,
            .is_astray = is_simple && needs_tools};
}

void set_simple(Game& game, bool simple) {
    game.preferences.simple = simple;
    game.display.show_all_materials = false;
    if (!simple) return game.notices.reply("Here is everything. View › Simple layout folds it away again.");
    if (!game.mode().rules().is_free) return;
    Toolbox& tools = game.tools;
    game.editor.put_away();
    game.world.speed_doublings = 0;
    tools.choose(tool::brush);
    tools.choose(InkKind::Material);
    tools.over = Over::Usual;
    tools.mirror_across = tools.mirror_down = tools.paints_bodies = false;
}

}  // namespace scree
