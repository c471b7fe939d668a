#pragma once

#include <array>

#include "world.hpp"

namespace scree {

// What one tile gains by conduction in this tick.
struct Flows {
    Tile tile;
    bool cold = false;  // neither it nor its border holds any heat, and the rest is not filled in
    Rect flowing;       // around the cells that have any flow, even if their gains cancel
    // By row: the cells that gain or lose, are empty and warm, or are at the end of their phase.
    std::array<Lanes, tile_height> restless;
    alignas(64) std::array<std::array<Energy, tile_width>, tile_height> gains;
};

// Fills in the flows of `flows.tile`, and changes nothing else. Every instruction set gives the same bits.
void measure_flows(const World& world, Flows& flows, bool any_melt);

// Applies them to the empty cells, and to runs that stay in their phase, and takes those out of `restless`.
// Returns the area, with `flowing`, that has changed.
Rect apply_simple_flows(World& world, Flows& flows);

}  // namespace scree
