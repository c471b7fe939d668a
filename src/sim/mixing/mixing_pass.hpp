#pragma once

#include "tick.hpp"

namespace scree {

// Lets liquids soak into what they touch, dissolve in water and share their colours. All of it belongs to the
// `flow` setting. docs/water.md gives the rules.
class MixingPass {
public:
    static void run(const Tick& tick);
};

void soak(World& world, ThreadPool& pool);
void blend_liquids(World& world, ThreadPool& pool);

}  // namespace scree
