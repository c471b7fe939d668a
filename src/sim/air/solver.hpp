#pragma once

#include "world.hpp"

// The inner loops of the air pass each handle one tile. They use integers and round toward zero, so that air
// is neither made nor lost and no direction is favoured.
namespace scree::air_solver {

// Works out the next flows from the present state.
void accelerate(Air& air, Tile tile);

struct Outcome {
    bool changed = false;
    bool changed_a_unit = false;
    bool may_go_on = false;
    int most_pressure = 0;
    int most_flow = 0;
};
// Makes the flows from accelerate() current, and moves air along them.
Outcome move_air(Air& air, Tile tile, bool open_edges);

}  // namespace scree::air_solver
