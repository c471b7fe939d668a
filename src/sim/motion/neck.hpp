#pragma once

#include "world.hpp"

namespace scree {

// Returns whether gravity is steep enough for grains to pass the neck.
bool neck_flows(Gravity gravity);

// Lets the grains that are due through the world's middle row, wherever one lies against it with room beyond.
void run_neck(World& world);

}  // namespace scree
