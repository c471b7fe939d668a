#include <fmt/core.h>

#include "panels.hpp"

namespace scree {
namespace {

void menu_item(Game& game, const Action& which) {
    std::string text = which.label;
    const std::string_view gesture = which.name == "edit.undo"   ? game.world.history().undo_name()
                                     : which.name == "edit.redo" ? game.world.history().redo_name()
                                                                 : "";
    if (!gesture.empty()) text += fmt::format(": {}", gesture);
    if (which.name == "view.light" && game.frame_budget.has_dropped_light()) text += " (off, to keep up)";
    text += "    ";  // ImGui sets the keys hard against the longest label
    if (which.starts_group) ImGui::Separator();
    if (ImGui::MenuItem(text.c_str(), describe(which.shortcut).c_str(), which.is_on(game),
                        which.is_possible(game)))
        which.run(game);
}

void show_menu(Game& game, const Menu& menu) {
    if (!ImGui::BeginMenu(menu.title)) return;
    const Action& quit = action("file.quit");
    for (const Action& each : all_actions()) {
        if (each.menu() == menu.name && &each != &quit) menu_item(game, each);
    }
    for (const Menu& inner : menus) {
        if (inner.within != menu.name) continue;
        ImGui::Separator();
        show_menu(game, inner);
    }
    // Quit is last, even after the submenus.
    if (quit.menu() == menu.name && quit.is_possible(game)) {
        ImGui::Separator();
        menu_item(game, quit);
    }
    ImGui::EndMenu();
}

// The logo is a heap of grains.
void logo() {
    const float grain = px(4);
    const ImVec2 corner = shifted(ImGui::GetCursorScreenPos(), 0, px(9));
    for (int row = 0; row < 4; ++row) {
        for (int column = 0; column <= row + row / 2; ++column) {
            const ImVec2 at =
                shifted(corner, static_cast<float>(column) * grain, static_cast<float>(row) * grain);
            ImGui::GetWindowDrawList()->AddRectFilled(
                at, shifted(at, grain - px(1), grain - px(1)),
                to_imgui((row + column) % 3 == 0 ? theme().accent_bright : theme().accent));
        }
    }
    ImGui::Dummy({5 * grain, 0});
}

}  // namespace

void menu_bar(Game& game, Layout& layout, bool veiled) {
    ImGui::PushStyleVar(
        ImGuiStyleVar_FramePadding,
        ImVec2{px(10), (static_cast<float>(layout.menu.height()) - ImGui::GetFontSize()) / 2});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, 0);
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, px(11, 8));
    const bool open = ImGui::BeginMainMenuBar();
    ImGui::PopStyleVar(3);
    if (!open) return;
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, px(10, 8));
    logo();
    for (const Menu& menu : menus) {
        if (menu.within.empty()) show_menu(game, menu);
    }
    ImGui::PopStyleVar();
    layout.timeline = game.mode().rules().shows_cells ? time_controls(game) : Rect{};
    fill({layout.menu.left, layout.menu.bottom - 1, layout.menu.right, layout.menu.bottom}, theme().line);
    if (veiled) fill(layout.menu, theme().veil);
    ImGui::EndMainMenuBar();
}

}  // namespace scree
