#include <fmt/core.h>

#include <array>
#include <utility>

#include "dialogs.hpp"
#include "disk.hpp"
#include "text.hpp"

namespace scree {
namespace {

void folder_bar(FileChooser& chooser) {
    if (button(icon::up)) chooser.enter(chooser.folder().parent_path());
    tooltip("The folder above");
    ImGui::SameLine();
    if (button(icon::home)) chooser.enter(home_folder());
    tooltip("Your home folder");
    ImGui::SameLine();
    const bool saving = chooser.mode() != FileChooser::Mode::Open;
    const float new_folder_width = px(108);
    ImGui::SetNextItemWidth(saving ? -new_folder_width - ImGui::GetStyle().ItemSpacing.x : -FLT_MIN);
    std::string folder = chooser.folder().string();
    if (text_field("##folder", folder)) chooser.enter(folder);
    if (!saving) return;
    ImGui::SameLine();
    if (button("New folder", false, new_folder_width)) chooser.make_folder();
    tooltip("New folder", "Makes a folder with the name typed below.");
}

// Returns true if a file was double-clicked.
bool entry_list(FileChooser& chooser) {
    const float height = std::clamp(ImGui::GetIO().DisplaySize.y - px(290), px(80), px(340));
    ImGui::PushStyleColor(ImGuiCol_ChildBg, to_imgui(theme().panel));
    ImGui::PushID(chooser.folder().string().c_str());  // Each folder has its own scroll position.
    ImGui::BeginChild("entries", {0, height}, true);
    const auto& entries = chooser.entries();
    if (entries.empty()) label("No folders or suitable files here.", theme().faint);
    std::optional<FileChooser::Entry> clicked;
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(entries.size()));
    while (clipper.Step()) {
        for (int index = clipper.DisplayStart; index < clipper.DisplayEnd; ++index) {
            const FileChooser::Entry& entry = entries[static_cast<std::size_t>(index)];
            const ImVec2 at = ImGui::GetCursorScreenPos();
            const float width = ImGui::GetContentRegionAvail().x;
            ImGui::PushID(index);
            ImGui::Selectable("", entry.name == chooser.name);
            ImGui::PopID();
            // The second click on a folder lands in its listing, and must not choose from it.
            const bool twice = ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left);
            if (ImGui::IsItemClicked() && (!twice || entry.name == chooser.name)) clicked = entry;
            draw_text(at, entry.is_folder ? icon::folder : icon::file,
                      entry.is_folder ? theme().accent : theme().faint);
            draw_text_within(shifted(at, px(26), 0), width - px(110), printable(entry.name));
            const std::string size = entry.is_folder ? "" : file_size_text(entry.bytes);
            draw_text(shifted(at, width - width_of(size), 0), size, theme().faint);
        }
    }
    ImGui::EndChild();
    ImGui::PopID();
    ImGui::PopStyleColor();

    if (!clicked) return false;
    if (clicked->is_folder) {
        chooser.enter(chooser.folder() / clicked->name);
        return false;
    }
    chooser.name = clicked->name;
    return ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left);
}

void type_buttons(FileChooser& chooser) {
    struct Type {
        const char* extension;
        const char* meaning;
    };
    for (const Type type : {Type{".scree", "A save"}, Type{".json", "A text scene, to edit by hand"},
                            Type{".png", "A picture that also holds the save"}}) {
        if (!is_narrow() || type.extension != std::string_view(".scree")) ImGui::SameLine();
        if (button(type.extension, chooser.extension == type.extension, px(64)))
            chooser.choose_type(type.extension);
        tooltip(type.meaning);
    }
}

void confirm_overwrite(Game& game, FileChooser& chooser) {
    const std::filesystem::path file = *chooser.to_overwrite;
    heading("Replace this file?");
    paragraph(printable(file.string()) + " already exists.", theme().faint);
    // Enter has just been pressed once, and a second press by habit must not destroy a file.
    const int choice = dialog_buttons({"Back", "Replace"}, false);
    if (choice == 1) return game.answer([=, &game] { game.files.use_chosen(file); });
    if (choice == 0 || key_pressed(ImGuiKey_Escape)) {
        chooser.to_overwrite.reset();
        chooser.wants_typing = true;
    }
}

}  // namespace

void show_dialog(Game& game, FileChooser& chooser) {
    if (chooser.to_overwrite) return confirm_overwrite(game, chooser);
    const bool saving = chooser.mode() != FileChooser::Mode::Open;
    const bool was_typing = ImGui::IsAnyItemActive();
    const bool has_types = chooser.mode() == FileChooser::Mode::Save;
    constexpr std::array headings{"Open",       "Save as",      "Save a replay",
                                  "Save a GIF", "Save a video", "Save a screenshot"};
    heading(headings[static_cast<std::size_t>(chooser.mode())]);
    const bool has_folders = !game.files.has_fixed_folder();
    has_folders
        ? folder_bar(chooser)
        : paragraph("The browser downloads it. Saves are also kept here, under My saves.", theme().faint);
    const std::string name_before = chooser.name;
    bool accepted = has_folders && entry_list(chooser);

    ImGui::AlignTextToFramePadding();
    label("Name", theme().faint);
    ImGui::SameLine();
    ImGui::SetNextItemWidth(has_types && !is_narrow() ? -3 * (px(64) + ImGui::GetStyle().ItemSpacing.x)
                                                      : -FLT_MIN);
    if (std::exchange(chooser.wants_typing, false)) give_keyboard_to_next();
    // A field that is being edited keeps its own text, and would put it back over a name picked from the
    // list.
    std::string typed = chooser.name;
    accepted = text_field("##name", typed, ImGuiInputTextFlags_AutoSelectAll) || accepted;
    if (chooser.name == name_before) chooser.name = typed;
    if (has_types) type_buttons(chooser);
    if (!chooser.problem.empty()) paragraph(chooser.problem, theme().danger);

    const int choice = dialog_buttons({"Cancel", saving ? "Save" : "Open"}, !was_typing);
    if (choice == 0 || key_pressed(ImGuiKey_Escape)) return close_dialog(game);
    if (choice != 1 && !accepted) return;
    chooser.wants_typing = true;
    if (!has_folders) chooser.name = file_name_for(chooser.name);
    if (const auto file = chooser.accept()) game.answer([=, &game] { game.files.use_chosen(*file); });
}

}  // namespace scree
