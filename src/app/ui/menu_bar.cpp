#include <fmt/core.h>

#include "text.hpp"
#include "ui/panels.hpp"

namespace scree {
namespace {

// An empty name is a separator.
void items(Game& game, std::initializer_list<std::string_view> names) {
    for (const std::string_view name : names) {
        if (name.empty()) {
            ImGui::Separator();
            continue;
        }
        const Action& which = action(name);
        const bool on = which.is_on != nullptr && which.is_on(game);
        if (ImGui::MenuItem(which.label, describe(which.shortcut).c_str(), on)) which.run(game);
    }
}

template <class Contents>
void menu(const char* title, Contents contents) {
    if (!ImGui::BeginMenu(title)) return;
    if (key_pressed(ImGuiKey_Escape)) ImGui::CloseCurrentPopup();
    contents();
    ImGui::EndMenu();
}

void menu(const char* title, Game& game, std::initializer_list<std::string_view> names) {
    menu(title, [&] { items(game, names); });
}

// A heap of grains.
void logo() {
    constexpr float grain = 4;  // pixels
    const ImVec2 corner = shifted(ImGui::GetCursorScreenPos(), 0, 8);
    for (int row = 0; row < 4; ++row) {
        for (int column = 0; column <= row + row / 2; ++column) {
            const ImVec2 at =
                shifted(corner, static_cast<float>(column) * grain, static_cast<float>(row) * grain);
            ImGui::GetWindowDrawList()->AddRectFilled(
                at, shifted(at, grain - 1, grain - 1),
                to_imgui((row + column) % 3 == 0 ? theme::accent_bright : theme::accent));
        }
    }
    ImGui::Dummy({5 * grain, 0});
}

}  // namespace

void menu_bar(Game& game) {
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding,
                        ImVec2{10, (theme::menu_height - ImGui::GetFontSize()) / 2});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, 0);
    const bool open = ImGui::BeginMainMenuBar();
    ImGui::PopStyleVar(2);
    if (!open) return;
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, ImVec2{16, 10});
    logo();
    menu("File", game,
         {"file.new", "file.open", "", "file.save", "file.save_as", "file.picture", "", "file.quit"});
    menu("World", game,
         {"world.pause", "world.step", "", "world.edges", "world.climate", "view.heat", "", "world.clear"});
    menu("Gravity", game,
         {"gravity.left", "gravity.right", "gravity.flip", "", "gravity.stronger", "gravity.weaker",
          "gravity.none", "gravity.reset", "", "gravity.sensor"});
    menu("Brush", game,
         {"brush.round", "brush.square", "brush.spray", "", "brush.smaller", "brush.larger", "",
          "brush.eraser", "brush.heat", "brush.cool", "brush.hold", "brush.crush", "", "brush.search",
          "brush.replace"});
    menu("Scenes", [&] {
        for (const assets::File& scene : assets::scenes()) {
            const std::string name = capitalised(folded(scene.name.substr(0, scene.name.rfind('.'))));
            if (ImGui::MenuItem(name.c_str())) game.open_example(scene);
        }
        items(game, {"", "world.hourglass"});
    });
    menu("Help", game, {"help.encyclopedia", "help.controls", "help.overlay"});
    ImGui::PopStyleVar();
    ImGui::EndMainMenuBar();
}

}  // namespace scree
