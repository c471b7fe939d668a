#include <fmt/core.h>

#include "panels.hpp"

namespace scree {

void status_bar(const Game& game, const Layout& layout, std::string_view pointed_cell) {
    const Rect area = layout.status;
    constexpr std::string_view dot = "   ·   ";
    const float margin = px(12);
    std::string facts = fmt::format("{} × {} at {:.0f}%", game.world.size().width, game.world.size().height,
                                    game.camera.viewport().scale() * 100);
    if (game.world.paused) facts = fmt::format("{}{}Paused at tick {}", facts, dot, game.world.tick());
    if (!game.mode().rules().shows_cells || layout.folded.tools) facts.clear();
    const std::string cell =
        pointed_cell.empty() || layout.folded.tools ? "" : std::string(pointed_cell).append(dot);

    begin_panel("status", area, {margin, px(5)}, no_scrolling);
    const ImVec2 start = ImGui::GetCursorScreenPos();
    const float facts_left = static_cast<float>(area.right) - margin - width_of(facts);
    draw_text({facts_left, start.y}, facts, theme().faint);
    draw_text({facts_left - width_of(cell), start.y}, cell);
    const float room = std::max(facts_left - width_of(cell) - margin - start.x, 1.F);
    draw_text_within(start, room,
                     layout.folded.is_astray && game.notices.shown().empty()
                         ? "Escape brings the big buttons back."
                         : game.notices.shown(),
                     theme().accent_text);
    ImGui::Dummy({room, ImGui::GetFontSize()});
    if (width_of(game.notices.shown()) > room) tooltip(game.notices.shown());
    ImGui::End();
}

}  // namespace scree
