#include <fmt/core.h>

#include <array>
#include <cmath>

#include "mode_panels.hpp"
#include "panels.hpp"
#include "toml/material_toml.hpp"

namespace scree {
namespace {

constexpr std::array<Colour, 16> usual_colours{
    0xffe03c3c, 0xfff08a30, 0xfff6d44a, 0xff6cc24a, 0xff2fb8a8, 0xff3c82e6, 0xff8a5ce0, 0xffe0508c,
    0xff7a2230, 0xff7a4a28, 0xff24603a, 0xff1e3470, 0xff14141c, 0xff5c6070, 0xffb4b8c4, 0xfffaf8f0};

void colour_swatches(Game& game, std::span<const Colour> colours) {
    const std::size_t columns = theme().is_compact ? 16 : 8;
    const float side =
        std::floor((ImGui::GetContentRegionAvail().x + px(3)) / static_cast<float>(columns)) - px(3);
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, px(3, 3));
    for (std::size_t index = 0; index < colours.size(); ++index) {
        if (index % columns != 0) ImGui::SameLine();
        ImGui::PushID(&colours[index]);
        if (ImGui::InvisibleButton("swatch", {side, side})) {
            game.tools.colour = colours[index];
            game.tools.choose(game.tools.decorates() ? InkKind::Decorate : InkKind::Material);
        }
        ImGui::PopID();
        fill(item_area().grown(1), colours[index] == game.tools.colour ? theme().text : theme().line, px(5));
        fill(item_area(), colours[index], px(4));
        tooltip(colour_text(colours[index]));
    }
    ImGui::PopStyleVar();
}

void colour_panel(Game& game, float height) {
    ImGui::BeginChild("colours", {0, height});
    if (button(fmt::format("{}  Back to materials", icon::back).c_str(), true,
               ImGui::GetContentRegionAvail().x))
        game.tools.choose(InkKind::Material);
    tooltip("Back to materials  ·  Escape");
    paragraph(game.tools.ink == InkKind::Decorate
                  ? "Colours what is already there. Empty sky takes no colour."
                  : "Takes the colour off what was decorated.",
              theme().faint);
    ImVec4 colour = ImGui::ColorConvertU32ToFloat4(to_imgui(game.tools.colour));
    ImGui::SetNextItemWidth(-FLT_MIN);
    ImGui::PushStyleVar(ImGuiStyleVar_ItemInnerSpacing, px(4, 4));
    if (ImGui::ColorPicker4("##colour", &colour.x,
                            ImGuiColorEditFlags_NoSidePreview | ImGuiColorEditFlags_AlphaBar |
                                ImGuiColorEditFlags_DisplayHex | ImGuiColorEditFlags_NoOptions |
                                ImGuiColorEditFlags_NoTooltip)) {
        game.tools.colour =
            // Swapping the channels again restores them.
            to_imgui(Colour{ImGui::ColorConvertFloat4ToU32(colour)});
        game.tools.choose(InkKind::Decorate);
    }
    ImGui::PopStyleVar();
    colour_swatches(game, usual_colours);
    if (!game.preferences.recent_colours.empty()) section("RECENT");
    colour_swatches(game, game.preferences.recent_colours);
    ImGui::EndChild();
}

void sidebar(Game& game, Layout& layout, const PanelCache& cache) {
    begin_panel("sidebar", layout.sidebar, px(10, 5), no_scrolling);
    if (layout.folded.materials) {
        simple_palette(game, layout, cache);
        return ImGui::End();
    }
    const bool is_compact = theme().is_compact;
    if (!is_compact && game.preferences.simple && game.display.show_all_materials &&
        button(fmt::format("{}  Fewer materials", icon::back).c_str(), false,
               ImGui::GetContentRegionAvail().x))
        game.display.show_all_materials = false;
    if (!is_compact) layout.in_hand = in_hand_row(game, cache);
    const float height = ImGui::GetContentRegionAvail().y - (is_compact ? 0 : px(74));
    if (game.tools.decorates()) {
        colour_panel(game, height);
    } else if (game.tools.tints(game.world.materials())) {
        palette_panel(game, height - px(48), cache);
        colour_swatches(game, usual_colours);
    } else {
        palette_panel(game, height, cache);
    }
    if (!is_compact) gravity_dial(game);
    ImGui::End();
}

}  // namespace

constinit const ModePanels free_play_panels{sidebar, halving_banner};

}  // namespace scree
