#include <fmt/core.h>

#include <algorithm>
#include <cmath>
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

struct PaletteTile {
    bool is_clicked = false;
    Rect picture;  // The area is empty if the tile is scrolled out of sight.
};

// Breaks a name at the space that best fills two lines, and cuts short a line that is still too long.
void draw_tile_name(Rect area, const std::string& name, Colour colour) {
    const auto room = static_cast<float>(area.width());
    std::vector<std::string> lines{name};
    for (std::size_t space = name.rfind(' ');
         space != std::string::npos && caption_width_of(lines.front()) > room;
         space = space == 0 ? std::string::npos : name.rfind(' ', space - 1))
        lines = {name.substr(0, space), name.substr(space + 1)};
    ImVec2 at = to_imgui(area.first());
    for (const std::string& whole : lines) {
        std::string line = whole;
        for (std::size_t kept = code_points(whole); kept > 2 && caption_width_of(line) > room;)
            line = shortened(whole, --kept);
        draw_caption(shifted(at, std::floor((room - caption_width_of(line)) / 2), 0), line, colour);
        at.y += size_of(Font::Caption) - px(2);
    }
}

// Lays out the next place of the grid, with its name. The caller draws the picture.
PaletteTile palette_tile(int place, const std::string& name, bool is_chosen) {
    const int tiles_a_row = theme().is_compact ? 6 : 3;
    const float width =
        std::floor((ImGui::GetWindowContentRegionMax().x - ImGui::GetWindowContentRegionMin().x) /
                   static_cast<float>(tiles_a_row));
    if (place % tiles_a_row != 0) ImGui::SameLine();
    ImGui::PushID(place);
    const bool is_clicked = ImGui::InvisibleButton("tile", {std::max(width, 1.F), px(54)});
    ImGui::PopID();
    if (!ImGui::IsItemVisible()) return {};
    const Rect area = item_area();
    if (is_chosen || ImGui::IsItemHovered())
        fill(area, is_chosen ? theme().accent_dim : theme().raised, px(6));
    const Rect picture{area.left + whole_px(3), area.top + whole_px(3), area.right - whole_px(3),
                       area.top + whole_px(27)};
    draw_frame(picture, is_chosen ? theme().accent : theme().line, is_chosen ? 2 : 1);
    draw_tile_name({area.left, picture.bottom + whole_px(2), area.right, area.bottom}, name,
                   is_chosen ? theme().accent_text : theme().text);
    return {is_clicked, picture};
}

void species_tile(Game& game, int place, SpeciesId id, const PanelCache& cache) {
    const Species& species = all_species()[id];
    const bool is_chosen = game.tools.tool == &tool::spawn && game.tools.species == species.name;
    const auto [is_clicked, picture] = palette_tile(place, capitalised(species.name), is_chosen);
    if (picture.empty()) return;
    if (is_clicked) game.tools.pick_species(species.name);
    fill(picture, portrait_ground);
    const int side = whole_px(28);
    cache.draw_portrait(Rect::at(picture.middle() - Point{side / 2, side / 2}, {side, side}), id);
    tooltip(capitalised(species.name), species.description);
}

void material_tile(Game& game, int place, std::size_t index, const PanelCache& cache) {
    std::vector<std::string>& favourites = game.preferences.favourites;
    const Material& material = game.world.catalogue()[index];
    const bool is_in_hand = game.tools.material == material.name;
    const bool is_chosen =
        is_in_hand && game.tools.ink == InkKind::Material && game.tools.tool != &tool::spawn;
    const auto [is_clicked, picture] = palette_tile(place, material_title(material.name), is_chosen);
    if (is_in_hand) {
        const bool is_new = std::exchange(game.palette.scrolled_to, material.name) != material.name;
        if (game.material_editor.take_wish_to_be_seen() || (is_new && picture.empty()))
            ImGui::SetScrollHereY();
    }
    if (picture.empty()) return;
    const bool is_hovered = ImGui::IsItemHovered();
    const Rect corner{picture.right - whole_px(16), picture.top, picture.right, picture.top + whole_px(16)};
    const bool is_on_star = is_hovered && corner.contains(to_point(ImGui::GetMousePos()));
    if (is_clicked && is_on_star && std::erase(favourites, material.name) == 0)
        favourites.push_back(material.name);
    if (is_clicked && !is_on_star) game.tools.pick(material.name);
    if (ImGui::IsItemClicked(ImGuiMouseButton_Right)) {
        game.tools.pick(material.name);
        ImGui::OpenPopup("material menu");
    }

    constexpr Colour shadow = 0xa0101018;
    cache.draw_swatch(picture, index);
    if (const bool is_favourite = std::ranges::count(favourites, material.name) > 0;
        is_favourite || is_hovered) {
        fill(corner, shadow);
        draw_text(shifted(to_imgui(corner.first()), px(1), 0), is_favourite ? icon::star : icon::no_star,
                  dark_theme.accent);
        if (is_on_star) return tooltip(is_favourite ? "Remove from favourites" : "Add to favourites");
    }
    if (const std::string key = key_for(material.name); !key.empty() && !theme().is_compact) {
        fill(Rect::at(picture.first(), {static_cast<int>(caption_width_of(key) + px(5)), whole_px(13)}),
             shadow);
        draw_caption(shifted(to_imgui(picture.first()), px(2), 0), key, dark_theme.text);
    }
    tooltip(fmt::format("{} · {}, {:g} kg/m³", material_title(material.name), state_names.of(material.state),
                        material.density),
            printable(material.description));
}

