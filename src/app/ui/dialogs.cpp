#include <fmt/core.h>

#include <array>

#include "limits.hpp"
#include "scree/error.hpp"
#include "ui/panels.hpp"

namespace scree {
namespace {

void ask_about_edits(Game& game) {
    label("Save your changes?", theme::text, Font::Title);
    paragraph("This world has edits that are not in any file.", theme::faint);
    switch (dialog_buttons({"Don't save", "Cancel", "Save"})) {
        case 0: return game.discard_edits();
        case 1: return game.cancel();
        case 2: return game.save();
        default: break;
    }
}

void show_message(Game& game, const Message& message) {
    label(message.heading, theme::text, Font::Title);
    for (const std::string& line : message.lines) paragraph(line, theme::faint);
    if (dialog_buttons({"OK"}) == 0) game.cancel();
}

void list_controls(Game& game) {
    label("Controls", theme::text, Font::Title);
    if (ImGui::BeginTable("controls", 4, ImGuiTableFlags_SizingStretchProp)) {
        const auto row = [](std::string_view keys, std::string_view meaning) {
            ImGui::TableNextColumn();
            label(keys, theme::accent);
            ImGui::TableNextColumn();
            label(meaning.substr(0, meaning.find("…")));
        };
        row("Left button", "Paint");
        row("Right button", "Erase");
        row("Wheel", "Brush size");
        row("1 to 0", "Pick a material");
        for (const Action& each : all_actions()) {
            if (each.shortcut != Shortcut{}) row(describe(each.shortcut), each.label);
        }
        ImGui::EndTable();
    }
    paragraph("Drop a save or a scene on the window to open it.", theme::faint);
    if (dialog_buttons({"Close"}) == 0) game.cancel();
}

void ask_for_size(Game& game, NewWorldForm& form, Size canvas) {
    constexpr std::array<Size, 8> presets{{{240, 135},
                                           {480, 270},
                                           {640, 360},
                                           {960, 540},
                                           {1280, 720},
                                           {1920, 1080},
                                           {2560, 1440},
                                           {3840, 2160}}};
    const Size fitting = world_to_fit(canvas);
    if (!form.size) form.size = fitting;
    Size& size = *form.size;

    label("New world", theme::text, Font::Title);
    const float full = ImGui::GetContentRegionAvail().x;
    const float quarter = (full - 3 * ImGui::GetStyle().ItemSpacing.x) / 4;
    const std::string fit = fmt::format("The shape of the window: {} × {}", fitting.width, fitting.height);
    if (button(fit.c_str(), size == fitting, full)) size = fitting;
    for (std::size_t index = 0; index < presets.size(); ++index) {
        const Size preset = presets[index];
        if (index % 4 != 0) ImGui::SameLine();
        const std::string text = fmt::format("{} × {}", preset.width, preset.height);
        if (button(text.c_str(), size == preset && size != fitting, quarter)) size = preset;
    }
    section("OR ANY WIDTH AND HEIGHT");
    ImGui::PushItemWidth(quarter);
    ImGui::InputInt("##width", &size.width, 0);
    ImGui::SameLine();
    ImGui::InputInt("cells##height", &size.height, 0);
    ImGui::PopItemWidth();

    bool valid = true;
    try {
        limits::checked_world_size(size);
    } catch (const Error& error) {
        valid = false;
        paragraph(capitalised(error.what()), theme::danger);
    }
    const int choice = dialog_buttons({"Cancel", "Create"});
    if (choice == 1 && valid) game.new_world(size);
    if (choice == 0) game.cancel();
}

void edit_climate(Game& game) {
    label("Climate", theme::text, Font::Title);
    Settings settings = game.sandbox().settings();
    if (ImGui::Checkbox("Heat flows, and things melt and boil", &settings.heat))
        game.apply(SettingsChange{.heat = settings.heat});
    ImGui::SetNextItemWidth(140);
    const auto& range = limits::temperature;
    if (ImGui::DragScalar("Temperature of the air", ImGuiDataType_Double, &settings.ambient, 1, &range.least,
                          &range.most, "%.0f °C", ImGuiSliderFlags_AlwaysClamp) &&
        range.holds(settings.ambient)) {
        game.apply(SettingsChange{.ambient = settings.ambient});
    }
    paragraph("Drag the number, or double-click it to type.", theme::faint);
    if (dialog_buttons({"Close"}) == 0) game.cancel();
}

float width_for(const Dialog& dialog) {
    if (std::holds_alternative<UnsavedQuestion>(dialog) || std::holds_alternative<DurationForm>(dialog))
        return 440;
    return std::holds_alternative<FileChooser>(dialog) || std::holds_alternative<ControlsList>(dialog) ? 660
                                                                                                       : 540;
}

}  // namespace

int dialog_buttons(std::initializer_list<const char*> labels, bool enter_presses) {
    constexpr float width = 108;  // pixels
    const int count = static_cast<int>(labels.size());
    const float gap = ImGui::GetStyle().ItemSpacing.x;
    ImGui::Dummy({0, 4});
    ImGui::SetCursorPosX(ImGui::GetCursorPosX() + ImGui::GetContentRegionAvail().x + gap -
                         static_cast<float>(count) * (width + gap));
    int pressed = enter_presses && key_pressed(ImGuiKey_Enter) ? count - 1 : -1;
    for (int index = 0; index < count; ++index) {
        if (index > 0) ImGui::SameLine();
        if (button(labels.begin()[index], index == count - 1, width)) pressed = index;
    }
    return pressed;
}

void dialogs(Game& game, Size canvas) {
    Dialog& dialog = game.dialog();
    constexpr const char* id = "dialog";
    if (game.has_dialog() && !ImGui::IsPopupOpen(id)) ImGui::OpenPopup(id);

    const ImVec2 display = ImGui::GetIO().DisplaySize;
    const float width = std::min(width_for(dialog), display.x - 16);
    ImGui::SetNextWindowPos({display.x / 2, display.y / 2}, ImGuiCond_Always, {0.5F, 0.5F});
    ImGui::SetNextWindowSizeConstraints({width, 0}, {width, display.y - 16});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, ImVec2{20, 18});
    const bool open = ImGui::BeginPopupModal(
        id, nullptr,
        ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_AlwaysAutoResize);
    ImGui::PopStyleVar();
    if (!open) return;

    // An answer replaces `dialog`, so each of these acts last.
    if (auto* chooser = std::get_if<FileChooser>(&dialog)) {
        file_dialog(game, *chooser);
    } else if (key_pressed(ImGuiKey_Escape)) {
        game.cancel();
    } else if (auto* form = std::get_if<NewWorldForm>(&dialog)) {
        ask_for_size(game, *form, canvas);
    } else if (auto* duration = std::get_if<DurationForm>(&dialog)) {
        ask_for_duration(game, *duration);
    } else if (std::holds_alternative<ClimateForm>(dialog)) {
        edit_climate(game);
    } else if (const auto* message = std::get_if<Message>(&dialog)) {
        show_message(game, *message);
    } else if (std::holds_alternative<ControlsList>(dialog)) {
        list_controls(game);
    } else if (std::holds_alternative<UnsavedQuestion>(dialog)) {
        ask_about_edits(game);
    }
    if (!game.has_dialog()) ImGui::CloseCurrentPopup();
    ImGui::EndPopup();
}

}  // namespace scree
