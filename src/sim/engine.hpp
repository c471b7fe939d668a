#pragma once

#include <memory>

#include "heat/heat_pass.hpp"
#include "motion/motion_pass.hpp"
#include "pressure/pressure_pass.hpp"
#include "reactions/reaction_pass.hpp"
#include "scree/settings.hpp"
#include "thread_pool.hpp"
#include "world.hpp"

namespace scree {

// Steps worlds of one size. It holds threads and scratch memory, and nothing that decides a result.
class Engine {
public:
    explicit Engine(Size size) : motion_(size), reactions_(size) {}

    void tune(const Tuning& tuning);
    void step(World& world);

private:
    Tuning tuning_;
    std::unique_ptr<ThreadPool> pool_ = std::make_unique<ThreadPool>(1);
    MotionPass motion_;
    PressurePass pressure_;
    HeatPass heat_;
    ReactionPass reactions_;
};

}  // namespace scree
