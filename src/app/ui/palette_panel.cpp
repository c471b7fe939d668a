#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "names.hpp"
#include "ui/panels.hpp"

namespace scree {
namespace {

constexpr int swatch_cells = 10;
constexpr float swatch_side = 2 * swatch_cells;  // pixels
constexpr float row_height = 26;                 // pixels

std::string key_for(std::string_view material) {
    const auto index = std::ranges::find(Palette::basics, material) - Palette::basics.begin();
    if (index == std::ssize(Palette::basics)) return "";
    return index < 10 ? std::to_string((index + 1) % 10) : fmt::format("Shift+{}", index - 9);
}

void material_row(Game& game, std::size_t index, ImTextureID swatches) {
    const Material& material = game.sandbox().materials()[index];
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const float width = ImGui::GetContentRegionAvail().x;
    ImGui::PushID(static_cast<int>(index));
    const bool clicked = ImGui::InvisibleButton("row", {width, row_height});
    ImGui::PopID();
    if (!ImGui::IsItemVisible()) return;
    const bool hovered = ImGui::IsItemHovered();
    const bool on_star = hovered && ImGui::GetMousePos().x > corner.x + width - 26;
    if (clicked && on_star) game.palette.toggle_favourite(material.name);
    if (clicked && !on_star) game.brush.pick(material.name);

    const bool chosen = game.brush.tool == Tool::Paint && game.brush.material == material.name;
    if (chosen || hovered) {
        ImGui::GetWindowDrawList()->AddRectFilled(corner, shifted(corner, width, row_height),
                                                  to_imgui(chosen ? theme::accent_dim : theme::raised), 6);
    }
    draw_swatch(shifted(corner, 3, 3), swatch_side, index, game.sandbox().materials().size(), swatches);
    draw_text(shifted(corner, swatch_side + 11, 4), capitalised(shortened(material.name, 17)),
              chosen ? theme::accent_bright : theme::text);
    const bool favourite = game.palette.is_favourite(material.name);
    const std::string key = hovered ? "" : key_for(material.name);
    if (!key.empty()) {
        draw_text(shifted(corner, width - 9 - width_of(key), 4), key, theme::faint);
    } else if (hovered || favourite) {
        draw_text(shifted(corner, width - 20, 3), favourite ? icon::star : icon::no_star,
                  favourite ? theme::accent : theme::faint);
    }
    if (on_star) return tooltip(favourite ? "Remove from favourites" : "Add to favourites");
    tooltip(fmt::format("{} · {}, {:g} kg/m³", capitalised(material.name), state_names.of(material.state),
                        material.density),
            printable(material.description));
}

void shelf_picker(Game& game) {
    Palette& palette = game.palette;
    ImGui::SetNextItemWidth(ImGui::GetContentRegionAvail().x - 42);
    const std::string title = folded(palette.search).empty() ? capitalised(palette.shelf) : "Found";
    if (ImGui::BeginCombo("##shelf", title.c_str(), ImGuiComboFlags_HeightLarge)) {
        for (const std::string_view shelf : Palette::shelves(game.sandbox().materials())) {
            const ImVec2 at = ImGui::GetCursorScreenPos();
            ImGui::PushID(shelf.data(), shelf.data() + shelf.size());
            if (ImGui::Selectable("##name", shelf == palette.shelf)) {
                palette.shelf = shelf;
                palette.search.clear();
            }
            ImGui::PopID();
            draw_text(at, capitalised(shelf));
        }
        ImGui::EndCombo();
    }
    ImGui::SameLine();
    action_buttons(game, {{icon::book, "help.encyclopedia"}});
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

void draw_swatch(ImVec2 at, float side, std::size_t index, std::size_t count, ImTextureID swatches) {
    const float share = 1 / static_cast<float>(count);
    const float left = static_cast<float>(index) * share;
    ImGui::GetWindowDrawList()->AddImage(swatches, at, shifted(at, side, side), {left, 0}, {left + share, 1});
}

void palette_panel(Game& game, float height, ImTextureID swatches) {
    const float bottom = ImGui::GetCursorPosY() + height;
    const Catalogue& materials = game.sandbox().materials();
    const ImVec2 field = ImGui::GetCursorScreenPos();
    ImGui::SetNextItemWidth(ImGui::GetContentRegionAvail().x);
    if (std::exchange(game.wants_search, false)) ImGui::SetKeyboardFocusHere();
    const bool entered = text_field("##search", game.palette.search, ImGuiInputTextFlags_AutoSelectAll);
    if (game.palette.search.empty())
        draw_text(shifted(field, 10, 6), fmt::format("Search {} materials", materials.size()), theme::faint);
    shelf_picker(game);

    const std::vector<std::size_t> listed = game.palette.listed(materials);
    if (entered && !listed.empty()) game.brush.pick(materials[listed.front()].name);
    ImGui::BeginChild("materials", {0, std::max(bottom - ImGui::GetCursorPosY(), 3 * row_height)});
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, ImVec2{8, 0});
    for (const std::size_t index : listed) material_row(game, index, swatches);
    ImGui::PopStyleVar();
    if (listed.empty()) {
        const bool starless = game.palette.search.empty() && game.palette.shelf == "favourites";
        paragraph(starless ? "Point at a material and click its star." : "Nothing here.", theme::faint);
    }
    ImGui::EndChild();
}

}  // namespace scree
