#pragma once

#include <optional>

#include "scree/sandbox.hpp"

namespace scree {

// Knows how the hourglass is turned, and whether it has run out.
class Glass {
public:
    explicit Glass(int seconds) : seconds_(seconds) {}

    [[nodiscard]] int seconds() const { return seconds_; }
    // The angle is clockwise, in radians.
    [[nodiscard]] double angle() const { return angle_; }
    [[nodiscard]] bool is_turning() const { return angle_ != target_ || grip_; }

    // Turns the glass to its other end, or from its side to the next end.
    void flip();
    void turn_to(double angle);
    // `bearing` is the pointer's angle about the glass.
    void grab(double bearing) { grip_ = angle_ - bearing; }
    void drag(double bearing);
    // A glass that is let go near upright rights itself.
    void let_go();

    // Turns the glass on by a tick, and gives the gravity within it.
    Gravity turn();
    // Call after each step.
    void watch(const World& world);
    [[nodiscard]] bool has_run_out() const { return run_out_; }
    // Returns true once each time that the sand runs out.
    bool take_alarm();

private:
    int seconds_;
    double angle_ = 0;
    double target_ = 0;
    std::optional<double> grip_;
    bool run_out_ = false;
    bool alarm_ = false;
};

}  // namespace scree
