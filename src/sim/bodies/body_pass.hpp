#pragma once

#include <vector>

#include "collapse.hpp"
#include "placer.hpp"
#include "solver.hpp"

namespace scree {

// Moves the rigid bodies by one tick, on one thread. docs/bodies.md gives the rules.
class BodyPass {
public:
    explicit BodyPass(Size world) : ground_(world), collapse_(world), placer_(world) {}

    void run(World& world);

private:
    void watch_sleepers(World& world);
    void plan_parts(World& world);
    void find_company(World& world);
    void place_bodies(World& world);

    Ground ground_;
    Collapse collapse_;
    Placer placer_;
    FeelingRoom room_;
    std::vector<Part> parts_;
};

}  // namespace scree
