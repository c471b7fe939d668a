#pragma once

#include <cstdint>
#include <optional>

#include "scree/sandbox.hpp"

namespace scree {

// Runs the genre's textbook loop on a copy of the world, and returns its milliseconds a tick. Returns
// nothing unless the world is 1920x1080 with solid edges and holds only sand, water and oil. Its gravity is
// always straight down.
std::optional<double> time_plain_scan(const Sandbox& sandbox, std::uint64_t ticks);

}  // namespace scree
