#pragma once

#include "load_meter.hpp"
#include "scree/geometry.hpp"

namespace scree {

class Game;

// When frames are too slow, the budget first drops the light, and then offers to halve the world's
// resolution.
class FrameBudget {
public:
    explicit FrameBudget(Game& game) : game_(game) {}

    // `work_ms` is the time that one step and one drawing took.
    void watch(double work_ms, std::chrono::nanoseconds elapsed);

    // Returns whether the light is wanted, but is off so that the frames keep up.
    [[nodiscard]] bool has_dropped_light() const;
    // Light that is switched on again after it was dropped stays on, however slow the frames are.
    void set_light(bool on);

    // Another world may be far quicker than the last, so it starts with its light.
    void start_afresh() {
        meter_ = {};
        light_dropped_ = false;
    }

    [[nodiscard]] bool offers_halving() const { return offers_halving_; }
    void halve();
    void decline_halving();
    void withdraw_offer() { offers_halving_ = false; }

private:
    Game& game_;
    LoadMeter meter_;
    bool light_dropped_ = false;
    bool keeps_light_ = false;
    bool offers_halving_ = false;
    Size not_to_halve_;
};

}  // namespace scree
