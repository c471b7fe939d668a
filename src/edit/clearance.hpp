#pragma once

#include "snapshot.hpp"

namespace scree {

// Returns where to put a stamp that is aimed at `corner`. A stamp of nothing but bodies goes to the nearest
// place, within its own size, where it covers no solid or powder: it would otherwise roll away and leave a
// hole in the ground. Any other stamp, and one that finds no such place, stays where it is aimed.
Point clear_of_ground(const Snapshot& stamp, Point corner, const World& world);

}  // namespace scree
