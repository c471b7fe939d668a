#pragma once

#include <imgui.h>

#include <cstdint>
#include <string>
#include <string_view>

#include "actions/actions.hpp"
#include "input/key_names.hpp"
#include "materials/wording.hpp"
#include "rect.hpp"
#include "slider.hpp"
#include "theme.hpp"
#include "typing.hpp"

// These widgets show text as it is, and never read it as a format or an ImGui label.
namespace scree {

constexpr ImU32 to_imgui(Colour colour) {
    return IM_COL32(colour >> 16U & 255U, colour >> 8U & 255U, colour & 255U, colour >> 24U);
}
inline ImVec2 to_imgui(Point at) {
    return {static_cast<float>(at.x), static_cast<float>(at.y)};
}
inline ImVec2 shifted(ImVec2 at, float right, float down) {
    return {at.x + right, at.y + down};
}

inline ImVec2 px(float across, float down) {
    return {px(across), px(down)};
}
inline Point to_point(ImVec2 at) {
    return {static_cast<int>(at.x), static_cast<int>(at.y)};
}
inline int whole_px(float points) {
    return static_cast<int>(px(points));
}
// Returns the area of the last ImGui item.
Rect item_area();
// Returns the area of the ImGui window that is being laid out.
Rect window_area();

inline constexpr ImGuiWindowFlags no_scrolling =
    ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse;

// Begins a window that is fixed in place and has no frame. Close it with ImGui::End.
void begin_panel(const char* id, Rect area, ImVec2 padding, ImGuiWindowFlags flags = 0,
                 bool in_front = false);

// The font lasts until ImGui::PopFont.
void push_font(Font font);
void label(std::string_view text, Colour colour = theme().text, Font font = Font::Body);
void paragraph(std::string_view text, Colour colour = theme().text);
void heading(std::string_view text);
void section(std::string_view title);
// Draws text at a place, outside the layout.
void draw_text(ImVec2 at, std::string_view text, Colour colour = theme().text);
void draw_caption(ImVec2 at, std::string_view text, Colour colour = theme().faint);
// Cuts the text short with an ellipsis if it is wider than `width`.
void draw_text_within(ImVec2 at, float width, std::string_view text, Colour colour = theme().text);
void fill(Rect pixels, Colour colour, float rounding = 0);
// Stretches a texture over the pixels. `from` and `to` pick a part of it, as shares of its size.
void draw_image(ImTextureID texture, Rect pixels, ImVec2 from = {0, 0}, ImVec2 to = {1, 1});
// Draws the background of something that floats over the world.
void card(Rect area);
// Draws a card with a name and a value on each line.
void table_card(Point corner, int width, std::span<const std::pair<std::string, std::string>> rows);
int table_card_height(std::size_t rows);
// Draws a frame just outside the pixels.
void draw_frame(Rect pixels, Colour colour, int thickness = 1);
float width_of(std::string_view text);
float caption_width_of(std::string_view text);

// Gives the last ImGui item a tooltip.
void tooltip(std::string_view title, std::string_view detail = {});

bool button(const char* text, bool highlighted = false, float width = 0);
// Draws a square button, which is flat until it is pointed at or chosen.
bool icon_button(const char* icon, bool highlighted, float side);
struct ActionIcon {
    const char* icon;
    std::string_view action;
    std::string_view hint{};
};
void action_button(Game& game, const ActionIcon& button, float side);
void action_button(Game& game, const char* text, std::string_view name, std::string_view hint);
// Draws the buttons side by side, as tall as a field.
void action_row(Game& game, std::span<const ActionIcon> buttons);
inline void action_row(Game& game, std::initializer_list<ActionIcon> buttons) {
    action_row(game, std::span(buttons.begin(), buttons.size()));
}
// Draws a row of equal buttons. Returns whether another was chosen.
bool choose_one(int& chosen, std::initializer_list<const char*> labels);
template <class Enum>
bool choose_one(Enum& chosen, std::initializer_list<const char*> labels) {
    int index = static_cast<int>(chosen);
    const bool changed = choose_one(index, labels);
    chosen = static_cast<Enum>(index);
    return changed;
}
bool list_row(std::string_view text, bool chosen);

// Starts a row of a form. The next item fills the rest of it.
void form_row(std::string_view name, float name_width = 110);

// Returns three stars, of which so many are filled.
std::string row_of_stars(int earned);

// Makes a user's text printable, but keeps its line ends.
std::string printable_lines(std::string_view text);

}  // namespace scree
