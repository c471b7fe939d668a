#pragma once

#include <array>

#include "rect.hpp"

namespace scree {

// Says whether a cell of a seven-segment display is lit to show a value from 0 to 15.
inline bool is_in_digit(int value, Size display, Point cell) {
    // The bits are the segments, clockwise from the top, and then the middle one.
    constexpr std::array lit{0x3f, 0x06, 0x5b, 0x4f, 0x66, 0x6d, 0x7d, 0x07,
                             0x7f, 0x6f, 0x77, 0x7c, 0x39, 0x5e, 0x79, 0x71};
    const int thickness = std::max(1, std::min(display.width / 6, display.height / 10));
    const Rect face = Rect::of(display).grown(display.width >= 5 && display.height >= 7 ? -thickness : 0);
    const int waist = face.top + (face.height() - thickness) / 2;
    const Rect top{face.left, face.top, face.right, waist + thickness};
    const Rect bottom{face.left, waist, face.right, face.bottom};
    const auto row = [&](int y) { return Rect{face.left, y, face.right, y + thickness}; };
    const auto column = [&](Rect half, int x) { return Rect{x, half.top, x + thickness, half.bottom}; };
    const int right = face.right - thickness;
    int segments = lit[static_cast<std::size_t>(value)];
    for (const Rect segment :
         {row(face.top), column(top, right), column(bottom, right), row(face.bottom - thickness),
          column(bottom, face.left), column(top, face.left), row(waist)}) {
        if ((segments & 1) != 0 && segment.contains(cell)) return true;
        segments >>= 1;
    }
    return false;
}

}  // namespace scree
