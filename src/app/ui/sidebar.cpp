#include <fmt/core.h>

#include <cmath>

#include "limits.hpp"
#include "text.hpp"
#include "ui/panels.hpp"

namespace scree {
namespace {

void start_setting(std::string_view name) {
    ImGui::AlignTextToFramePadding();
    label(name);
    ImGui::SameLine(84);
    ImGui::SetNextItemWidth(ImGui::GetContentRegionAvail().x);
}

// The one further setting that the brush has, if any.
void brush_setting(Game& game) {
    Brush& brush = game.brush;
    const auto material = std::ranges::find(game.sandbox().materials(), brush.material, &Material::name);
    if (brush.tool == Tool::Hold) {
        start_setting("Hold at");
        const auto& range = limits::temperature;
        ImGui::DragScalar("##hold", ImGuiDataType_Double, &brush.held_temperature, 5, &range.least,
                          &range.most, "%.0f °C", ImGuiSliderFlags_AlwaysClamp);
        tooltip("Temperature", "Drag, or double-click to type");
    } else if (brush.tool == Tool::Paint && material != game.sandbox().materials().end() &&
               material->behaviour == Behaviour::Spout) {
        ImGui::AlignTextToFramePadding();
        label(fmt::format("Pours {}", shortened(brush.last_loose, 16)));
        tooltip("What the spout pours", "Pick any powder, liquid or gas, and then the spout.");
    } else {
        ImGui::Checkbox("Replace", &brush.replace);
        tooltip("Replace (R)",
                "Loose materials paint over everything. Otherwise they pour only into open space.");
    }
}

void brush_panel(Game& game) {
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, ImVec2{4, 6});
    action_buttons(game, {{icon::eraser, "brush.eraser"},
                          {icon::flame, "brush.heat"},
                          {icon::frost, "brush.cool"},
                          {icon::thermometer, "brush.hold"},
                          {icon::hammer, "brush.crush"}});
    action_buttons(
        game, {{icon::round, "brush.round"}, {icon::square, "brush.square"}, {icon::spray, "brush.spray"}});
    start_setting(fmt::format("Size {}", 2 * game.brush.radius + 1));
    // By the square root, which gives the small sizes room.
    float position = std::sqrt(static_cast<float>(game.brush.radius));
    if (ImGui::SliderFloat("##size", &position, 0, std::sqrt(float{Brush::most_radius}), "",
                           ImGuiSliderFlags_NoInput)) {
        game.brush.radius = static_cast<int>(std::lround(position * position));
    }
    tooltip("Brush size, in cells", "The wheel, or [ and ]");
    brush_setting(game);
    ImGui::PopStyleVar();
}

}  // namespace

void sidebar(Game& game, Rect area, ImTextureID swatches) {
    // In pixels. A short window leaves the dial out; the Gravity menu and the keys remain.
    constexpr float brush_height = 146;
    constexpr float dial_height = 90;
    const bool has_dial = area.height() >= 600;
    begin_panel("sidebar", area, {12, 8});
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, ImVec2{4, 8});
    action_buttons(game, {{game.paused ? icon::play : icon::pause, "world.pause"},
                          {icon::step, "world.step"},
                          {icon::clear, "world.clear"},
                          {icon::eye, "view.heat"},
                          {icon::gauge, "help.overlay"}});
    ImGui::PopStyleVar();
    palette_panel(game, ImGui::GetContentRegionAvail().y - brush_height - (has_dial ? dial_height : 0),
                  swatches);
    brush_panel(game);
    if (has_dial) {
        ImGui::Spacing();
        gravity_dial(game);
    }
    ImGui::End();
}

}  // namespace scree
