#pragma once

#include <array>
#include <vector>

#include "nearby_terrain.hpp"
#include "solver.hpp"
#include "thread_pool.hpp"

namespace scree {

// Decides which bodies have a turn in a tick, and finds what each feels and may touch. They all do, unless
// that would be too much work. Then those that have waited longest go first, and the others stand as terrain
// does.
class Turns {
public:
    // It spends the work that the turns will take.
    void plan(World& world, Ground& ground, ThreadPool& pool, Allowance& allowance);

    // One for each body.
    [[nodiscard]] std::span<Part> parts() { return parts_; }

private:
    Part& part(int index) { return parts_[static_cast<std::size_t>(index)]; }
    void queue_up(const World& world, Allowance& guess);
    void feel(World& world, int index, FeelingRoom& room);
    void find_pairs(const Rig& rig);
    bool pass_on_knocks(Rig& rig);
    void list_neighbours();
    bool admit(World& world, Ground& ground, int index, Allowance& allowance);
    Work price_neighbours(const Rig& rig, int index);

    std::vector<Part> parts_;
    std::vector<int> queue_;                  // those that may have a turn, the most deserving first
    std::vector<std::pair<int, int>> pairs_;  // whose ranges meet, or that are joined
    std::vector<bool> is_paid_for_;           // its shapes are, as a neighbour's or its own
    NearbyTerrain terrain_;
    std::array<FeelingRoom, 16> rooms_;  // one for each share of the bodies
};

}  // namespace scree
