#include "engine.hpp"

#include <fmt/core.h>

#include "limits.hpp"
#include "motion/neck.hpp"
#include "scree/error.hpp"

namespace scree {

void Engine::tune(const Tuning& tuning) {
    if (tuning.threads < 1 || tuning.threads > limits::threads) {
        throw Error(fmt::format("the number of threads is 1 to {}", limits::threads));
    }
    if (tuning.threads != tuning_.threads) pool_ = std::make_unique<ThreadPool>(tuning.threads);
    tuning_ = tuning;
}

void Engine::step(World& world) {
    if (world.counters.tick >= limits::counter) throw Error("the world has reached its last tick");
    world.activity.begin_tick(tuning_.sleep);
    motion_.run(world, tuning_.kernel, *pool_);
    pressure_.run(world, tuning_.kernel, *pool_);
    run_neck(world);
    heat_.run(world, *pool_);
    reactions_.run(world, *pool_);
    world.activity.catch_up();
    ++world.counters.tick;
}

}  // namespace scree
