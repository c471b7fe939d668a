#pragma once

#include "scree/material.hpp"

// Scree's look: slate at dusk, with sand for whatever is chosen.
namespace scree::theme {

inline constexpr Colour surround = 0xff090a11;
inline constexpr Colour panel = 0xff171923;
inline constexpr Colour raised = 0xff242736;
inline constexpr Colour hovered = 0xff31354a;
inline constexpr Colour pressed = 0xff3f4460;
inline constexpr Colour line = 0xff2b2e40;
inline constexpr Colour text = 0xffe9e7e2;
inline constexpr Colour faint = 0xff9095ab;
inline constexpr Colour accent = 0xffe8b968;
inline constexpr Colour accent_bright = 0xfff6d595;
inline constexpr Colour accent_dim = 0xff463d31;
inline constexpr Colour danger = 0xffff8f80;

// In pixels.
inline constexpr int menu_height = 32;
inline constexpr int status_height = 28;
inline constexpr int sidebar_width = 208;
inline constexpr int encyclopedia_width = 320;

// Sets ImGui's style and loads the fonts.
void apply();

}  // namespace scree::theme

// Code points of Font Awesome 4.
namespace scree::icon {

inline constexpr const char* play = "\uf04b";
inline constexpr const char* pause = "\uf04c";
inline constexpr const char* step = "\uf051";
inline constexpr const char* clear = "\uf1f8";
inline constexpr const char* gauge = "\uf0e4";
inline constexpr const char* eraser = "\uf12d";
inline constexpr const char* round = "\uf111";
inline constexpr const char* square = "\uf0c8";
inline constexpr const char* spray = "\uf110";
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
inline constexpr const char* eye = "\uf06e";
inline constexpr const char* home = "\uf015";

}  // namespace scree::icon
