#pragma once

#include <array>
#include <cstdint>

#include "scree/material.hpp"

// Scree looks like slate at dusk or limestone by day, with sand for whatever is chosen.
namespace scree {

struct Theme {
    Colour surround;
    Colour panel;
    Colour popup;
    Colour raised;
    Colour hovered;
    Colour pressed;
    Colour line;
    Colour text;
    Colour faint;
    Colour accent;  // The accent is a fill colour.
    Colour accent_bright;
    Colour on_accent;
    Colour accent_text;
    Colour accent_dim;
    Colour danger;
    Colour veil;              // The veil covers all that is behind a dialog.
    float scale = 1;          // pixels a point
    bool is_compact = false;  // The panels are folded away, and targets are sized for a thumb.
};

inline constexpr Theme dark_theme{0xff090a11, 0xff171923, 0xff1d202d, 0xff272b3c, 0xff33384e, 0xff434866,
                                  0xff2b2e40, 0xffe9e7e2, 0xff9499b0, 0xffe8b968, 0xfff6d595, 0xff171923,
                                  0xfff6d595, 0xff463d31, 0xffff8f80, 0x90090a11};
inline constexpr Theme light_theme{0xffd6cbb8, 0xfff6f0e4, 0xfffffbf3, 0xffe9dfcb, 0xffdfd2b8, 0xffcdbb98,
                                   0xffddd1ba, 0xff2e2a33, 0xff6f665c, 0xffe5a43a, 0xffeeb95e, 0xff2a2013,
                                   0xff8a4e00, 0xfff4d9a4, 0xffb52f1f, 0x602a2013};

enum class Font : std::uint8_t { Body, Title, Caption, Code };

// Makes the theme current. It must outlive ImGui's context.
void apply_theme(Theme& chosen);

const Theme& theme();
// Converts points, in which sizes are given, to whole pixels.
float px(float points);
// Says whether a dialog has room for only one column.
bool is_narrow();
// Returns the height of a line, in pixels.
float size_of(Font font);

}  // namespace scree

// Icons are code points of Font Awesome 4.
namespace scree::icon {

inline constexpr const char* play = "\uf04b";
inline constexpr const char* pause = "\uf04c";
inline constexpr const char* step = "\uf051";
inline constexpr const char* tick = "\uf00c";
inline constexpr const char* undo = "\uf0e2";
inline constexpr const char* redo = "\uf01e";
inline constexpr const char* eraser = "\uf12d";
inline constexpr const char* square = "\uf0c8";
inline constexpr const char* round = "\uf111";
inline constexpr const char* folder = "\uf07b";
inline constexpr const char* file = "\uf15b";
inline constexpr const char* up = "\uf062";
inline constexpr const char* down = "\uf063";
inline constexpr const char* flip = "\uf021";
inline constexpr const char* star = "\uf005";
inline constexpr const char* no_star = "\uf006";
inline constexpr const char* book = "\uf02d";
inline constexpr const char* flame = "\uf06d";
inline constexpr const char* frost = "\uf2dc";
inline constexpr const char* thermometer = "\uf2c9";
inline constexpr const char* hammer = "\uf0e3";
inline constexpr const char* home = "\uf015";
inline constexpr const char* brush = "\uf1fc";
inline constexpr const char* box = "\uf096";
inline constexpr const char* drop = "\uf043";
inline constexpr const char* cubes = "\uf1b3";
inline constexpr const char* paint = "\uf042";
inline constexpr const char* ban = "\uf05e";
inline constexpr const char* across = "\uf07e";
inline constexpr const char* upright = "\uf07d";
inline constexpr const char* grid = "\uf00a";
inline constexpr const char* magnet = "\uf076";
inline constexpr const char* search = "\uf002";
inline constexpr const char* cut = "\uf0c4";
inline constexpr const char* copy = "\uf0c5";
inline constexpr const char* paste = "\uf0ea";
inline constexpr const char* crop = "\uf125";
inline constexpr const char* stamps = "\uf009";
inline constexpr const char* save = "\uf0c7";
inline constexpr const char* bin = "\uf1f8";
inline constexpr const char* warning = "\uf071";
inline constexpr const char* bolt = "\uf0e7";
inline constexpr const char* swell = "\uf0b2";
inline constexpr const char* shrink = "\uf066";
inline constexpr const char* cube = "\uf1b2";
inline constexpr const char* keyboard = "\uf11c";
inline constexpr const char* code = "\uf121";
inline constexpr const char* heart = "\uf004";
inline constexpr const char* flask = "\uf0c3";
inline constexpr const char* bomb = "\uf1e2";
inline constexpr const char* close = "\uf00d";
inline constexpr const char* menu = "\uf0c9";
inline constexpr const char* back = "\uf053";
inline constexpr const char* deeper = "\uf054";
inline constexpr const char* anchor = "\uf13d";
// The arrows are indexed by Facing.
inline constexpr std::array<const char*, 8> facings{"→", "↘", "↓", "↙", "←", "↖", "↑", "↗"};
// The typeface has no icon of a line, so `icon_button` draws this one.
inline constexpr const char* line = "##line";

}  // namespace scree::icon
