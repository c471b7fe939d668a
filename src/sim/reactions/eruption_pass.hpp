#pragma once

#include "tick.hpp"

namespace scree {

// Lets this tick's reactions swell, throw cells and hatch actors, which reaches too far to be done in
// parallel.
class EruptionPass {
public:
    static void run(const Tick& tick);
};

}  // namespace scree
