#include <fmt/core.h>

#include <cmath>

#include "pouring.hpp"
#include "ui/panels.hpp"

namespace scree {
namespace {

std::string cell_text(const Sandbox& sandbox, Point cell) {
    const World& world = sandbox.world();
    std::string name = material_title(sandbox.material_at(cell).name);
    if (world.grid.row(OfPlane, cell.y)[cell.x] != empty_id)
        name += fmt::format(" ({})", material_word(name_of_contents(world, cell)));
    if (world.body_cells.contains(cell)) name += " in a body";
    return fmt::format("{}, {:.0f} °C, at {}, {}", name, std::round(sandbox.temperature_at(cell)) + 0.0,
                       cell.x, cell.y);
}

}  // namespace

void status_bar(const Game& game, Rect area, std::optional<Point> pointed) {
    constexpr std::string_view dot = "   ·   ";
    const float margin = px(12);
    const Sandbox& sandbox = game.sandbox();
    std::string facts = fmt::format("{} × {} at {:.0f}%", sandbox.size().width, sandbox.size().height,
                                    game.camera.viewport().scale() * 100);
    if (game.paused) facts = fmt::format("{}{}Paused at tick {}", facts, dot, sandbox.tick());
    if (game.timer() != nullptr) facts.clear();  // its cells and ticks are not the player's concern
    const std::string cell =
        pointed && sandbox.size().contains(*pointed) ? cell_text(sandbox, *pointed).append(dot) : "";

    begin_panel("status", area, {margin, px(5)},
                ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse);
    const ImVec2 start = ImGui::GetCursorScreenPos();
    const float facts_left = static_cast<float>(area.right) - margin - width_of(facts);
    draw_text({facts_left, start.y}, facts, theme().faint);
    draw_text({facts_left - width_of(cell), start.y}, cell);
    const float room = std::max(facts_left - width_of(cell) - margin - start.x, 1.F);
    draw_text_within(start, room, game.notice, theme().accent_text);
    ImGui::Dummy({room, ImGui::GetFontSize()});
    if (width_of(game.notice) > room) tooltip(game.notice);
    ImGui::End();
}

}  // namespace scree
