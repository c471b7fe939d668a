#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "scree/geometry.hpp"

namespace scree {

// Draws the window's font into pictures that are made without a window.
class Typeface {
public:
    // `line_height` is in pixels.
    explicit Typeface(float line_height);

    // Makes a user's text printable, and breaks it into lines no wider than `width`.
    [[nodiscard]] std::vector<std::u32string> wrapped(std::string_view text, float width) const;
    [[nodiscard]] float width_of(std::u32string_view line) const;
    // Calls `ink` with each pixel that the letters touch, and how much of it they cover, from 1 to 255.
    void write(std::u32string_view line, Point corner, const std::function<void(Point, unsigned)>& ink) const;

private:
    [[nodiscard]] float advance_of(char32_t letter) const;

    float scale_;  // pixels a unit of the font
};

}  // namespace scree
