#pragma once

#include <array>

#include "world.hpp"

namespace scree {

// Holds what one tile gains by conduction in this tick.
struct Flows {
    Tile tile;
    bool cold = false;  // If the tile and its border hold no heat, the fields below are not filled in.
    Rect flowing;       // the bounds of the cells that have any flow, even if their gains cancel
    // Marks, for each row, the cells that gain or lose heat, are empty and warm, or are at the end of their
    // phase.
    std::array<Lanes, tile_height> restless;
    alignas(64) std::array<std::array<Energy, tile_width>, tile_height> gains;
};

// Fills in the flows of `flows.tile`, and changes nothing else. Every instruction set gives the same bits.
void measure_flows(const World& world, Flows& flows, bool any_melt);

// Applies the flows to empty cells and to runs that stay in their phase, and takes those out of `restless`.
// Returns the area that has changed, including `flowing`.
Rect apply_simple_flows(World& world, Flows& flows);

}  // namespace scree
