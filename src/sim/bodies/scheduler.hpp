#pragma once

#include <array>
#include <vector>

#include "nearby_terrain.hpp"
#include "solver.hpp"
#include "threads/thread_pool.hpp"

namespace scree {

// Decides which bodies have a turn in a tick, and finds each one's forces and what it may touch. All have a
// turn unless that would be too much work. Then those that have waited longest go first, and the others stand
// still like terrain.
class BodyScheduler {
public:
    // Plans the tick, and takes the work of its turns out of `budget`.
    void plan(World& world, Ground& ground, ThreadPool& pool, WorkBudget& budget);

    // Returns one entry for each body, by index.
    [[nodiscard]] std::span<SolverBody> parts() { return parts_; }

private:
    SolverBody& part(int index) { return parts_[static_cast<std::size_t>(index)]; }
    void queue_up(const World& world, WorkBudget& guess);
    void feel(World& world, int index, ForceScratch& room);
    void find_pairs(const BodySet& body_set);
    bool pass_on_knocks(BodySet& body_set);
    void list_neighbours();
    bool admit(World& world, Ground& ground, int index, WorkBudget& budget);
    Work price_neighbours(const BodySet& body_set, int index);

    std::vector<SolverBody> parts_;
    std::vector<int> queue_;                  // bodies that may have a turn, most deserving first
    std::vector<std::pair<int, int>> pairs_;  // bodies whose ranges meet, or that are joined
    std::vector<bool> is_paid_for_;           // by body: whether its shapes have been paid for
    NearbyTerrain terrain_;
    std::array<ForceScratch, 16> rooms_;  // one for each share of the bodies
};

}  // namespace scree
