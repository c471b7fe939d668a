// Draws the material editor's frame: its heading, tabs, buttons and questions.
#include <fmt/core.h>
#include <imgui_internal.h>

#include <array>

#include "sheet.hpp"

namespace scree {
namespace {

using Tab = MaterialForm::Tab;

// What ends the editor is done last, since it destroys the form.
enum class Verdict : std::uint8_t { None, Save, Leave, Discard, Delete };

std::optional<Tab> tab_of(Aspect aspect) {
    switch (aspect.kind) {
        case Aspect::Name: return Tab::Look;
        case Aspect::Lifetime:
        case Aspect::Crushing: return Tab::Matter;
        case Aspect::Heated:
        case Aspect::Cooled:
        case Aspect::Burning: return Tab::Heat;
        case Aspect::Reaction: return Tab::Reactions;
        case Aspect::Rule: return Tab::Movement;
        case Aspect::Whole: break;
    }
    return std::nullopt;
}

void reveal_first_problem(const Sheet& sheet) {
    if (sheet.draft().problems().empty()) return;
    const Aspect aspect = sheet.draft().problems().front().aspect;
    sheet.form.tab = tab_of(aspect).value_or(sheet.form.tab);
    sheet.form.to_reveal = aspect;
}

std::string draft_title(const Draft& draft) {
    return folded(draft.material.name).empty() ? "Nameless"
                                               : shortened(material_title(folded(draft.material.name)), 40);
}

std::string provenance(const Sheet& sheet) {
    const Draft& draft = sheet.draft();
    const MaterialEditor& material_editor = sheet.game.material_editor;
    std::string text = fmt::format("A new material, starting from {}.", material_word(draft.source_name()));
    if (draft.origin() == Origin::Scene) text = "Only this world has it. Saving keeps a copy among your own.";
    if (draft.origin() == Origin::Own) {
        text =
            fmt::format("One of yours, in {}.",
                        printable(material_editor.folder().file_of(draft.source_name()).filename().string()));
        const Material* rival = find_material(sheet.game.world.catalogue(), draft.source_name());
        if (rival != nullptr && material_editor.origin_of(*rival) == Origin::Scene)
            text += " This world came with another of that name, which saving replaces here.";
    }
    if (!draft.invention()) return text;
    const Catalogue& companions = draft.invention()->companions;
    for (const Material& companion : companions)
        text += (&companion == companions.data() ? " It needs, and so also keeps: " : ", ") +
                material_word(companion.name);
    return text;
}

void editor_heading(const Sheet& sheet) {
    Draft& draft = sheet.draft();
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const float width = sheet.room();
    const int side = whole_px(40);
    draw_swatch(sheet, draft.material, Rect::at(to_point(corner), {side, side}));
    ImGui::SetCursorScreenPos(shifted(corner, px(52), -px(1)));
    heading(draft_title(draft));
    draw_text_within(shifted(corner, px(52), px(24)), width - px(120), provenance(sheet), theme().faint);

    // A field that has the keyboard has an undo of its own.
    const ImGuiIO& io = ImGui::GetIO();
    const bool hears_keys =
        io.KeyCtrl && !ImGui::IsAnyItemActive() && !ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopupId);
    const bool z = hears_keys && ImGui::IsKeyPressed(ImGuiKey_Z);
    const bool y = hears_keys && ImGui::IsKeyPressed(ImGuiKey_Y);
    ImGui::SetCursorScreenPos(shifted(corner, width - 2 * ImGui::GetFrameHeight(), px(6)));
    if (small_icon(sheet, "undo", icon::undo, "Undo  ·  Ctrl+Z", draft.can_undo()) || (z && !io.KeyShift))
        draft.undo();
    if (small_icon(sheet, "redo", icon::redo, "Redo  ·  Ctrl+Y", draft.can_redo()) || y || (z && io.KeyShift))
        draft.redo();
    end_line();
    ImGui::SetCursorScreenPos(shifted(corner, 0, px(52)));
}

void tab_strip(const Sheet& sheet) {
    const Material& material = sheet.material();
    const std::array<std::pair<const char*, std::size_t>, 5> tabs{{{"look", 0},
                                                                   {"matter", 0},
                                                                   {"heat", 0},
                                                                   {"reactions", material.reactions.size()},
                                                                   {"movement", material.rules.size()}}};
    const float width = std::floor(sheet.room() / tabs.size());
    for (int index = 0; const auto& [name, count] : tabs) {
        const auto tab = static_cast<Tab>(index);
        if (index++ > 0) ImGui::SameLine(0, 0);
        if (ImGui::InvisibleButton(name, {width, px(30)})) sheet.form.tab = tab;
        sheet.note(name);
        const Rect area = item_area();
        const bool chosen = sheet.form.tab == tab;
        const bool faulty = std::ranges::any_of(
            sheet.draft().problems(), [&](const DraftProblem& each) { return tab_of(each.aspect) == tab; });
        std::string text = capitalised(name);
        if (count > 0) text += fmt::format(" · {}", count);
        if (faulty) text = fmt::format("{} {}", icon::warning, text);
        const Colour calm = chosen                   ? theme().accent_text
                            : ImGui::IsItemHovered() ? theme().text
                                                     : theme().faint;
        draw_centred({area.left, area.top, area.right, area.bottom - whole_px(4)}, text,
                     faulty ? theme().danger : calm);
        fill({area.left, area.bottom - whole_px(chosen ? 3 : 1), area.right, area.bottom},
             chosen ? theme().accent : theme().hovered);
    }
    ImGui::Dummy({0, 0});
}

void editor_body(Sheet& sheet, float height) {
    static constexpr std::array contents{look_tab, matter_tab, heat_tab, reactions_tab, rules_tab};
    const auto ground_width = static_cast<float>(ground_panel_width());
    ImGui::BeginChild("form", {sheet.room() - (is_narrow() ? 0 : ground_width + px(20)), height}, false,
                      no_scrolling);
    tab_strip(sheet);
    const auto tab = static_cast<std::size_t>(sheet.form.tab);
    if (sheet.form.tab == Tab::Movement) rule_pens(sheet);
    // Each tab keeps its own scroll.
    ImGui::BeginChild(fmt::format("tab {}", tab).c_str());
    if (ImGui::GetScrollMaxY() > 0) sheet.inset = px(4);
    contents[tab](sheet);
    sheet.inset = 0;
    ImGui::EndChild();
    ImGui::EndChild();
    if (!is_narrow()) ImGui::SameLine(0, px(20));
    ImGui::BeginChild("trial", {ground_width, height}, false, no_scrolling);
    ground_panel(sheet);
    ImGui::EndChild();
}

// Shows why the draft cannot be saved. A click leads to the field at fault.
void footer_problem(const Sheet& sheet, float width) {
    const std::vector<DraftProblem>& problems = sheet.draft().problems();
    const std::string& failure = sheet.game.material_editor.failure();
    if (problems.empty() && failure.empty()) return;
    const std::string& text = failure.empty() ? problems.front().text : failure;
    if (ImGui::InvisibleButton("problem", {width, ImGui::GetFrameHeight()})) reveal_first_problem(sheet);
    sheet.note("problem");
    const std::string line = fmt::format("{}  {}", icon::warning, text);
    draw_text_within(shifted(ImGui::GetItemRectMin(), 0, ImGui::GetStyle().FramePadding.y), width, line,
                     theme().danger);
    if (width_of(line) > width) tooltip(text);
    ImGui::SameLine();
}

Verdict editor_footer(const Sheet& sheet) {
    const float width = px(108);
    const float buttons_left = ImGui::GetCursorPosX() + sheet.room() - 2 * width - px(8);
    if (sheet.draft().origin() == Origin::Own && text_button(sheet, "delete", icon::bin, "Delete…"))
        sheet.game.material_editor.ask(MaterialEditor::Question::Delete);
    footer_problem(sheet, buttons_left - ImGui::GetCursorPosX() - px(12));
    ImGui::SetCursorPosX(buttons_left);
    const bool cancelled = button("Cancel", false, width);
    sheet.note("cancel");
    ImGui::SameLine(0, px(8));
    const bool saved = button("Save", sheet.draft().problems().empty(), width);
    sheet.note("save");
    return saved ? Verdict::Save : cancelled ? Verdict::Leave : Verdict::None;
}

Verdict question_contents(const Sheet& sheet) {
    MaterialEditor& material_editor = sheet.game.material_editor;
    Verdict verdict = Verdict::None;
    int choice = -1;
    if (material_editor.question() == MaterialEditor::Question::Delete) {
        heading("Delete this material?");
        paragraph(fmt::format("{} leaves your materials folder. Worlds that already have it keep it.",
                              material_title(sheet.draft().source_name())),
                  theme().faint);
        choice = dialog_buttons({"Cancel", "Delete"}, false);
        if (choice == 1) verdict = Verdict::Delete;
    } else {
        heading("Save this material?");
        paragraph(fmt::format("{} has changes that are not saved.", draft_title(sheet.draft())),
                  theme().faint);
        choice = dialog_buttons({"Don't save", "Keep editing", "Save"});
        verdict = choice == 0 ? Verdict::Discard : choice == 2 ? Verdict::Save : Verdict::None;
    }
    sheet.note("last answer");
    if (verdict == Verdict::None && (choice >= 0 || key_pressed(ImGuiKey_Escape)))
        material_editor.ask(MaterialEditor::Question::None);
    return verdict;
}

Verdict editor_question(const Sheet& sheet) {
    constexpr const char* id = "question";
    const bool asked = sheet.game.material_editor.question() != MaterialEditor::Question::None;
    if (asked && !ImGui::IsPopupOpen(id)) ImGui::OpenPopup(id);
    if (!ImGui::IsPopupOpen(id)) return Verdict::None;
    const ImVec2 corner = ImGui::GetWindowPos();
    const ImVec2 size = ImGui::GetWindowSize();
    ImGui::SetNextWindowPos(shifted(corner, size.x / 2, size.y / 2), ImGuiCond_Always, {0.5F, 0.5F});
    ImGui::SetNextWindowSize({px(440), 0});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, px(20, 18));
    const bool open =
        ImGui::BeginPopupModal(id, nullptr, ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove);
    ImGui::PopStyleVar();
    if (!open) return Verdict::None;
    // The veil is this window's, since the editor's own would lie under its scrolling parts.
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.PushClipRectFullScreen();
    list.AddRectFilled(corner, shifted(corner, size.x, size.y), to_imgui(theme().veil), px(10));
    card(window_area());
    list.PopClipRect();
    const Verdict verdict = asked ? question_contents(sheet) : Verdict::None;
    if (!asked || verdict != Verdict::None) ImGui::CloseCurrentPopup();
    ImGui::EndPopup();
    return verdict;
}

}  // namespace

