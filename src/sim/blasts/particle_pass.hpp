#pragma once

#include "tick.hpp"

namespace scree {

// Flies the particles, and puts each back into the grid where it strikes something.
class ParticlePass {
public:
    static void run(const Tick& tick);
};

}  // namespace scree
