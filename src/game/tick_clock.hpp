#pragma once

#include <algorithm>
#include <chrono>
#include <cstdint>

#include "scree/settings.hpp"

namespace scree {

// Turns the time between frames into whole ticks, at the same speed on any display.
class TickClock {
public:
    using Ticks = std::chrono::duration<std::int64_t, std::ratio<1, tick_rate>>;
    static constexpr std::chrono::milliseconds longest_stall{100};
    // More ticks would let a slow frame cause a slower one.
    static constexpr int most_ticks_a_frame = 2;

    // Returns the ticks to take now, at 2^doublings times the normal speed. Any backlog past them is dropped.
    int advance(std::chrono::nanoseconds elapsed, int doublings = 0) {
        const int times = 1 << std::max(doublings, 0);
        owed_ += std::min<std::chrono::nanoseconds>(elapsed, longest_stall) * times /
                 (1 << std::max(-doublings, 0));
        const auto due = std::chrono::floor<Ticks>(owed_);
        owed_ -= due;
        return static_cast<int>(std::min<std::int64_t>(due.count(), most_ticks_a_frame * times));
    }

    // Advances a timer, which must not lose a tick: what one frame cannot take is left for the next.
    int advance_keeping_backlog(std::chrono::nanoseconds elapsed) {
        constexpr Ticks most{600};
        owed_ += elapsed;
        const auto due = std::min(std::chrono::floor<Ticks>(owed_), most);
        owed_ -= due;
        return static_cast<int>(due.count());
    }

    // At any other speed than the normal one, frames come sixty times a second.
    [[nodiscard]] std::chrono::nanoseconds until_next_frame(int doublings) const {
        return std::chrono::ceil<std::chrono::nanoseconds>(Ticks{1} - owed_ * (doublings == 0 ? 1 : 0));
    }

private:
    std::common_type_t<Ticks, std::chrono::nanoseconds> owed_{};
};

}  // namespace scree
