#pragma once

#include <chrono>

namespace scree {

// Watches what a frame costs, and says when that has stayed too high or is low again.
class LoadMeter {
public:
    enum class Verdict : std::uint8_t { Fine, TooSlow, RoomToSpare };

    static constexpr double slow_ms = 12;
    // The gap to `slow_ms` is hysteresis: bringing the light back must not make frames too slow again.
    static constexpr double quick_ms = 4;
    static constexpr std::chrono::seconds patience{2};
    static constexpr std::chrono::seconds caution{10};

    // `work_ms` is the time of one step and one drawing. A verdict starts the watch afresh.
    Verdict watch(double work_ms, std::chrono::nanoseconds elapsed) {
        // A longer frame is a stall.
        constexpr std::chrono::nanoseconds longest_frame = std::chrono::milliseconds(250);
        constexpr std::chrono::nanoseconds none{};
        elapsed = std::min(elapsed, longest_frame);
        average_ms_ += (std::min(work_ms, 4 * slow_ms) - average_ms_) / 16;
        slow_for_ = average_ms_ > slow_ms ? slow_for_ + elapsed : none;
        quick_for_ = average_ms_ < quick_ms ? quick_for_ + elapsed : none;
        const Verdict verdict = slow_for_ >= patience   ? Verdict::TooSlow
                                : quick_for_ >= caution ? Verdict::RoomToSpare
                                                        : Verdict::Fine;
        if (verdict != Verdict::Fine) slow_for_ = quick_for_ = none;
        return verdict;
    }

private:
    double average_ms_ = 0;
    std::chrono::nanoseconds slow_for_{};
    std::chrono::nanoseconds quick_for_{};
};

}  // namespace scree
