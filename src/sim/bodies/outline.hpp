#pragma once

#include <span>
#include <vector>

#include "stretches.hpp"

// From cells to the straight edges that collide.
namespace scree {

struct ConvexCover {
    std::vector<std::vector<Vec>> hulls;
    bool is_porous = false;  // it is riddled with holes, as what is sprayed is
};

// Convex polygons that together cover a body of so many cells, to within about a cell.
ConvexCover convex_cover(std::span<const RowStretch> stretches, std::size_t cells);

// The middle and radius of the circle that the members fill, or nearly, as a wheel does. `box` is their
// bounds.
std::optional<std::pair<Vec, float>> circle_of(std::span<const Member> members, Rect box);

// Leaves out the points of a path that lie within `tolerance` of what remains.
std::vector<Vec> simplified(std::span<const Vec> path, float tolerance);

float distance_to_line(Vec place, Vec from, Vec to);

}  // namespace scree
