#pragma once

#include <cstdint>
#include <vector>

#include "scree/sandbox.hpp"

namespace scree {

// Runs the genre's textbook loop on a copy of the world, and returns the milliseconds of each tick. Returns
// none unless the world is 1920x1080 with solid edges and holds only sand, water and oil. Its gravity is
// always straight down.
std::vector<double> time_plain_scan(const Sandbox& sandbox, std::uint64_t ticks);

// Returns the budget in milliseconds: the plain scan's mean tick on the avalanche, at best in `repeats` runs.
double time_budget(std::uint64_t ticks, int repeats);

}  // namespace scree