// A shelf that a player has named has no icon of its own.
const char* icon_of_shelf(std::string_view shelf) {
    static constexpr auto icons = std::to_array<std::pair<std::string_view, const char*>>({
        {"basics", icon::home},
        {"favourites", icon::star},
        {"recent", "\uf017"},
        {"everything", icon::grid},
        {Palette::actor_shelf, "\uf1b0"},
        {"powders", "\uf252"},
        {"liquids", icon::drop},
        {"gases", "\uf0c2"},
        {"rock and soil", icon::cubes},
        {"minerals and gems", "\uf219"},
        {"metals", icon::anchor},
        {"fire and fuels", icon::flame},
        {"explosives", "\uf1e2"},
        {"chemicals", icon::flask},
        {"food", "\uf0f5"},
        {"drinks", "\uf0f4"},
        {"crops", "\uf094"},
        {"life", "\uf06c"},
        {"crafts", icon::cut},
        {"weather", "\uf0e9"},
        {"space", "\uf135"},
        {"special", "\uf0d0"},
        {"circuits", icon::bolt},
        {"machines", "\uf013"},
        {generated_shelf, icon::frost},
    });
    const auto found = std::ranges::find(icons, shelf, &std::pair<std::string_view, const char*>::first);
    return found == icons.end() ? icon::folder : found->second;
}

void shelf_buttons(Game& game) {
    constexpr int shelves_a_row = 9;
    Palette& palette = game.palette;
    const bool is_searching = !folded(palette.search).empty();
    if (theme().is_compact) {
        ImGui::SameLine();
        ImGui::SetNextItemWidth(-FLT_MIN);
        if (!ImGui::BeginCombo("##shelf", capitalised(palette.shelf).c_str(), ImGuiComboFlags_HeightLarge))
            return;
        for (const std::string_view shelf : Palette::shelves(game.world.catalogue())) {
            if (list_row(capitalised(shelf), shelf == palette.shelf))
                palette = {std::string(shelf), "", palette.scrolled_to};
        }
        return ImGui::EndCombo();
    }
    const float side = std::floor(ImGui::GetContentRegionAvail().x / shelves_a_row);
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, px(0, 1));
    for (int place = 0; const std::string_view shelf : Palette::shelves(game.world.catalogue())) {
        if (place % shelves_a_row != 0) ImGui::SameLine();
        ImGui::PushID(place++);
        if (icon_button(icon_of_shelf(shelf), shelf == palette.shelf && !is_searching, side)) {
            palette.shelf = shelf;
            palette.search.clear();
        }
        ImGui::PopID();
        tooltip(capitalised(shelf));
    }
    ImGui::Spacing();
    const float width = ImGui::GetContentRegionAvail().x - 2 * ImGui::GetFrameHeight() - px(6);
    ImGui::Dummy({width, ImGui::GetFrameHeight()});
    draw_text_within(shifted(ImGui::GetItemRectMin(), px(3), ImGui::GetStyle().FramePadding.y), width,
                     is_searching ? "Found" : capitalised(palette.shelf), theme().faint);
    ImGui::SameLine(0, px(4));
    action_row(game, {{icon::book, "help.encyclopedia"},
                      {icon::search, "view.find", "Makes it stand out in the world."}});
    ImGui::PopStyleVar();
}

}  // namespace

void palette_panel(Game& game, float height, const PanelCache& cache) {
    const float bottom = ImGui::GetCursorPosY() + height;
    const Catalogue& materials = game.world.catalogue();
    ImGui::SetNextItemWidth(ImGui::GetContentRegionAvail().x / (theme().is_compact ? 2.F : 1.F));
    if (std::exchange(game.display.wants_search, false)) give_keyboard_to_next();
    const bool entered = text_field("##search", game.palette.search, ImGuiInputTextFlags_AutoSelectAll,
                                    fmt::format("Search {} materials", materials.size()));
    shelf_buttons(game);

    const std::vector<std::size_t> listed = game.palette.listed(materials, game.preferences);
    const std::vector<SpeciesId> species = game.palette.listed_species();
    const bool is_bare = listed.empty() && species.empty();
    // The species come first, unless a material has the very name.
    const bool leads =
        species.empty() || (!listed.empty() && materials[listed.front()].name == folded(game.palette.search));
    if (entered && !is_bare)
        leads ? game.tools.pick(materials[listed.front()].name)
              : game.tools.pick_species(all_species()[species.front()].name);
    if (ImGui::IsKeyPressed(ImGuiKey_Escape) || (entered && is_bare)) game.palette.search.clear();
    ImGui::PushStyleVar(ImGuiStyleVar_ScrollbarSize, px(7));
    ImGui::BeginChild(
        "materials",
        {0, std::max(bottom - ImGui::GetCursorPosY() - ImGui::GetFrameHeightWithSpacing(), px(54))});
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, ImVec2{0, 0});
    int place = 0;
    auto next = listed.begin();
    if (leads && next != listed.end()) material_tile(game, place++, *next++, cache);
    for (const SpeciesId id : species) species_tile(game, place++, id, cache);
    for (; next != listed.end(); ++next) material_tile(game, place++, *next, cache);
    ImGui::PopStyleVar();
    if (is_bare) {
        const bool starless = game.palette.search.empty() && game.palette.shelf == "favourites";
        paragraph(starless ? "Point at a material and click its star." : "Nothing here.", theme().faint);
    }
    material_menu(game);
    ImGui::EndChild();
    ImGui::PopStyleVar();
    invent_button(game);
}

}  // namespace scree
