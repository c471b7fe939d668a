#include <fmt/core.h>

#include <cmath>

#include "ui/panels.hpp"

namespace scree {

void status_bar(const Game& game, Rect area, std::optional<Point> pointed) {
    constexpr float margin = 12;  // pixels
    const Sandbox& sandbox = game.sandbox();
    std::string facts = fmt::format("{} × {}", sandbox.size().width, sandbox.size().height);
    if (pointed && sandbox.size().contains(*pointed)) {
        facts =
            fmt::format("{}, {:.0f} °C, at {}, {}   ·   {}", capitalised(sandbox.material_at(*pointed).name),
                        std::round(sandbox.temperature_at(*pointed)) + 0.0, pointed->x, pointed->y, facts);
    }
    if (game.paused) facts = fmt::format("{}   ·   Paused at tick {}", facts, sandbox.tick());

    begin_panel("status", area, {margin, 5},
                ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse);
    const ImVec2 start = ImGui::GetCursorScreenPos();
    const float facts_left = static_cast<float>(area.right) - margin - width_of(facts);
    draw_text({facts_left, start.y}, facts, theme::faint);
    ImGui::PushClipRect(start, {facts_left - margin, static_cast<float>(area.bottom)}, true);
    label(game.notice, theme::accent_bright);
    ImGui::PopClipRect();
    if (start.x + width_of(game.notice) > facts_left - margin) tooltip(game.notice);
    ImGui::End();
}

}  // namespace scree
