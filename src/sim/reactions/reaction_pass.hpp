#pragma once

#include "marks.hpp"
#include "tick.hpp"

namespace scree {

// Lifetimes, fire, reactions, behaviours, and the rising of hot liquid.
class ReactionPass {
public:
    explicit ReactionPass(Size size) : marks_(size) {}

    void run(const Tick& tick);

private:
    Marks marks_;
};

}  // namespace scree
