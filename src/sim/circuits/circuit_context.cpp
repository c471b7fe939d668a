#include "circuit_context.hpp"

namespace scree {

Machines CircuitContext::machines_among(std::span<const Point> places) const {
    return groups_among(places, [&](Point from, Point to) { return is_same_machine(from, to); });
}

}  // namespace scree
