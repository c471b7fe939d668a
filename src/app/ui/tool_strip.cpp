#include <cmath>

#include "ui/panels.hpp"

namespace scree {

void tool_strip(Game& game, Rect area) {
    constexpr std::array<ActionIcon, 13> tools{{
        {icon::brush, "tool.brush"},
        {icon::spray, "tool.spray"},
        {icon::line, "tool.line", "Shift keeps to round angles."},
        {icon::box, "tool.box", "Shift makes a square."},
        {icon::ellipse, "tool.ellipse", "Shift makes a circle."},
        {icon::drop, "tool.fill"},
        {icon::dropper, "tool.pick", "Or Alt+click with any tool."},
        {icon::select, "tool.select"},
        {icon::spoon, "tool.stir"},
        {icon::fist, "tool.grab"},
        {icon::wrench, "tool.interact"},
        {icon::sign, "tool.sign"},
        {icon::arrows, "tool.pan", "Or drag with Space, or the middle button."},
    }};
    begin_panel("tools", area, px(5, 2), ImGuiWindowFlags_NoScrollbar);
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, px(0, 1));
    for (const ActionIcon& each : tools) {
        if (action(each.action).starts_group) {
            ImGui::Dummy(px(32, 7));
            fill(item_area().grown({-static_cast<int>(px(5)), -(item_area().height() - 1) / 2}),
                 theme().pressed);
        }
        action_button(game, each, px(32));
    }
    ImGui::PopStyleVar();
    ImGui::End();
}

}  // namespace scree
