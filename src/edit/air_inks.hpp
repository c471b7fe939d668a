#pragma once

#include "shapes.hpp"

namespace scree {

// Applies the ink's pressure, wind and calm to the air of those cells. A block takes as much of each as the
// cells make up of its region, so none is put on the wrong side of a wall.
void paint_air(std::span<const Point> places, const Ink& ink, World& world);

}  // namespace scree
