#pragma once

#include <span>
#include <vector>

#include "bodies/stretches.hpp"

// Turns cells into the straight edges that collide.
namespace scree {

struct ConvexCover {
    std::vector<std::vector<Vec>> hulls;
    bool is_porous = false;  // the body is riddled with holes, as a sprayed one is
};

// Returns convex polygons that together cover a body of `cells` cells, to within about a cell.
ConvexCover convex_cover(std::span<const RowStretch> stretches, std::size_t cells);

// Returns the centre and radius of the circle that the members fill, or nearly fill, as a wheel does. `box`
// is their bounds.
std::optional<std::pair<Vec, float>> circle_of(std::span<const Member> members, Rect box);

// Drops the points of a path that lie within `tolerance` of what remains (Ramer-Douglas-Peucker).
std::vector<Vec> simplified(std::span<const Vec> path, float tolerance);

float distance_to_line(Vec place, Vec from, Vec to);

}  // namespace scree
