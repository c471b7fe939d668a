#pragma once

#include <span>
#include <vector>

#include "liquid.hpp"

namespace scree {

// Levels the border between a pool and a lighter one that lies on it, by trading their cells. Comparing their
// weights cannot do this: between water and oil, one more line of oil hides seven lines of slope.
class Border {
public:
    void level(Liquid& liquid, Pools& pools, std::span<const Run> pool, const Dice& dice);

private:
    // A step is the end of a run that has the lighter pool beside it.
    struct Step {
        int lighter_pool;
        int depth;
        Point end;
        int side;
    };

    std::vector<Step> steps_;
};

}  // namespace scree
