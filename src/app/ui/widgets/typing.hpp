#pragma once

#include <imgui.h>

#include <string>
#include <string_view>

// Draws the fields that are typed into, and decides which has the keyboard.
namespace scree {

// Returns true on Enter.
bool text_field(const char* id, std::string& text, ImGuiInputTextFlags flags = 0, std::string_view hint = {});
// Draws a field whose lines wrap. Ctrl+Enter starts a new line.
void text_area(const char* id, std::string& text, int lines);
// Draws a field for code, which fills the width, with the numbers of its lines. One line may be marked.
// Returns whether the text changed.
bool code_area(const char* id, std::string& text, float height, int marked_line);
void give_keyboard_to_next();
// Gives the next item the keyboard on every frame, unless the player is using another item.
void focus_next();
bool temperature_field(const char* id, double& degrees);
// Returns false while the key belongs to something over the caller: a popup, or a number that is being typed.
bool key_pressed(ImGuiKey key);

}  // namespace scree
