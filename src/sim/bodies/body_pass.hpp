#pragma once

#include "collapse.hpp"
#include "placer.hpp"
#include "scheduler.hpp"
#include "tick.hpp"

namespace scree {

// Moves the rigid bodies by one tick, as far as the work limits allow. docs/bodies.md gives the rules.
class BodyPass {
public:
    explicit BodyPass(Size world) : ground_(world), collapse_(world) {}

    void run(const Tick& tick);

private:
    static void watch_sleepers(World& world, ThreadPool& pool);
    void place_bodies(const Tick& tick, Work budget);

    Ground ground_;
    Collapse collapse_;
    BodyScheduler turns_;
    BodyPlacer placer_;
};

}  // namespace scree
