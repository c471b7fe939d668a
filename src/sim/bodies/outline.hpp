#pragma once

#include <span>
#include <vector>

#include "rig.hpp"

// From cells to the straight edges that collide.
namespace scree {

// Convex polygons that together cover the members, to within about a cell.
std::vector<std::vector<Vec>> convex_cover(std::span<const Member> members);

// The middle and radius of the circle that the members fill, or nearly, as a wheel does.
std::optional<std::pair<Vec, float>> circle_of(std::span<const Member> members);

// Leaves out the points of a path that lie within `tolerance` of what remains.
std::vector<Vec> simplified(std::span<const Vec> path, float tolerance);

float distance_to_line(Vec place, Vec from, Vec to);

}  // namespace scree
