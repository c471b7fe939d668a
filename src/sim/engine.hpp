#pragma once

#include <memory>
#include <optional>

#include "air/air_pass.hpp"
#include "bodies/body_pass.hpp"
#include "circuits/circuit_pass.hpp"
#include "heat/heat_pass.hpp"
#include "motion/motion_pass.hpp"
#include "pressure/pressure_pass.hpp"
#include "reactions/reaction_pass.hpp"
#include "rules/rule_pass.hpp"
#include "scree/settings.hpp"
#include "thread_pool.hpp"
#include "world.hpp"

namespace scree {

// Steps worlds. It holds threads and scratch memory, and nothing that decides a result.
class Engine {
public:
    void tune(const Tuning& tuning);
    void step(World& world);
    // Idle between ticks.
    [[nodiscard]] ThreadPool& threads() { return *pool_; }

private:
    struct Passes {
        explicit Passes(Size world)
            : size(world),
              air(world),
              bodies(world),
              motion(world),
              reactions(world),
              rules(world),
              circuits(world) {}

        Size size;
        AirPass air;
        BodyPass bodies;
        MotionPass motion;
        PressurePass pressure;
        HeatPass heat;
        ReactionPass reactions;
        RulePass rules;
        CircuitPass circuits;
    };

    Tuning tuning_;
    std::unique_ptr<ThreadPool> pool_ = std::make_unique<ThreadPool>(1);
    std::optional<Passes> passes_;
};

}  // namespace scree
