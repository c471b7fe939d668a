#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "font_lenders.hpp"
#include "scree/geometry.hpp"

namespace scree {

// Draws the window's font into pictures that are made without a window.
class Typeface {
public:
    // `line_height` is in pixels. With no `find_faces`, letters that the game's font lacks are boxes.
    Typeface(float line_height, FaceFinder find_faces);

    // Makes a user's text printable, and breaks it into lines no wider than `width`.
    [[nodiscard]] std::vector<std::u32string> wrapped(std::string_view text, float width);
    [[nodiscard]] float width_of(std::u32string_view line);
    // Calls `ink` with each pixel that the letters touch, and how much of it they cover, from 1 to 255.
    void write(std::u32string_view line, Point corner, const std::function<void(Point, unsigned)>& ink);

private:
    struct Glyph {
        const stbtt_fontinfo* face;
        int index;
        float scale;  // pixels a unit of the face
    };

    [[nodiscard]] Glyph glyph_of(char32_t letter);
    [[nodiscard]] float advance_of(char32_t letter);

    float scale_;  // pixels a unit of the game's font
    FaceFinder find_faces_;
    FontLenders lenders_;
    std::map<char32_t, float> advances_;
};

}  // namespace scree