void show_dialog(Game& game, MaterialForm& form, PanelCache& cache) {
    Sheet sheet{game, form, cache};
    MaterialEditor& material_editor = game.material_editor;
    form.places.clear();
    const float height = std::min(px(580), ImGui::GetIO().DisplaySize.y - px(56));
    if (material_editor.draft() == nullptr) return starting_points(sheet, height);

    const bool escaped = key_pressed(ImGuiKey_Escape) && !ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopupId);
    // A field would take Escape to mean that what was typed is to be thrown away.
    if (escaped) ImGui::ClearActiveID();
    if (!ImGui::IsAnyItemActive()) sheet.draft().end_step();
    const float bottom = ImGui::GetCursorPosY() + height - ImGui::GetFrameHeight();
    editor_heading(sheet);
    editor_body(sheet, bottom - ImGui::GetCursorPosY() - px(12));
    ImGui::SetCursorPosY(bottom);
    const Verdict pressed = editor_footer(sheet);
    const Verdict answer = editor_question(sheet);

    switch (escaped ? Verdict::Leave : answer != Verdict::None ? answer : pressed) {
        case Verdict::Save:
            reveal_first_problem(sheet);
            return game.answer([&game] { game.material_editor.save(); });
        case Verdict::Leave: return game.answer([&game] { game.material_editor.leave(); });
        case Verdict::Discard: return game.answer([&game] { game.material_editor.discard(); });
        case Verdict::Delete: return game.answer([&game] { game.material_editor.remove(); });
        case Verdict::None: break;
    }
}

}  // namespace scree
