#pragma once

#include <algorithm>
#include <array>

#include "scree/geometry.hpp"

namespace scree {

inline constexpr std::array<Point, 4> straight_steps{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}};

// A Rect covers the cells from (left, top) up to, but not including, (right, bottom).
struct Rect {
    int left = 0;
    int top = 0;
    int right = 0;
    int bottom = 0;

    static constexpr Rect of(Size size) { return {0, 0, size.width, size.height}; }
    static constexpr Rect of(Point cell) { return {cell.x, cell.y, cell.x + 1, cell.y + 1}; }
    static constexpr Rect at(Point corner, Size size) {
        return {corner.x, corner.y, corner.x + size.width, corner.y + size.height};
    }
    // Both cells are included.
    static constexpr Rect between(Point a, Point b) { return of(a).joined(of(b)); }

    [[nodiscard]] constexpr Point first() const { return {left, top}; }
    [[nodiscard]] constexpr Point last() const { return {right - 1, bottom - 1}; }
    [[nodiscard]] constexpr Point middle() const { return {left + width() / 2, top + height() / 2}; }
    [[nodiscard]] constexpr int width() const { return right - left; }
    [[nodiscard]] constexpr int height() const { return bottom - top; }
    [[nodiscard]] constexpr Size size() const { return {width(), height()}; }
    [[nodiscard]] constexpr bool empty() const { return right <= left || bottom <= top; }
    [[nodiscard]] constexpr bool contains(Point at) const { return size().contains(at - Point{left, top}); }
    [[nodiscard]] constexpr Rect grown(int by) const {
        return {left - by, top - by, right + by, bottom + by};
    }
    [[nodiscard]] constexpr Rect grown(Point by) const {
        return {left - by.x, top - by.y, right + by.x, bottom + by.y};
    }
    [[nodiscard]] constexpr Rect clipped(Rect to) const {
        return {std::max(left, to.left), std::max(top, to.top), std::min(right, to.right),
                std::min(bottom, to.bottom)};
    }
    [[nodiscard]] constexpr Rect joined(Rect with) const {
        return {std::min(left, with.left), std::min(top, with.top), std::max(right, with.right),
                std::max(bottom, with.bottom)};
    }
    friend constexpr bool operator==(Rect, Rect) = default;
};

}  // namespace scree
