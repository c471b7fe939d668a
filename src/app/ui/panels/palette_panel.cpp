#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "names.hpp"
#include "panels.hpp"
#include "services/library_search.hpp"
#include "text_search.hpp"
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

// Centres a caption in the room, and sets its letters closer together if it is too wide.
void draw_squeezed(ImVec2 at, float room, std::string_view line, Colour colour) {
    const float width = caption_width_of(line);
    if (width <= room) return draw_caption(shifted(at, std::floor((room - width) / 2), 0), line, colour);
    for (std::size_t from = 0, to = 1; from < line.size(); from = to++) {
        while (to < line.size() && (line[to] & 0xc0) == 0x80) ++to;
        const float before = from == 0 ? 0 : caption_width_of(line.substr(0, from));
        draw_caption(shifted(at, std::round(before * room / width), 0), line.substr(from, to - from), colour);
    }
}

// Breaks a name at the space that best fills two lines, and cuts short a line that is still too long.
void draw_tile_name(Rect area, const std::string& name, Colour colour) {
    const auto room = static_cast<float>(area.width());
    constexpr float most_squeezed = 1.2F;  // Letters that are any closer run together.
    std::vector<std::string> lines{name};
    for (std::size_t space = name.rfind(' ');
         space != std::string::npos && caption_width_of(lines.front()) > room;
         space = space == 0 ? std::string::npos : name.rfind(' ', space - 1))
        lines = {name.substr(0, space), name.substr(space + 1)};
    ImVec2 at = to_imgui(area.first());
    for (const std::string& whole : lines) {
        std::string line = whole;
        for (std::size_t kept = code_points(whole);
             kept > 2 && caption_width_of(line) > room * most_squeezed;)
            line = shortened(whole, --kept);
        draw_squeezed(at, room, line, colour);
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
    draw_tile_name(
        {area.left + whole_px(1), picture.bottom + whole_px(2), area.right - whole_px(1), area.bottom}, name,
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
    const std::string key = key_for(material.name);
    tooltip(fmt::format("{} · {}, {:g} kg/m³", material_title(material.name), state_names.of(material.state),
                        material.density),
            printable(material.description) + (key.empty() ? "" : "\nKey: " + key));
}

// Offers the scenes and stamps that a search finds, and returns whether there are any.
bool library_rows(Game& game) {
    constexpr std::size_t most_rows = 3;
    std::vector<LibraryFind> found = find_in_library(game.palette.search, game);
    if (found.size() > most_rows) found.erase(found.begin() + most_rows, found.end());
    for (const LibraryFind& each : found) {
        ImGui::PushID(each.item.built_in);
        if (ImGui::InvisibleButton("found", {std::max(ImGui::GetContentRegionAvail().x, 1.F), px(28)}))
            each.open(game);
        ImGui::PopID();
        const Rect area = item_area().grown(-whole_px(1));
        fill(area, ImGui::IsItemHovered() ? theme().hovered : theme().raised, px(6));
        const float kind_left = static_cast<float>(area.right) - caption_width_of(each.kind()) - px(8);
        const ImVec2 at = shifted(to_imgui(area.first()), px(8), px(5));
        draw_text_within(at, kind_left - at.x - px(4), std::string(each.title), theme().accent_text);
        draw_caption({kind_left, at.y + px(2)}, each.kind());
        tooltip(std::string(each.title), each.description);
    }
    if (!found.empty()) ImGui::Dummy(px(0, 4));
    return !found.empty();
}

}  // namespace

void palette_panel(Game& game, float height, const PanelCache& cache) {
    const float bottom = ImGui::GetCursorPosY() + height;
    const Catalogue& materials = game.world.catalogue();
    ImGui::SetNextItemWidth(ImGui::GetContentRegionAvail().x / (theme().is_compact ? 2.F : 1.F));
    if (std::exchange(game.display.wants_search, false)) give_keyboard_to_next();
    const bool entered = text_field("##search", game.palette.search, ImGuiInputTextFlags_AutoSelectAll,
                                    fmt::format("Search {} materials", materials.size()));
    shelf_picker(game);

    const std::vector<std::size_t> listed = game.palette.listed(materials, game.preferences);
    const std::vector<SpeciesId> species = game.palette.listed_species();
    const bool is_bare = listed.empty() && species.empty();
    // The species come first, unless a material has the very name.
    const bool leads = species.empty() || (!listed.empty() && search_form(materials[listed.front()].name) ==
                                                                  search_form(game.palette.search));
    if (entered && !is_bare)
        leads ? game.tools.pick(materials[listed.front()].name)
              : game.tools.pick_species(all_species()[species.front()].name);
    if (ImGui::IsKeyPressed(ImGuiKey_Escape) ||
        (entered && is_bare && find_in_library(game.palette.search, game).empty()))
        game.palette.search.clear();
    ImGui::PushStyleVar(ImGuiStyleVar_ScrollbarSize, px(7));
    ImGui::PushID(game.palette.shelf.c_str());  // Each shelf has its own scroll position.
    ImGui::BeginChild(
        "materials",
        {0, std::max(bottom - ImGui::GetCursorPosY() - ImGui::GetFrameHeightWithSpacing(), px(54))});
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, ImVec2{0, 0});
    const bool has_scenes = library_rows(game);
    int place = 0;
    auto next = listed.begin();
    if (leads && next != listed.end()) material_tile(game, place++, *next++, cache);
    for (const SpeciesId id : species) species_tile(game, place++, id, cache);
    for (; next != listed.end(); ++next) material_tile(game, place++, *next, cache);
    ImGui::PopStyleVar();
    if (is_bare && !has_scenes) {
        const bool starless = game.palette.search.empty() && game.palette.shelf == "favourites";
        paragraph(starless ? "Point at a material and click its star." : "Nothing here.", theme().faint);
    }
    if (game.palette.search.empty() && !theme().is_compact) shelf_list(game);
    material_menu(game);
    ImGui::EndChild();
    ImGui::PopID();
    ImGui::PopStyleVar();
    invent_button(game);
}

}  // namespace scree
