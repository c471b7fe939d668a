#pragma once

#include "scree/settings.hpp"
#include "threads/thread_pool.hpp"
#include "world.hpp"

namespace scree {

class MovingPools;

// Holds what a pass is given. Neither the tuning nor the threads may change a result.
struct Tick {
    World& world;
    const Tuning& tuning;
    ThreadPool& pool;
    MovingPools& moving_pools;  // The flow pass fills this in.
};

}  // namespace scree
