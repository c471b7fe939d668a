// Lets the player choose among the palette's shelves by name.
#include <fmt/core.h>

#include <cmath>

#include "panels.hpp"

namespace scree {
namespace {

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

void go_to_shelf(Palette& palette, std::string_view shelf) {
    palette.shelf = shelf;
    palette.search.clear();
}

void draw_shelf_icon(std::string_view shelf, ImVec2 middle, Colour colour) {
    const char* const picture = icon_of_shelf(shelf);
    draw_text(shifted(middle, -std::floor(width_of(picture) / 2), -ImGui::GetFontSize() / 2), picture,
              colour);
}

}  // namespace

void shelf_picker(Game& game) {
    Palette& palette = game.palette;
    const bool is_compact = theme().is_compact;
    if (is_compact) ImGui::SameLine();
    ImGui::SetNextItemWidth(is_compact ? -FLT_MIN : -2 * ImGui::GetFrameHeight() - px(6));
    const std::string title = folded(palette.search).empty() ? capitalised(palette.shelf) : "Found";
    if (ImGui::BeginCombo("##shelf", title.c_str(), ImGuiComboFlags_HeightLargest)) {
        ImGui::Dummy({px(170), 0});  // The rows take their width from the list.
        for (const std::string_view shelf : Palette::shelves(game.world.catalogue())) {
            const float left = ImGui::GetCursorScreenPos().x;
            if (list_row("       " + capitalised(shelf), shelf == palette.shelf)) go_to_shelf(palette, shelf);
            draw_shelf_icon(shelf, {left + px(12), static_cast<float>(item_area().middle().y)},
                            theme().accent_text);
        }
        ImGui::EndCombo();
    }
    if (is_compact) return;
    ImGui::SameLine(0, px(4));
    action_row(game, {{icon::book, "help.encyclopedia"},
                      {icon::search, "view.find", "Makes it stand out in the world."}});
}

void shelf_list(Game& game) {
    section("MORE SHELVES");
    const float width = std::floor(ImGui::GetContentRegionAvail().x / 2);
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, ImVec2{0, 0});
    ImGui::PushID("shelves");
    for (int place = 0; const std::string_view shelf : Palette::shelves(game.world.catalogue())) {
        if (shelf == game.palette.shelf) continue;
        if (place % 2 != 0) ImGui::SameLine();
        ImGui::PushID(place++);
        if (ImGui::InvisibleButton("shelf", {std::max(width, 1.F), px(21)})) go_to_shelf(game.palette, shelf);
        ImGui::PopID();
        const Rect area = item_area();
        if (ImGui::IsItemHovered()) fill(area, theme().hovered, px(6));
        const ImVec2 at = to_imgui(Point{area.left, area.middle().y});
        draw_shelf_icon(shelf, shifted(at, px(11), 0), theme().accent_text);
        // A name such as "rock and soil" is known by its first word.
        push_font(Font::Caption);
        draw_text_within(shifted(at, px(24), -size_of(Font::Caption) / 2), width - px(24),
                         capitalised(shelf.substr(0, shelf.find(" and "))));
        ImGui::PopFont();
        if (shelf.find(' ') != std::string_view::npos) tooltip(capitalised(shelf));
    }
    ImGui::PopID();
    ImGui::PopStyleVar();
}

}  // namespace scree
