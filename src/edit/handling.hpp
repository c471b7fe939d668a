#pragma once

#include <span>
#include <vector>

#include "shapes.hpp"

// These inks move loose cells about. Cells only ever trade places, and never through a solid.
namespace scree {

inline constexpr int stir_reach = 4;  // cells

// Each of `places` trades with a cell nearby that is also in `shape`.
void stir_cells(std::span<const Point> places, std::span<const Span> shape, Dice dice, World& world);

// Moves each powder or liquid to the furthest open cell on its way, and draws them together about `middle`.
void carry_cells(std::vector<Point> places, Point middle, Point by, World& world);

}  // namespace scree
