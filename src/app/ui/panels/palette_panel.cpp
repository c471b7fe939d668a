#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "names.hpp"
#include "panels.hpp"
#include "ui/material_editor/icons.hpp"

namespace scree {
namespace {

std::string key_for(std::string_view material) {
    const auto index = std::ranges::find(Palette::basics, material) - Palette::basics.begin();
    if (index == std::ssize(Palette::basics)) return "";
    return index < 10 ? std::to_string((index + 1) % 10) : fmt::format("Shift+{}", index - 9);
}

// Draws the menu that a right click opens.
void material_menu(Game& game) {
    if (!ImGui::BeginPopup("material menu")) return;
    label(material_title(game.tools.material), theme().accent_text);
    ImGui::Separator();
    for (const auto& [name, text] : {std::pair{"material.edit", "Edit it…"},
                                     {"material.keep", "Keep it among your own…"},
                                     {"material.copy", "Invent one like it…"}}) {
        if (action(name).is_possible(game) && ImGui::MenuItem(text)) action(name).run(game);
    }
    ImGui::EndPopup();
}

void invent_button(Game& game) {
    const Action& invent = action("material.invent");
    const std::vector<std::string>& problems = game.material_editor.folder().problems();
    const bool editable = action("material.edit").is_possible(game);
    const float width = ImGui::GetContentRegionAvail().x - (editable ? ImGui::GetFrameHeight() + px(4) : 0);
    ImGui::PushStyleColor(ImGuiCol_Text, to_imgui(problems.empty() ? theme().accent_text : theme().danger));
    const std::string text = problems.empty() ? fmt::format("{}  Invent a material", icon::flask)
                                              : fmt::format("{}  A file is faulty", icon::warning);
    const bool clicked = button(text.c_str(), false, width);
    ImGui::PopStyleColor();
    tooltip(caption_of(invent),
            problems.empty() ? "Or right-click any material, to start from that." : problems.front());
    if (clicked) invent.run(game);
    if (!editable) return;
    ImGui::SameLine(0, px(4));
    action_row(game, {{icon::pencil, "material.edit"}});
}

void material_row(Game& game, std::size_t index, const PanelCache& cache) {
    const float row_height = px(26);
    std::vector<std::string>& favourites = game.preferences.favourites;
    const Material& material = game.world.catalogue()[index];
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const float width = ImGui::GetContentRegionAvail().x;
    ImGui::PushID(static_cast<int>(index));
    const bool clicked = ImGui::InvisibleButton("row", {width, row_height});
    ImGui::PopID();
    if (material.name == game.tools.material) {
        const bool is_new = std::exchange(game.palette.scrolled_to, material.name) != material.name;
        if (game.material_editor.take_wish_to_be_seen() || (is_new && !ImGui::IsItemVisible()))
            ImGui::SetScrollHereY();
    }
    if (!ImGui::IsItemVisible()) return;
    const bool hovered = ImGui::IsItemHovered();
    const bool on_star = hovered && ImGui::GetMousePos().x > corner.x + width - px(26);
    if (clicked && on_star && std::erase(favourites, material.name) == 0) favourites.push_back(material.name);
    if (clicked && !on_star) game.tools.pick(material.name);
    if (ImGui::IsItemClicked(ImGuiMouseButton_Right)) {
        game.tools.pick(material.name);
        ImGui::OpenPopup("material menu");
    }

    const bool chosen = game.tools.ink == InkKind::Material && game.tools.material == material.name;
    if (chosen || hovered) fill(item_area(), chosen ? theme().accent_dim : theme().raised, px(6));
    cache.draw_swatch(shifted(corner, px(3), px(3)), px(20), index);
    const bool favourite = std::ranges::count(favourites, material.name) > 0;
    std::string mark = hovered ? "" : key_for(material.name);
    const bool starred = mark.empty() && favourite;
    if (mark.empty() && (hovered || favourite)) mark = favourite ? icon::star : icon::no_star;
    const float mark_left = width - px(8) - width_of(mark);
    draw_text(shifted(corner, mark_left, px(5)), mark, starred ? theme().accent : theme().faint);
    draw_text_within(shifted(corner, px(31), px(5)), mark_left - px(33), material_title(material.name),
                     chosen ? theme().accent_text : theme().text);
    if (on_star) return tooltip(favourite ? "Remove from favourites" : "Add to favourites");
    tooltip(fmt::format("{} · {}, {:g} kg/m³", material_title(material.name), state_names.of(material.state),
                        material.density),
            printable(material.description));
}

void shelf_picker(Game& game) {
    Palette& palette = game.palette;
    const ImVec2 padding = ImGui::GetStyle().FramePadding;
    const ImVec2 title_at = shifted(ImGui::GetCursorScreenPos(), padding.x, padding.y);
    const float width = ImGui::GetContentRegionAvail().x - 2 * ImGui::GetFrameHeight() - px(6);
    ImGui::SetNextItemWidth(width);
    const std::string title = folded(palette.search).empty() ? capitalised(palette.shelf) : "Found";
    if (ImGui::BeginCombo("##shelf", "", ImGuiComboFlags_HeightLarge)) {
        for (const std::string_view shelf : Palette::shelves(game.world.catalogue())) {
            if (!list_row(capitalised(shelf), shelf == palette.shelf)) continue;
            palette.shelf = shelf;
            palette.search.clear();
        }
        ImGui::EndCombo();
    }
    // A player names shelves, and ImGui would read the name as a label.
    draw_text_within(title_at, width - ImGui::GetFrameHeight() - padding.x, title);
    ImGui::SameLine(0, px(4));
    action_row(game, {{icon::book, "help.encyclopedia"},
                      {icon::search, "view.find", "Makes it stand out in the world."}});
}

}  // namespace

void palette_panel(Game& game, float height, const PanelCache& cache) {
    const float bottom = ImGui::GetCursorPosY() + height;
    const Catalogue& materials = game.world.catalogue();
    ImGui::SetNextItemWidth(ImGui::GetContentRegionAvail().x);
    if (std::exchange(game.display.wants_search, false)) give_keyboard_to_next();
    const bool entered = text_field("##search", game.palette.search, ImGuiInputTextFlags_AutoSelectAll,
                                    fmt::format("Search {} materials", materials.size()));
    shelf_picker(game);

    const std::vector<std::size_t> listed = game.palette.listed(materials, game.preferences);
    if (ImGui::IsKeyPressed(ImGuiKey_Escape) || (entered && listed.empty())) game.palette.search.clear();
    if (entered && !listed.empty()) game.tools.pick(materials[listed.front()].name);
    ImGui::BeginChild(
        "materials",
        {0, std::max(bottom - ImGui::GetCursorPosY() - ImGui::GetFrameHeightWithSpacing(), px(80))});
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, ImVec2{8, 0});
    for (const std::size_t index : listed) material_row(game, index, cache);
    ImGui::PopStyleVar();
    if (listed.empty()) {
        const bool starless = game.palette.search.empty() && game.palette.shelf == "favourites";
        paragraph(starless ? "Point at a material and click its star." : "Nothing here.", theme().faint);
    }
    material_menu(game);
    ImGui::EndChild();
    invent_button(game);
}

}  // namespace scree
