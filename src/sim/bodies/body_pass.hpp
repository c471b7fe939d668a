#pragma once

#include "collapse.hpp"
#include "rasteriser.hpp"
#include "scheduler.hpp"
#include "tick.hpp"

namespace scree {

// Moves the rigid bodies by one tick, as far as the work limits allow. Fluid forces are computed in parallel;
// the rest acts at any distance, and so runs on one thread. docs/bodies.md gives the rules.
class BodyPass {
public:
    explicit BodyPass(Size world) : ground_(world), collapse_(world), rasteriser_(world) {}

    void run(const Tick& tick);

private:
    void watch_sleepers(World& world);
    void place_bodies(World& world, MovingPools& pools, WorkBudget& budget);

    Ground ground_;
    Collapse collapse_;
    BodyScheduler turns_;
    BodyRasteriser rasteriser_;
    ForceScratch room_;
};

}  // namespace scree
