#pragma once

#include "collapse.hpp"
#include "placer.hpp"
#include "tick.hpp"
#include "turns.hpp"

namespace scree {

// Moves the rigid bodies by one tick, as far as its limits of work allow. Threads share the feeling of
// forces; the rest acts at any distance, and takes one. docs/bodies.md gives the rules.
class BodyPass {
public:
    explicit BodyPass(Size world) : ground_(world), collapse_(world), placer_(world) {}

    void run(const Tick& tick);

private:
    void watch_sleepers(World& world);
    void place_bodies(World& world, Allowance& allowance);

    Ground ground_;
    Collapse collapse_;
    Turns turns_;
    Placer placer_;
    FeelingRoom room_;
};

}  // namespace scree
