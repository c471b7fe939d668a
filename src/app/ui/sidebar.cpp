#include <fmt/core.h>

#include <cmath>

#include "names.hpp"
#include "ui/panels.hpp"

namespace scree {
namespace {

constexpr int swatch_cells = 12;
constexpr float swatch_side = 2 * swatch_cells;  // pixels
constexpr float row_height = 32;                 // pixels

// Returns where the row's swatch goes.
ImVec2 palette_row(Brush& brush, const std::string& material, std::string_view name, std::string_view key) {
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const float width = ImGui::GetContentRegionAvail().x;
    ImGui::PushID(material.c_str());
    if (ImGui::InvisibleButton("row", {width, row_height})) brush.material = material;
    ImGui::PopID();

    const bool chosen = brush.material == material;
    if (chosen || ImGui::IsItemHovered()) {
        ImGui::GetWindowDrawList()->AddRectFilled(corner, shifted(corner, width, row_height),
                                                  to_imgui(chosen ? theme::accent_dim : theme::raised), 6);
    }
    draw_text(shifted(corner, swatch_side + 14, 7), name, chosen ? theme::accent_bright : theme::text);
    draw_text(shifted(corner, width - 14 - width_of(key) / 2, 7), key, theme::faint);
    return shifted(corner, 4, 4);
}

void palette(Game& game, ImTextureID swatches) {
    const Catalogue& materials = game.sandbox().materials();
    const float share = 1 / static_cast<float>(materials.size());
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, ImVec2{8, 2});
    for (std::size_t index = 0; index < materials.size(); ++index) {
        const Material& material = materials[index];
        const std::string name = capitalised(shortened(material.name, 14));
        const ImVec2 at =
            palette_row(game.brush, material.name, name, index < 9 ? std::to_string(index + 1) : "");
        const float left = static_cast<float>(index) * share;
        ImGui::GetWindowDrawList()->AddImage(swatches, at, shifted(at, swatch_side, swatch_side), {left, 0},
                                             {left + share, 1});
        if (ImGui::IsItemHovered()) {
            tooltip(fmt::format("{} · {}, {:g} kg/m³", capitalised(material.name),
                                state_names.of(material.state), material.density),
                    printable(material.description));
        }
    }
    const ImVec2 at = palette_row(game.brush, "empty", "Eraser", describe(action("brush.eraser").shortcut));
    draw_text(shifted(at, 4, 3), icon::eraser, theme::faint);
    tooltip("Eraser", "Removes anything. The right button erases too.");
    ImGui::PopStyleVar();
}

void brush_panel(Game& game) {
    action_buttons(
        game, {{icon::round, "brush.round"}, {icon::square, "brush.square"}, {icon::spray, "brush.spray"}});
    ImGui::AlignTextToFramePadding();
    label(fmt::format("Size {}", 2 * game.brush.radius + 1));
    ImGui::SameLine(84);
    ImGui::SetNextItemWidth(ImGui::GetContentRegionAvail().x);
    // By the square root, which gives the small sizes room.
    float position = std::sqrt(static_cast<float>(game.brush.radius));
    if (ImGui::SliderFloat("##size", &position, 0, std::sqrt(float{Brush::most_radius}), "",
                           ImGuiSliderFlags_NoInput)) {
        game.brush.radius = static_cast<int>(std::lround(position * position));
    }
    tooltip("Brush size, in cells", "The wheel, or [ and ]");
    ImGui::Checkbox("Replace", &game.brush.replace);
    tooltip("Replace (R)",
            "Loose materials paint over everything. Otherwise they pour only into open space.");
}

}  // namespace

Picture swatch_picture(const Catalogue& materials) {
    Sandbox samples({swatch_cells * static_cast<int>(materials.size()), swatch_cells}, materials);
    int left = 0;
    for (const Material& material : materials) {
        samples.apply(
            Paint{Box{{left, 0}, {left + swatch_cells - 1, swatch_cells - 1}}, {.material = material.name}});
        left += swatch_cells;
    }
    return draw(samples);
}

void sidebar(Game& game, Rect area, ImTextureID swatches) {
    begin_panel("sidebar", area, {12, 8});
    action_buttons(game, {{game.paused ? icon::play : icon::pause, "world.pause"},
                          {icon::step, "world.step"},
                          {icon::clear, "world.clear"},
                          {icon::gauge, "help.overlay"}});
    section("MATERIALS");
    palette(game, swatches);
    ImGui::Spacing();
    section("BRUSH");
    brush_panel(game);
    section("GRAVITY");
    gravity_dial(game);
    ImGui::End();
}

}  // namespace scree
