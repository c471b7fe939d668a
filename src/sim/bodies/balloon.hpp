#pragma once

#include "fluid_forces.hpp"

namespace scree {

// Adds the lift of the light or hot gas that the body holds under it, and the air's drag on so large a thing.
void add_lift(const World& world, const Body& body, Vec gravity, Patch& patch, Forces& forces);

}  // namespace scree
