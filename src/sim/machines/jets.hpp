#pragma once

#include "circuits/circuit_context.hpp"

namespace scree {

// Drives the liquid at `sources` into the liquid that starts at `front`, heading `way`, and so out of that
// liquid's nearest mouths. The fewer these are, the faster it leaves them. Returns the work done.
std::int64_t force_through(const CircuitContext& circuit, std::span<const Point> sources,
                           std::vector<Point>& front, Point way);

}  // namespace scree
