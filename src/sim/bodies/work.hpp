#pragma once

#include <algorithm>
#include <cstdint>

#include "scree/geometry.hpp"

// The limits on what bodies may do in a tick. Work is counted from the world's state alone, never from a
// clock or from what happens to be cached, so the same bodies wait on every machine and after every load.
namespace scree {

// The prices are set so that a unit takes about a nanosecond on a 2 GHz core.
using Work = std::int64_t;

// What a tick allows in a world of up to 640×360 cells. A larger world is allowed more, by its area.
namespace work_limits {
inline constexpr Work turns = 7'000'000;     // feeling forces, solving, and one step of each body's cells
inline constexpr Work impacts = 1'500'000;   // finding the moments at which fast bodies strike
inline constexpr Work placing = 1'500'000;   // further steps of cells, and searches for room
inline constexpr Work collapse = 2'000'000;  // loosening terrain, which comes out of `turns`
inline constexpr Work watching = 1'000'000;  // looking at what lies about the bodies that sleep
}  // namespace work_limits

inline Work scaled_to(Size world, Work work) {
    constexpr std::int64_t usual_area = Size{640, 360}.area();
    return work * std::max(world.area(), usual_area) / usual_area;
}

class Allowance {
public:
    explicit Allowance(Work work) : left_(work) {}

    [[nodiscard]] Work left() const { return std::max<Work>(left_, 0); }
    void spend(Work work) { left_ -= work; }
    // Spends it only if there is that much left.
    bool try_spend(Work work) {
        if (work > left_) return false;
        left_ -= work;
        return true;
    }

private:
    Work left_;
};

}  // namespace scree
