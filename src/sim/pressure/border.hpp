#pragma once

#include <span>
#include <vector>

#include "liquid.hpp"

namespace scree {

// Levels the border between a pool and a lighter one that lies on it, by trading their cells. Weighing the
// two cannot: between water and oil, one line more of oil hides seven lines of slope.
class Border {
public:
    void level(Liquid& liquid, Pools& pools, std::span<const Run> pool, const Dice& dice);

private:
    // The end of a run, with the lighter pool beside it.
    struct Step {
        int lighter_pool;
        int depth;
        Point end;
        int side;
    };

    std::vector<Step> steps_;
};

}  // namespace scree
