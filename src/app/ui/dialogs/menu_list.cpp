#include <fmt/core.h>

#include "dialogs.hpp"

namespace scree {

void show_dialog(Game& game, MenuList& list) {
    if (ImGui::IsMouseClicked(ImGuiMouseButton_Left) &&
        !ImGui::IsWindowHovered(ImGuiHoveredFlags_AllowWhenBlockedByActiveItem))
        return close_dialog(game);
    const std::string_view shown = list.menu;
    const auto open = std::ranges::find(menus, shown, &Menu::name);
    if (icon_button(open == menus.end() ? icon::close : icon::back, false, ImGui::GetFrameHeight()))
        open == menus.end() ? close_dialog(game) : void(list.menu = open->within);
    ImGui::SameLine();
    ImGui::SetCursorPosY(ImGui::GetCursorPosY() + px(10));
    heading(open == menus.end() ? "Scree" : open->title);
    // A link needs the address of a copy of the game for browsers.
    const bool has_links = game.options.browser || !game.preferences.site.empty();
    const std::array<std::string_view, 5> handy{
        "file.browse", "file.gallery", has_links ? "file.link" : "file.share", "file.save", "world.clear"};
    for (const Action& each : all_actions()) {
        if (!(shown.empty() ? std::ranges::count(handy, each.name) > 0 : each.menu() == shown) ||
            !each.is_possible(game))
            continue;
        ImGui::PushID(&each);
        if (list_row(each.label, each.is_on(game))) {
            close_dialog(game);
            each.run(game);
        }
        ImGui::PopID();
    }
    ImGui::Separator();
    for (const Menu& inner : menus) {
        if (inner.within == shown && list_row(fmt::format("{}   {}", inner.title, icon::deeper), false))
            list.menu = inner.name;
    }
}

}  // namespace scree
