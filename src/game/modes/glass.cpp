#include "glass.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

#include "hourglass.hpp"
#include "motion/neck.hpp"
#include "view/gravity_control.hpp"
#include "world.hpp"

namespace scree {
namespace {

constexpr double half_turn = std::numbers::pi;

}  // namespace

void Glass::flip() {
    grip_.reset();
    target_ = (std::floor(target_ / half_turn + 0.25) + 1) * half_turn;
}

void Glass::turn_to(double angle) {
    target_ = angle_ + std::remainder(angle - angle_, 2 * half_turn);
}

void Glass::drag(double bearing) {
    if (grip_) turn_to(bearing + *grip_);
}

void Glass::let_go() {
    constexpr double rights_itself = 0.2;  // radians
    const double upright = std::round(target_ / half_turn) * half_turn;
    if (std::exchange(grip_, std::nullopt) && std::abs(target_ - upright) < rights_itself) target_ = upright;
}

Gravity Glass::turn() {
    constexpr double slowest = 0.01;  // radians a tick
    const double fastest = grip_ ? 0.5 : 0.11;
    const double left = target_ - angle_;
    const double step = std::clamp(std::abs(left) * (grip_ ? 0.6 : 0.25), slowest, fastest);
    angle_ = std::abs(left) <= step ? target_ : angle_ + std::copysign(step, left);
    return gravity_at(angle_, 1);
}

void Glass::watch(const World& world) {
    const bool empty = hourglass::grains_in_top_bulb(world) == 0;
    // Turning a full bulb downward is not running out.
    if (empty && !run_out_ && neck_flows(world.settings().gravity)) alarm_ = true;
    run_out_ = empty;
}

bool Glass::take_alarm() {
    return std::exchange(alarm_, false);
}

}  // namespace scree
