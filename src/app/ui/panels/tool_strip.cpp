#include <fmt/core.h>

#include <cmath>

#include "panels.hpp"

namespace scree {

void tool_strip(Game& game, Rect area) {
    const float side =
        std::min(px(32), std::floor((static_cast<float>(area.height()) - px(12)) / tool::all.size()) - px(1));
    begin_panel("tools", area, {std::floor((static_cast<float>(area.width()) - side) / 2), px(2)},
                ImGuiWindowFlags_NoScrollbar);
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, px(0, 1));
    for (const Tool* const each : tool::all) {
        if (each->starts_group) {
            ImGui::Dummy({side, px(7)});
            fill(item_area().grown({-whole_px(5), -(item_area().height() - 1) / 2}), theme().pressed);
        }
        const bool was_in_hand = game.tools.tool == each;
        action_button(game, {each->icon, fmt::format("tool.{}", each->name), each->tip}, side);
        // A click on the shape that is already in hand can only be asking for its usual ink.
        if (was_in_hand && each->draws() && ImGui::IsItemClicked()) game.tools.choose(InkKind::Material);
    }
    ImGui::PopStyleVar();
    ImGui::End();
}

}  // namespace scree
