#pragma once

#include "displacer.hpp"
#include "flow/moving_pools.hpp"

// In a moving pool the flow has already made way for a body. What the body covers goes to the pool's store,
// and what it leaves bare is filled from there.
namespace scree {

// A fast body leaves some of the surface for the displacer to throw up.
void store_covered(World& world, MovingPools& pools, const Displacer::Move& move,
                   std::vector<StoredLiquid>& store);
// An empty cell fills if more of its neighbours are pooled than open, so a cavity stays one.
void fill_wake(World& world, MovingPools& pools, const Displacer::Move& move,
               std::vector<StoredLiquid>& store);

}  // namespace scree
