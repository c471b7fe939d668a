#include "dialogs.hpp"

#include "ui/canvas/progress.hpp"
#include "ui/widgets/popups.hpp"

namespace scree {
namespace {

void show_dialog(Game& /*game*/, std::monostate /*none*/) {}

void show_dialog(Game& game, UnsavedQuestion /*question*/) {
    heading("Save your changes?");
    paragraph("This world has edits that are not in any file.", theme().faint);
    if (game.world.history().has_later_edits()) {
        paragraph(
            "This is the past, and Save leaves out the edits that come later. To keep those, cancel and "
            "press End.",
            theme().danger);
    }
    switch (dialog_buttons({"Don't save", "Cancel", "Save"})) {
        case 0: return game.answer([=, &game] { game.files.discard_edits(); });
        case 1: return close_dialog(game);
        case 2: return game.answer([=, &game] { game.files.save(); });
        default: break;
    }
}

void show_dialog(Game& game, RecordingQuestion /*question*/) {
    heading("Your recording is not saved yet");
    paragraph(game.capture.is_taking() ? "It is still being taken." : "Its file is still being made.",
              theme().faint);
    switch (dialog_buttons({"Quit anyway", "Keep it"})) {
        case 0: return game.answer([&game] { game.files.quit(); });
        case 1:
            return game.answer([&game] {
                game.dialogs.close();
                if (game.capture.is_taking()) action("record.take").run(game);
            });
        default: break;
    }
}

void show_dialog(Game& game, const OverwriteQuestion& question) {
    heading("The file has changed");
    paragraph(printable(question.file.string()), theme().accent_text);
    paragraph(
        "Another Scree or another program has written to it since you opened or saved it. Overwriting it "
        "would lose that work.",
        theme().faint);
    switch (dialog_buttons({"Overwrite", "Cancel", "Save as…"})) {
        case 0: return game.answer([=, &game] { game.files.overwrite(); });
        case 1: return close_dialog(game);
        case 2: return game.answer([=, &game] { game.files.choose_file_to_save(); });
        default: break;
    }
}

void show_dialog(Game& game, const Message& message) {
    heading(message.heading);
    for (const std::string& line : message.lines) paragraph(line, theme().faint);
    if (dialog_buttons({"OK"}) == 0) close_dialog(game);
}

template <class... Kinds>
bool is_any_of(const Dialog& dialog) {
    return (std::holds_alternative<Kinds>(dialog) || ...);
}

// Returns the width in points.
float width_for(const Dialog& dialog) {
    if (is_any_of<ControlsList, RecordForm, MaterialForm>(dialog)) return 980;
    if (is_any_of<SceneBrowser, GalleryShelf, PictureForm>(dialog)) return 940;
    if (is_any_of<FileChooser, ImportSummary>(dialog)) return 660;
    if (is_any_of<PartForm, JointForm, MenuList>(dialog)) return 340;
    return is_any_of<UnsavedQuestion, RecordingQuestion, OverwriteQuestion, RestoreQuestion, DurationForm,
                     SignForm, StampForm>(dialog)
               ? 440
               : 540;
}

void place_dialog(const Dialog& dialog, const Camera& camera) {
    const ImVec2 display = ImGui::GetIO().DisplaySize;
    const float width = std::min(px(width_for(dialog)), display.x - px(is_narrow() ? 12 : 32));
    ImGui::SetNextWindowSizeConstraints({width, 0}, {width, display.y - px(16)});
    const auto* const part = std::get_if<PartForm>(&dialog);
    if (const auto* const joint = std::get_if<JointForm>(&dialog); part != nullptr || joint != nullptr) {
        // The dialog stands on the far side from the part, so that the part can be watched.
        const Rect inner = camera.canvas().grown(-whole_px(12));
        const bool on_left =
            camera.viewport().corner_of(part != nullptr ? part->at : joint->at).x > inner.middle().x;
        ImGui::SetNextWindowPos(to_imgui(Point{on_left ? inner.left : inner.right, inner.top}),
                                ImGuiCond_Always, {on_left ? 0.F : 1.F, 0});
    } else if (is_any_of<MenuList>(dialog)) {
        ImGui::SetNextWindowPos(px(4, 4));
    } else if (is_any_of<CommandSearch>(dialog)) {
        ImGui::SetNextWindowPos({display.x / 2, display.y / 6}, ImGuiCond_Always, {0.5F, 0});
    } else {
        ImGui::SetNextWindowPos({display.x / 2, display.y / 2}, ImGuiCond_Always, {0.5F, 0.5F});
    }
}

}  // namespace

void close_dialog(Game& game) {
    if (game.tasks.is_blocking()) return game.cancel_work();
    const auto* const form = std::get_if<GalleryAddressForm>(&game.dialogs.current());
    if (form != nullptr && form->go_back) return game.answer(form->go_back);
    game.answer([&game] { game.dialogs.close(); });
}

int dialog_buttons(std::initializer_list<const char*> labels, bool enter_presses) {
    const float width = px(108);
    const int count = static_cast<int>(labels.size());
    const float gap = ImGui::GetStyle().ItemSpacing.x;
    ImGui::Dummy(px(0, 4));
    ImGui::SetCursorPosX(ImGui::GetCursorPosX() + ImGui::GetContentRegionAvail().x + gap -
                         static_cast<float>(count) * (width + gap));
    int pressed = enter_presses && key_pressed(ImGuiKey_Enter) && !ImGui::GetIO().KeyCtrl ? count - 1 : -1;
    for (int index = 0; index < count; ++index) {
        if (index > 0) ImGui::SameLine();
        if (button(labels.begin()[index], index == count - 1, width)) pressed = index;
    }
    return pressed;
}

Rect dialogs(Game& game, PanelCache& cache) {
    Dialog& dialog = game.dialogs.current();
    if (!game.dialogs.is_open()) return {};
    if (!ImGui::IsPopupOpen(dialog_popup)) ImGui::OpenPopup(dialog_popup);

    place_dialog(dialog, game.camera);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, px(20, 18));
    const bool open = ImGui::BeginPopupModal(
        dialog_popup, nullptr,
        ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_AlwaysAutoResize);
    ImGui::PopStyleVar();
    if (!open) return {};
    const Rect area = window_area();

    const auto show = [&](auto& state) {
        if constexpr (requires { show_dialog(game, state, cache); }) {
            show_dialog(game, state, cache);
        } else {
            show_dialog(game, state);
        }
    };
    // These dialogs have questions of their own to back out of.
    if (key_pressed(ImGuiKey_Escape) && !is_any_of<FileChooser, MaterialForm>(dialog)) {
        close_dialog(game);
    } else {
        std::visit(show, dialog);
    }
    if (cache.progress) progress_row(game, *cache.progress);
    ImGui::EndPopup();
    return area;
}

}  // namespace scree
