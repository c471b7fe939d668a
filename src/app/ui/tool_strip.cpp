#include <cmath>

#include "ui/panels.hpp"

namespace scree {

void tool_strip(Game& game, Rect area) {
    constexpr std::array<ActionIcon, 16> tools{{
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
        {icon::wind, "tool.wind"},
        {icon::link, "tool.joint", "Pins, hinges, ropes, motors and generators, for bodies."},
        {icon::wrench, "tool.interact"},
        {icon::graph, "tool.probe"},
        {icon::sign, "tool.sign"},
        {icon::arrows, "tool.pan", "Or drag with Space, or the middle button."},
    }};
    const float side =
        std::min(px(32), std::floor((static_cast<float>(area.height()) - px(12)) / tools.size()) - px(1));
    begin_panel("tools", area, {std::floor((static_cast<float>(area.width()) - side) / 2), px(2)},
                ImGuiWindowFlags_NoScrollbar);
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, px(0, 1));
    for (const ActionIcon& each : tools) {
        if (action(each.action).starts_group) {
            ImGui::Dummy({side, px(7)});
            fill(item_area().grown({-whole_px(5), -(item_area().height() - 1) / 2}), theme().pressed);
        }
        action_button(game, each, side);
    }
    ImGui::PopStyleVar();
    ImGui::End();
}

}  // namespace scree
