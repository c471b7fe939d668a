#pragma once

#include "grid/marks.hpp"
#include "tick.hpp"

namespace scree {

// Runs lifetimes, fire, reactions, behaviours, and the rising of hot liquid.
class ReactionPass {
public:
    explicit ReactionPass(Size size) : marks_(size) {}

    void run(const Tick& tick);

private:
    Marks marks_;
};

}  // namespace scree
