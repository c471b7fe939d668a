#pragma once

#include <vector>

#include "collapse.hpp"
#include "placer.hpp"
#include "solver.hpp"
#include "thread_pool.hpp"

namespace scree {

// Moves the rigid bodies by one tick. Threads share the feeling of forces; the rest acts at any distance, and
// takes one. docs/bodies.md gives the rules.
class BodyPass {
public:
    explicit BodyPass(Size world) : ground_(world), collapse_(world), placer_(world) {}

    void run(World& world, ThreadPool& pool);

private:
    void watch_sleepers(World& world);
    void plan_parts(World& world, ThreadPool& pool);
    void find_company(World& world);
    void place_bodies(World& world);

    Ground ground_;
    Collapse collapse_;
    Placer placer_;
    std::array<FeelingRoom, 16> rooms_;  // one for each share of the bodies
    std::vector<Part> parts_;
};

}  // namespace scree
