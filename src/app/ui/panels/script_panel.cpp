// Draws the script's editor, and the console under it.
#include "panels.hpp"
#include "play/script_reference.hpp"

namespace scree {
namespace {

constexpr std::string_view first_script = R"(-- The manual's page "Scripts" starts here.
function on_tick(tick)
  if tick % 30 == 0 then
    local x = math.random(world.width)
    world.run { shape = "disc", at = { x, 8 },
                radius = 4, material = "water" }
    state.drops = (state.drops or 0) + 1
  end
  ui.text(50, 8, "Drops: " .. (state.drops or 0))
end)";

void script_buttons(Game& game) {
    const ScriptState& script = game.pilot.seen().script;
    ImGui::SameLine();
    if (!script.exists() && game.script_editor.text.empty()) {
        if (!button("Start from an example", true)) return;
        return game.request(
            [&game] { game.world.edit("Edit the script", Script{.source = std::string(first_script)}); });
    }
    if (bool on = script.is_on; ImGui::Checkbox("On", &on)) action("play.script_on").run(game);
    ImGui::SameLine();
    if (button("Restart")) game.request([&game] { game.script_editor.restart(); });
    tooltip("Empty its state, and call on_start again");
}

void script_reference_list(ScriptEditor& editor, float height) {
    ImGui::SetNextItemWidth(-FLT_MIN);
    text_field("##search", editor.reference_search, 0, "Search the functions");
    ImGui::BeginChild("reference", {0, height - ImGui::GetFrameHeightWithSpacing()});
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, px(0, 2));
    const std::string wanted = folded(editor.reference_search);
    bool has_match = false;
    for (const ScriptEntry& entry : script_entries()) {
        if (folded(entry.usage + ' ' + entry.meaning).find(wanted) == std::string::npos) continue;
        has_match = true;
        label(entry.usage, theme().accent_text, Font::Code);
        if (!entry.meaning.empty()) paragraph(entry.meaning, theme().faint);
        ImGui::Dummy(px(0, 6));
    }
    if (!has_match) label("No function matches.", theme().faint);
    ImGui::PopStyleVar();
    ImGui::EndChild();
}

void console(Game& game, float height) {
    ScriptEditor& editor = game.script_editor;
    ImGui::BeginChild("log", {0, height});
    push_font(Font::Code);
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, px(0, 2));
    for (const std::string& entry : editor.log())
        paragraph(entry, entry.starts_with("> ") ? theme().faint : theme().text);
    if (ImGui::GetScrollY() >= ImGui::GetScrollMaxY()) ImGui::SetScrollHereY(1);
    ImGui::PopStyleVar();
    ImGui::PopFont();
    ImGui::EndChild();
    ImGui::SetNextItemWidth(-FLT_MIN);
    if (!text_field("##line", editor.line, 0, "A line of Lua, such as world.count(\"water\"), or help"))
        return;
    game.request([&editor] { editor.run_line(); });
    ImGui::SetKeyboardFocusHere(-1);
}

}  // namespace

void side_panel_heading(Game& game, std::string_view title) {
    const ImVec2 start = ImGui::GetCursorPos();
    ImGui::SetCursorPosX(start.x + ImGui::GetContentRegionAvail().x - ImGui::GetFrameHeight());
    if (icon_button(icon::close, false, ImGui::GetFrameHeight())) game.display.side_panel = SidePanel::None;
    ImGui::SetCursorPos(start);
    heading(title);
}

void script_panel(Game& game, Rect area) {
    ScriptEditor& editor = game.script_editor;
    const std::string& error = game.pilot.seen().script.error;
    begin_panel("script", area, px(10, 8), no_scrolling);
    side_panel_heading(game, "Script");
    ImGui::SameLine(0, px(16));
    if (button("Functions", editor.shows_reference)) editor.shows_reference = !editor.shows_reference;
    tooltip("List all that a script can use");
    script_buttons(game);
    const float log_height = std::floor(ImGui::GetContentRegionAvail().y / 9);
    const float error_height = px(36);
    const float room = ImGui::GetContentRegionAvail().y - log_height - error_height -
                       ImGui::GetFrameHeight() - 3 * ImGui::GetStyle().ItemSpacing.y;
    const float reference_height = editor.shows_reference ? std::floor(room / 2) : 0;
    // A field that has the keyboard keeps its own copy, so a text that the world has changed gets a new
    // field.
    ImGui::PushID(editor.replacements());
    if (code_area("##source", editor.text, room - reference_height, line_of_error(error)))
        editor.note_typing();
    ImGui::PopID();
    ImGui::BeginChild("error", {0, error_height});
    error.empty()
        ? paragraph(editor.is_ahead() ? "The world is rewound to before this text. Restart runs it from here."
                                      : "It reloads as you type, and keeps its state.",
                    theme().faint)
        : paragraph(capitalised(error), theme().danger);
    ImGui::EndChild();
    if (editor.shows_reference)
        script_reference_list(editor, reference_height - ImGui::GetStyle().ItemSpacing.y);
    console(game, log_height);
    ImGui::End();
}

}  // namespace scree
