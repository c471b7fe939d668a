#pragma once

#include <algorithm>
#include <cstdint>

#include "scree/geometry.hpp"

// Work limits what bodies may do in a tick. It is counted from the world's state alone, never from a clock or
// from what happens to be cached, so the same bodies wait on every machine and after every load.
namespace scree {

// The prices are set so that a unit takes about a nanosecond on a 2 GHz core.
using Work = std::int64_t;

// These are a tick's limits in a world of up to 640×360 cells. A larger world gets more, by its area.
namespace work_limits {
inline constexpr Work turns = 7'000'000;     // finding forces, solving, and one step of each body's cells
inline constexpr Work impacts = 1'500'000;   // finding the moments at which fast bodies strike
inline constexpr Work placing = 1'500'000;   // further steps of cells, and searches for room
inline constexpr Work collapse = 2'000'000;  // loosening terrain, which comes out of `turns`
inline constexpr Work watching = 1'000'000;  // checking the surroundings of sleeping bodies
}  // namespace work_limits

inline Work scaled_to(Size world, Work work) {
    constexpr std::int64_t usual_area = Size{640, 360}.area();
    return work * std::max(world.area(), usual_area) / usual_area;
}

class WorkBudget {
public:
    explicit WorkBudget(Work work) : left_(work) {}

    [[nodiscard]] Work left() const { return std::max<Work>(left_, 0); }
    void spend(Work work) { left_ -= work; }
    // Spends `work` only if that much is left, and returns whether it did.
    bool try_spend(Work work) {
        if (work > left_) return false;
        left_ -= work;
        return true;
    }

private:
    Work left_;
};

}  // namespace scree
