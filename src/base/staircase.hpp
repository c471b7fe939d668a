#pragma once

#include <cstdlib>

#include "scree/geometry.hpp"

namespace scree {

// Walks a 4-connected line from `from` to `from + by`, one cell across or down at a time, so that it cannot
// slip through a diagonal wall. Stops when `visit` returns false.
template <class Visit>
void walk_staircase(Point from, Point by, Visit visit) {
    const Point length{std::abs(by.x), std::abs(by.y)};
    for (Point gone; gone != length;) {
        ++((2 * gone.x + 1) * length.y < (2 * gone.y + 1) * length.x ? gone.x : gone.y);
        if (!visit(from + Point{by.x < 0 ? -gone.x : gone.x, by.y < 0 ? -gone.y : gone.y})) return;
    }
}

}  // namespace scree
