// Draws the list of controls, and the command palette.
#include <fmt/core.h>

#include "dialogs.hpp"
#include "services/library_search.hpp"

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

void list_shortcuts(std::span<const std::string_view> names) {
    for (const std::string_view name : names) {
        bool has_heading = false;
        for (const Action& each : all_actions()) {
            if (each.menu() != name || each.shortcut == Shortcut{}) continue;
            if (!std::exchange(has_heading, true)) section(in_capitals(menu_of(each).title));
            control_row(describe(each.shortcut), each.label);
        }
    }
}

constexpr auto first_column = std::to_array<std::string_view>({"tool", "shape", "body", "joint", "basic"});
constexpr auto second_column =
    std::to_array<std::string_view>({"time", "ink", "material", "edit", "nudge", "play"});

// The last column takes every other menu, so that none can be left out.
std::vector<std::string_view> last_column() {
    std::vector<std::string_view> names{"help", "camera", "view"};
    for (const Menu& menu : menus) {
        const auto is_in = [&](const auto& column) { return std::ranges::count(column, menu.name) > 0; };
        if (!is_in(first_column) && !is_in(second_column) && !is_in(names)) names.push_back(menu.name);
    }
    return names;
}

// The command palette has a row for each action, scene and stamp that it finds.
struct CommandRow {
    std::string label;
    std::string_view place;
    std::string keys;
    std::function<void()> run;
};

std::vector<CommandRow> command_rows(const std::string& text, Game& game) {
    std::vector<CommandRow> rows;
    for (const Action* each : find_actions(text, game)) {
        rows.push_back({each->label, menu_of(*each).title, describe(each->shortcut),
                        [each, &game] { each->run(game); }});
    }
    for (const LibraryFind& each : find_in_library(text, game))
        rows.push_back({std::string(each.title), each.kind(), "", [each, &game] { each.open(game); }});
    return rows;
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
        list_shortcuts(first_column);
        ImGui::TableNextColumn();
        list_shortcuts(second_column);
        ImGui::TableNextColumn();
        list_shortcuts(last_column());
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
    const std::vector<CommandRow> found = command_rows(search.text, game);
    if (found.empty()) return paragraph("Nothing that can be done now is called that.", theme().faint);

    const int count = static_cast<int>(found.size());
    const int step =
        (ImGui::IsKeyPressed(ImGuiKey_DownArrow) ? 1 : 0) - (ImGui::IsKeyPressed(ImGuiKey_UpArrow) ? 1 : 0);
    search.chosen = search.text != before ? 0 : (search.chosen + step + count) % count;
    const CommandRow* picked =
        key_pressed(ImGuiKey_Enter) ? &found[static_cast<std::size_t>(search.chosen)] : nullptr;
    const float height = px(28);
    ImGui::BeginChild("found", {0, height * static_cast<float>(std::min(count, rows))});
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, ImVec2{0, 0});
    int index = 0;
    for (const CommandRow& each : found) {
        const bool chosen = index++ == search.chosen;
        if (ImGui::InvisibleButton(std::to_string(index).c_str(), {ImGui::GetContentRegionAvail().x, height}))
            picked = &each;
        if (chosen && (step != 0 || search.text != before)) ImGui::SetScrollHereY();
        if (chosen || ImGui::IsItemHovered())
            fill(item_area(), chosen ? theme().accent_dim : theme().raised, px(6));
        const ImVec2 at = shifted(ImGui::GetItemRectMin(), px(10), px(6));
        draw_text(at, each.label);
        draw_text(shifted(at, width_of(each.label) + px(10), 0), each.place, theme().faint);
        draw_text({ImGui::GetItemRectMax().x - px(10) - width_of(each.keys), at.y}, each.keys,
                  theme().accent_text);
    }
    ImGui::PopStyleVar();
    ImGui::EndChild();
    if (picked == nullptr) return;
    close_dialog(game);
    picked->run();
}

}  // namespace scree
