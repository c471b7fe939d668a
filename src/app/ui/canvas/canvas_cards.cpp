#include <fmt/core.h>

#include "colour.hpp"
#include "ui/panels/panels.hpp"

namespace scree {
namespace {

// Returns the highest place by the left edge that is clear of the signs, or else the top.
Rect clear_of_signs(Size size, Rect within, const Layout& layout) {
    std::vector<Rect> taken{layout.tour, layout.banner, layout.recording};
    for (const auto& [board, cell] : layout.signs) taken.push_back(board);
    const Rect place = lowered_past(Rect::at(within.first(), size), taken);
    return place.bottom <= within.bottom ? place : Rect::at(within.first(), size);
}

Rect legend_card(const Legend& legend, std::string_view title, Rect within, const Layout& layout) {
    const int step = whole_px(24);
    const int bar = whole_px(14);
    const int edge = whole_px(1);
    const bool fades = !legend.fade_labels.empty();
    const int key = fades ? whole_px(72) : bar;
    const int count = static_cast<int>(legend.marks.size());
    float widest = 0;
    for (const Legend::Mark& mark : legend.marks)
        widest = std::max(widest, width_of(capitalised(mark.label)));
    const Rect area = clear_of_signs(
        {key + whole_px(34) + static_cast<int>(widest), step * count + whole_px(fades ? 48 : 32)}, within,
        layout);
    const Point corner = area.first();
    card(area);
    draw_caption(shifted(to_imgui(corner), px(12), px(10)), in_capitals(title));
    Point at = corner + Point{whole_px(12), whole_px(38) + step * (count - 1)};
    for (int index = 0; const std::string& text : legend.fade_labels) {
        const int along = key * index++ / static_cast<int>(legend.fade_labels.size() - 1);
        draw_caption(to_imgui(at + Point{std::max(along - whole_px(8), 0), whole_px(13)}), text);
    }
    // The bar gets an edge, since each theme's card has the colour of some part of a scale.
    if (legend.blends) draw_frame({at.x, at.y - step * (count - 1), at.x + bar, at.y}, theme().pressed, edge);
    for (auto mark = legend.marks.begin(); mark != legend.marks.end(); ++mark, at.y -= step) {
        draw_text(to_imgui(at + Point{key + whole_px(8), -whole_px(8)}), capitalised(mark->label));
        if (fades) {
            const Rect strip = Rect::at(at - Point{0, bar / 2}, {key, bar});
            draw_frame(strip, theme().pressed, edge);
            for (int column = 0; column < key; ++column)
                fill(Rect::at(strip.first() + Point{column, 0}, {1, bar}),
                     blend(legend.fades_from, mark->colour, static_cast<unsigned>(column * 256 / key)));
        } else if (!legend.blends) {
            const Rect swatch = Rect::at(at - Point{0, bar / 2}, {bar, bar});
            fill(swatch.grown(edge), theme().pressed, px(4));
            fill(swatch, mark->colour, px(3));
        }
        for (int row = 0; row < step && legend.blends && mark + 1 != legend.marks.end(); ++row)
            fill(Rect::at(at - Point{0, row + 1}, {bar, 1}),
                 blend(mark->colour, (mark + 1)->colour, static_cast<unsigned>(row * 256 / step)));
    }
    return area;
}

Rect timings_card(const Game& game, const TileSet& awake, Point right_corner, const Layout& layout,
                  const Timings& timings) {
    const std::array<std::pair<std::string, std::string>, 4> rows{{
        {"Step", fmt::format("{:.2f} ms", timings.step.average)},
        {"Draw", fmt::format("{:.2f} ms", timings.draw.average)},
        {"Awake tiles", fmt::format("{} of {}", awake.count(), awake.columns() * awake.rows())},
        {"Tick", std::to_string(game.world.tick())},
    }};
    const Size size{whole_px(230), table_card_height(rows.size())};
    const Rect area = lowered_past(Rect::at(right_corner - Point{size.width, 0}, size),
                                   std::array{layout.tour, layout.banner, layout.recording,
                                              layout.play.empty() ? Rect{} : layout.play.back()});
    table_card(area.first(), size.width, rows);
    return area;
}

}  // namespace

Rect lowered_past(Rect card, std::span<const Rect> taken) {
    while (true) {
        const auto in_the_way =
            std::ranges::find_if(taken, [&](Rect other) { return !other.clipped(card).empty(); });
        if (in_the_way == taken.end()) return card;
        card = Rect::at({card.left, in_the_way->bottom + whole_px(6)}, card.size());
    }
}

void begin_floating(const char* id, Rect area, ImVec2 padding) {
    begin_panel(id, area, padding, ImGuiWindowFlags_NoBackground | no_scrolling, true);
    // A window's own clipping would cut off the card's ends and its edge.
    ImGui::GetWindowDrawList()->PushClipRectFullScreen();
    card(area);
    ImGui::GetWindowDrawList()->PopClipRect();
}

std::vector<Rect> canvas_cards(const Game& game, const Readings& readings, const Layout& layout,
                               const Timings& timings) {
    const Rect inner = layout.canvas.grown(-whole_px(12));
    std::vector<Rect> cards;
    if (game.display.show_overlay)
        cards.push_back(timings_card(game, readings.worked, {inner.right, inner.top}, layout, timings));
    if (!game.mode().rules().shows_cells) return cards;
    const Legend legend = legend_of(game.display.view);
    const Rect above_finding{inner.left, inner.top, inner.right, inner.bottom - whole_px(36)};
    if (!legend.marks.empty())
        cards.push_back(legend_card(legend, view_names.of(game.display.view), above_finding, layout));
    if (!game.display.finding) return cards;
    const std::string text =
        fmt::format("{}  Finding {}", icon::search, shortened(material_word(game.tools.material), 30));
    const Rect area = Rect::at({inner.left, inner.bottom - whole_px(30)},
                               {static_cast<int>(width_of(text)) + whole_px(24), whole_px(30)});
    card(area);
    draw_text(shifted(to_imgui(area.first()), px(12), px(7)), text);
    cards.push_back(area);
    return cards;
}

Rect place_minimap(const Game& game, Rect canvas) {
    if (!game.preferences.minimap || game.camera.shows_everything() || game.dialogs.is_open() ||
        !game.mode().rules().shows_cells || game.tools.tool == &tool::play)
        return {};
    const int margin = whole_px(16);
    const Size size = Viewport(Rect::of(Size{whole_px(176), whole_px(120)}), game.world.size()).area().size();
    return Rect::at({canvas.right - size.width - margin, canvas.bottom - size.height - margin}, size);
}

void minimap(Game& game, const Layout& layout, ImTextureID world) {
    const Rect map = layout.minimap_picture;
    const Viewport small(map, game.world.size());
    begin_floating("minimap", layout.minimap, to_imgui(map.first() - layout.minimap.first()));
    ImGui::InvisibleButton("map", to_imgui(Point{map.width(), map.height()}));
    if (ImGui::IsItemActive() && ImGui::IsMousePosValid()) {
        const Point cell = small.cell_at(to_point(ImGui::GetMousePos()));
        game.camera.centre_on(cell.x, cell.y);
    }
    ImGui::GetWindowDrawList()->AddImage(world, ImGui::GetItemRectMin(), ImGui::GetItemRectMax());
    draw_frame(small.pixels_of(game.camera.viewport().cells_in(layout.canvas)).clipped(map),
               dark_theme.accent, whole_px(1));
    ImGui::End();
}

Rect halving_banner(Game& game, const Layout& layout) {
    if (!game.frame_budget.offers_halving() || game.dialogs.is_open()) return {};
    const auto row = static_cast<int>(ImGui::GetFrameHeightWithSpacing());
    const Size size{whole_px(is_narrow() ? 316 : 520), (is_narrow() ? 2 : 1) * row + whole_px(8)};
    const Point corner{layout.canvas.middle().x - size.width / 2, layout.canvas.top + whole_px(12)};
    const Rect area = lowered_past(Rect::at(corner, size), std::array{layout.tour});
    begin_floating("banner", area, px(12, 8));
    ImGui::AlignTextToFramePadding();
    label("This world is running slowly.");
    if (!is_narrow()) ImGui::SameLine(px(216));
    if (button("Halve its resolution", false, px(156))) action("world.halve").run(game);
    tooltip("One cell for every four", "Fine detail is lost. Undo brings it back.");
    ImGui::SameLine();
    // The answer that changes nothing is the one that stands out.
    if (button("Keep it as it is", true, px(128))) game.frame_budget.decline_halving();
    ImGui::End();
    return area;
}

}  // namespace scree
