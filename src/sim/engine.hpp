#pragma once

#include <memory>
#include <optional>

#include "heat/heat_pass.hpp"
#include "motion/motion_pass.hpp"
#include "pressure/pressure_pass.hpp"
#include "reactions/reaction_pass.hpp"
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
        explicit Passes(Size world) : size(world), motion(world), reactions(world) {}

        Size size;
        MotionPass motion;
        PressurePass pressure;
        HeatPass heat;
        ReactionPass reactions;
    };

    Tuning tuning_;
    std::unique_ptr<ThreadPool> pool_ = std::make_unique<ThreadPool>(1);
    std::optional<Passes> passes_;
};

}  // namespace scree
