#include "ui/widgets.hpp"

#include <array>
#include <cmath>

#include "text.hpp"

namespace scree {

void begin_panel(const char* id, Rect area, ImVec2 padding, ImGuiWindowFlags flags) {
    ImGui::SetNextWindowPos(to_imgui(Point{area.left, area.top}));
    ImGui::SetNextWindowSize(to_imgui(Point{area.width(), area.height()}));
    ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, 0);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, 0);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, padding);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowMinSize, ImVec2{1, 1});
    ImGui::Begin(id, nullptr,
                 flags | ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove |
                     ImGuiWindowFlags_NoBringToFrontOnFocus | ImGuiWindowFlags_NoFocusOnAppearing |
                     ImGuiWindowFlags_NoNav);
    ImGui::PopStyleVar(4);
}

void label(std::string_view text, Colour colour, Font font) {
    ImGui::PushFont(ImGui::GetIO().Fonts->Fonts[static_cast<int>(font)]);
    ImGui::PushStyleColor(ImGuiCol_Text, to_imgui(colour));
    ImGui::TextUnformatted(text.empty() ? "" : text.data(),
                           text.empty() ? nullptr : text.data() + text.size());
    ImGui::PopStyleColor();
    ImGui::PopFont();
}

void paragraph(std::string_view text, Colour colour) {
    ImGui::PushTextWrapPos(0);
    label(text, colour);
    ImGui::PopTextWrapPos();
}

void section(std::string_view heading) {
    ImGui::Dummy({0, 2});
    label(heading, theme::faint, Font::Caption);
}

void draw_text(ImVec2 at, std::string_view text, Colour colour) {
    ImGui::GetWindowDrawList()->AddText(at, to_imgui(colour), text.data(), text.data() + text.size());
}

float width_of(std::string_view text) {
    return ImGui::CalcTextSize(text.data(), text.data() + text.size()).x;
}

void tooltip(std::string_view heading, std::string_view detail) {
    if (!ImGui::IsItemHovered() || ImGui::IsAnyMouseDown()) return;
    ImGui::BeginTooltip();
    ImGui::PushTextWrapPos(300);
    label(heading);
    if (!detail.empty()) label(detail, theme::faint);
    ImGui::PopTextWrapPos();
    ImGui::EndTooltip();
}

bool button(const char* text, bool highlighted, float width) {
    if (!highlighted) return ImGui::Button(text, {width, 0});
    ImGui::PushStyleColor(ImGuiCol_Button, to_imgui(theme::accent));
    ImGui::PushStyleColor(ImGuiCol_ButtonHovered, to_imgui(theme::accent_bright));
    ImGui::PushStyleColor(ImGuiCol_ButtonActive, to_imgui(theme::accent_bright));
    ImGui::PushStyleColor(ImGuiCol_Text, to_imgui(theme::panel));
    const bool clicked = ImGui::Button(text, {width, 0});
    ImGui::PopStyleColor(4);
    return clicked;
}

void action_buttons(Game& game, std::initializer_list<std::pair<const char*, std::string_view>> buttons) {
    const auto count = static_cast<float>(buttons.size());
    const float gap = ImGui::GetStyle().ItemSpacing.x;
    const float width = std::floor((ImGui::GetContentRegionAvail().x - gap * (count - 1)) / count);
    for (const auto& entry : buttons) {
        if (&entry != buttons.begin()) ImGui::SameLine();
        const Action& which = action(entry.second);
        ImGui::PushID(which.label);
        if (button(entry.first, which.is_on != nullptr && which.is_on(game), width)) which.run(game);
        ImGui::PopID();
        tooltip(which.label, describe(which.shortcut));
    }
}

bool text_field(const char* id, std::string& text, ImGuiInputTextFlags flags) {
    std::array<char, 4096> buffer{};  // the longest path
    text.copy(buffer.data(), buffer.size() - 1);
    const bool entered =
        ImGui::InputText(id, buffer.data(), buffer.size(), flags | ImGuiInputTextFlags_EnterReturnsTrue);
    text = buffer.data();
    return entered;
}

bool key_pressed(ImGuiKey key) {
    return ImGui::IsKeyPressed(key, false);
}

std::string capitalised(std::string_view name) {
    std::string result = printable(name);
    if (!result.empty() && result[0] >= 'a' && result[0] <= 'z')
        result[0] = static_cast<char>(result[0] - 'a' + 'A');
    return result;
}

}  // namespace scree
