#include "engine.hpp"

#include <fmt/core.h>

#include "air/access.hpp"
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
    if (!passes_ || passes_->size != world.size()) passes_.emplace(world.size());
    world.activity.begin_tick(tuning_.sleep);
    auto last = std::chrono::steady_clock::now();
    const auto ended = [&](Pass pass) {
        const auto now = std::chrono::steady_clock::now();
        times_[static_cast<std::size_t>(pass)] += now - std::exchange(last, now);
    };
    passes_->air.run(world, tuning_.sleep, *pool_);
    ended(Pass::Air);
    passes_->bodies.run(world, *pool_);
    ended(Pass::Bodies);
    passes_->motion.run(world, tuning_.kernel, *pool_);
    ended(Pass::Motion);
    passes_->pressure.run(world, tuning_.kernel, *pool_);
    run_neck(world);
    ended(Pass::Liquids);
    passes_->heat.run(world, *pool_);
    ended(Pass::Heat);
    passes_->reactions.run(world, *pool_);
    ended(Pass::Reactions);
    passes_->rules.run(world, *pool_);
    ended(Pass::Rules);
    passes_->circuits.run(world);
    ended(Pass::Circuits);
    absorb_puffs(world);
    ended(Pass::Air);
    world.activity.catch_up();
    world.activity.note_work(world.activity.busy());
    ++world.counters.tick;
}

}  // namespace scree
