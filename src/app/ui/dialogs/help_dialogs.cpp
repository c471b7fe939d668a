// Draws the list of controls, and the command palette.
#include <fmt/core.h>

#include "dialogs.hpp"

namespace scree {
namespace {

const Menu& menu_of(const Action& which) {
    return *std::ranges::find(menus, which.menu(), &Menu::name);
}

void control_row(std::string_view keys, std::string_view meaning) {
    const ImVec2 at = ImGui::GetCursorScreenPos();
    const float keys_width = px(128);
    draw_text(at, keys, theme().accent_text);
    ImGui::Indent(keys_width);
    paragraph(meaning.substr(0, meaning.find("…")));
    ImGui::Unindent(keys_width);
}

void list_shortcuts(std::initializer_list<std::string_view> names) {
    for (const std::string_view name : names) {
        section(in_capitals(std::ranges::find(menus, name, &Menu::name)->title));
        for (const Action& each : all_actions()) {
            if (each.menu() == name && each.shortcut != Shortcut{})
                control_row(describe(each.shortcut), each.label);
        }
    }
}

}  // namespace

void show_dialog(Game& game, ControlsList& /*list*/) {
    heading("Controls");
    ImGui::BeginChild("controls", {0, std::min(ImGui::GetIO().DisplaySize.y - px(200), px(1010))});
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, px(8, 4));
    ImGui::PushStyleVar(ImGuiStyleVar_CellPadding, px(9, 0));
    if (ImGui::BeginTable("columns", is_narrow() ? 1 : 3)) {
        ImGui::TableNextColumn();
        section("MOUSE");
        control_row("Left button", "Use the tool");
        control_row("Right button", "Erase");
        control_row("Shift+drag", "Even angles and sides");
        control_row("Alt+click", "Eyedropper");
        control_row("Wheel", "Brush size");
        control_row("Ctrl+wheel", "Zoom");
        control_row("Middle button", "Pan");
        control_row("Space+drag", "Pan");
        control_row("Drop a file", "Open it");
        list_shortcuts({"tool", "shape", "body", "joint", "basic"});
        ImGui::TableNextColumn();
        list_shortcuts({"time", "ink", "material", "edit", "nudge"});
        ImGui::TableNextColumn();
        list_shortcuts({"help", "camera", "view", "file", "record", "world", "gravity"});
        ImGui::EndTable();
    }
    ImGui::PopStyleVar(2);
    ImGui::EndChild();
    if (dialog_buttons({"Close"}) == 0) close_dialog(game);
}

void show_dialog(Game& game, CommandSearch& search) {
    constexpr int rows = 10;
    const std::string before = search.text;
    ImGui::SetNextItemWidth(-FLT_MIN);
    focus_next();
    text_field("##command", search.text, 0, "What do you want to do?");
    const std::vector<const Action*> found = find_actions(search.text, game);
    if (found.empty()) return paragraph("Nothing that can be done now is called that.", theme().faint);

    const int count = static_cast<int>(found.size());
    const int step =
        (ImGui::IsKeyPressed(ImGuiKey_DownArrow) ? 1 : 0) - (ImGui::IsKeyPressed(ImGuiKey_UpArrow) ? 1 : 0);
    search.chosen = search.text != before ? 0 : (search.chosen + step + count) % count;
    const Action* picked =
        key_pressed(ImGuiKey_Enter) ? found[static_cast<std::size_t>(search.chosen)] : nullptr;
    const float height = px(28);
    ImGui::BeginChild("found", {0, height * static_cast<float>(std::min(count, rows))});
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, ImVec2{0, 0});
    int index = 0;
    for (const Action* each : found) {
        const bool chosen = index++ == search.chosen;
        if (ImGui::InvisibleButton(each->name.c_str(), {ImGui::GetContentRegionAvail().x, height}))
            picked = each;
        if (chosen && (step != 0 || search.text != before)) ImGui::SetScrollHereY();
        if (chosen || ImGui::IsItemHovered())
            fill(item_area(), chosen ? theme().accent_dim : theme().raised, px(6));
        const ImVec2 at = shifted(ImGui::GetItemRectMin(), px(10), px(6));
        const std::string keys = describe(each->shortcut);
        draw_text(at, each->label);
        draw_text(shifted(at, width_of(each->label) + px(10), 0), menu_of(*each).title, theme().faint);
        draw_text({ImGui::GetItemRectMax().x - px(10) - width_of(keys), at.y}, keys, theme().accent_text);
    }
    ImGui::PopStyleVar();
    ImGui::EndChild();
    if (picked == nullptr) return;
    close_dialog(game);
    picked->run(game);
}

}  // namespace scree
