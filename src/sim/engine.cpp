#include "engine.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "actors/actor_pass.hpp"
#include "air/air_access.hpp"
#include "air/air_pass.hpp"
#include "blasts/blast_pass.hpp"
#include "blasts/particle_pass.hpp"
#include "bodies/body_pass.hpp"
#include "circuits/circuit_pass.hpp"
#include "debris/debris_pass.hpp"
#include "flow/flow_pass.hpp"
#include "flow/moving_pools.hpp"
#include "heat/heat_pass.hpp"
#include "limits.hpp"
#include "liquids/liquid_pass.hpp"
#include "mixing/mixing_pass.hpp"
#include "motion/motion_pass.hpp"
#include "planets/planet_pass.hpp"
#include "reactions/eruption_pass.hpp"
#include "reactions/reaction_pass.hpp"
#include "rules/rule_pass.hpp"
#include "scree/error.hpp"
#include "table_fitting.hpp"

namespace scree {
namespace {

struct PassKind {
    std::string_view name;
    std::function<void(const Tick&)> (*make)(Size world);
};

// A pass is a class with `run(const Tick&)`. Its constructor gets the world's size if it takes one.
template <class Pass>
std::function<void(const Tick&)> make_pass(Size world) {
    std::shared_ptr<Pass> pass;
    if constexpr (std::is_constructible_v<Pass, Size>) {
        pass = std::make_shared<Pass>(world);
    } else {
        pass = std::make_shared<Pass>();
    }
    return [pass](const Tick& tick) { pass->run(tick); };
}

// The air goes first, so that all the others feel one pressure.
constexpr auto pass_list = std::to_array<PassKind>({
    {"air", make_pass<AirPass>},
    {"planets", make_pass<PlanetPass>},
    {"flow", make_pass<FlowPass>},
    {"bodies", make_pass<BodyPass>},
    {"particles", make_pass<ParticlePass>},
    {"motion", make_pass<MotionPass>},
    {"liquids", make_pass<LiquidPass>},
    {"mixing", make_pass<MixingPass>},
    {"heat", make_pass<HeatPass>},
    {"reactions", make_pass<ReactionPass>},
    {"eruptions", make_pass<EruptionPass>},
    {"blasts", make_pass<BlastPass>},
    {"rules", make_pass<RulePass>},
    {"circuits", make_pass<CircuitPass>},
    {"actors", make_pass<ActorPass>},
    {"debris", make_pass<DebrisPass>},
});

}  // namespace

std::vector<std::string_view> Engine::pass_names() {
    std::vector<std::string_view> names(pass_list.size());
    std::ranges::transform(pass_list, names.begin(), &PassKind::name);
    return names;
}

void Engine::tune(const Tuning& tuning) {
    if (tuning.threads < 1 || tuning.threads > limits::threads) {
        throw Error(fmt::format("the number of threads is 1 to {}", limits::threads));
    }
    if (tuning.threads != tuning_.threads) pool_ = std::make_unique<ThreadPool>(tuning.threads);
    tuning_ = tuning;
}

void Engine::begin_tick(World& world) {
    if (world.counters.tick >= limits::counter) throw Error("the world has reached its last tick");
    if (passes_.empty() || size_ != world.size()) {
        size_ = world.size();
        passes_.clear();
        moving_pools_ = std::make_shared<MovingPools>();
        for (const PassKind& kind : pass_list) passes_.push_back(kind.make(size_));
    }
    fit_table(world);
    world.activity.begin_tick(tuning_.sleep);
    world.events.clear();
    next_pass_ = 0;
}

template <class Work>
void Engine::time(PassTime& sum, Work work) {
    pool_->take_shared_time();  // Drawing uses the threads too.
    const auto start = std::chrono::steady_clock::now();
    work();
    const auto whole = std::chrono::steady_clock::now() - start;
    sum.whole += whole;
    sum.serial += whole - pool_->take_shared_time();
}

bool Engine::run_pass(World& world) {
    time(times_[next_pass_], [&] { passes_[next_pass_]({world, tuning_, *pool_, *moving_pools_}); });
    return ++next_pass_ < passes_.size();
}

void Engine::end_tick(World& world) {
    time(times_.front(), [&] { absorb_puffs(world); });  // This counts as the air pass.
    collect_shortages(world);
    world.activity.catch_up();
    world.activity.note_work(world.activity.busy());
    ++world.counters.tick;
}

}  // namespace scree
