#pragma once

#include "rays.hpp"

namespace scree {

// Fills the space round a charge with flame and smoke, scatters cinders, and starts the shock wave. The
// crater must have been dug.
void light_fireball(World& world, const Charge& charge, const BlastRays& rays, Dice dice);

}  // namespace scree
