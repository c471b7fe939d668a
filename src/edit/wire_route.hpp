#pragma once

#include "world.hpp"

namespace scree {

// A route is the cells of a new wire, in order. Where it passes over another wire, a cell is a crossing.
struct WireStep {
    Point at;
    bool crosses = false;
};

// Finds a way for a wire with few bends, which touches no other conductor and no gate but at its ends.
// Returns nothing if there is none nearby.
std::optional<std::vector<WireStep>> route_wire(const World& world, Point from, Point to);
// Gives the commands that lay a route.
std::vector<Paint> paints_for(std::span<const WireStep> route, const Ink& wire);

}  // namespace scree
