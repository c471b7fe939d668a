#pragma once

#include "flow/moving_pools.hpp"
#include "pools.hpp"

namespace scree {

// Shares a liquid between the flow and the leveller. The leveller keeps films, thin pipes and the last cell
// or two of a level, and leaves alone what trapped air holds. In a spot, x is the place and y the line.
class FlowGate {
public:
    FlowGate(World& world, const MovingPools& moving, MaterialId liquid)
        : flow_(world.flow),
          frame_(world.frame()),
          moving_(moving),
          applies_(world.settings().flow && world.materials().flowing().contains(liquid)) {}

    // Returns the index of the moving pool at the spot, or 0.
    [[nodiscard]] int pool_at(Point spot) const {
        return applies_ ? moving_.near(frame_.cell(spot.x, spot.y)) : 0;
    }
    [[nodiscard]] bool is_trapped(Point spot) const {
        return applies_ && flow_.marks_at(frame_.cell(spot.x, spot.y)).has(FlowMarks::Trapped);
    }
    [[nodiscard]] bool are_in_one_pool(Point a, Point b) const {
        return pool_at(a) != 0 && pool_at(a) == pool_at(b);
    }
    // Returns whether all the runs lie in one moving pool.
    [[nodiscard]] bool has_all(std::span<const Run> runs) const {
        const Point first{runs.front().first, runs.front().line};
        return std::ranges::all_of(runs, [&](const Run& run) {
            return are_in_one_pool(first, {run.first, run.line}) &&
                   are_in_one_pool(first, {run.last - 1, run.line});
        });
    }
    // Asks the flow to take the pool at the spot. Returns false if it has just refused to.
    bool hand_over(Point spot) {
        if (!applies_) return false;
        const int block = flow_.block_at(frame_.cell(spot.x, spot.y));
        flow_.mark(block, FlowMarks::Urged);
        return !flow_.marks[block].has(FlowMarks::Refused);
    }

private:
    Flow& flow_;
    const Frame& frame_;
    const MovingPools& moving_;
    bool applies_;
};

}  // namespace scree
