#pragma once

#include <imgui.h>

#include <cstdint>
#include <string>
#include <string_view>

#include "actions.hpp"
#include "rect.hpp"
#include "ui/theme.hpp"

// Text passed to these is shown as it is: never read as a format or an ImGui label.
namespace scree {

enum class Font : std::uint8_t { Body, Title, Caption };

constexpr ImU32 to_imgui(Colour colour) {
    return IM_COL32(colour >> 16U & 255U, colour >> 8U & 255U, colour & 255U, colour >> 24U);
}
inline ImVec2 to_imgui(Point at) {
    return {static_cast<float>(at.x), static_cast<float>(at.y)};
}
inline ImVec2 shifted(ImVec2 at, float right, float down) {
    return {at.x + right, at.y + down};
}

// A window that is fixed in place and has no frame. Close it with ImGui::End.
void begin_panel(const char* id, Rect area, ImVec2 padding, ImGuiWindowFlags flags = 0);

void label(std::string_view text, Colour colour = theme::text, Font font = Font::Body);
void paragraph(std::string_view text, Colour colour = theme::text);
void section(std::string_view heading);
// Drawn at a place, outside the layout.
void draw_text(ImVec2 at, std::string_view text, Colour colour = theme::text);
float width_of(std::string_view text);

// For the item just made.
void tooltip(std::string_view heading, std::string_view detail = {});

bool button(const char* text, bool highlighted = false, float width = 0);
// A row of equal buttons, each an icon and the name of its action.
void action_buttons(Game& game, std::initializer_list<std::pair<const char*, std::string_view>> buttons);

// Returns true on Enter.
bool text_field(const char* id, std::string& text, ImGuiInputTextFlags flags = 0);
bool key_pressed(ImGuiKey key);

std::string capitalised(std::string_view name);

}  // namespace scree
