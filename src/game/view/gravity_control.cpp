#include "gravity_control.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

#include "limits.hpp"

namespace scree {

double angle_of(Gravity gravity) {
    return std::atan2(gravity.x, gravity.y);
}

double strength_of(Gravity gravity) {
    return std::hypot(gravity.x, gravity.y);
}

Gravity gravity_at(double angle, double strength) {
    const auto part = [&](double share) {
        return std::round(share * std::min(strength, limits::gravity) * 1000) / 1000 + 0.0;
    };
    return {part(std::sin(angle)), part(std::cos(angle))};
}

Gravity turned(Gravity gravity, int direction) {
    constexpr double mark = std::numbers::pi / 12;
    return gravity_at((std::round(angle_of(gravity) / mark) + direction) * mark,
                      std::round(strength_of(gravity) * 100) / 100);
}

Gravity strengthened(Gravity gravity, int direction) {
    constexpr std::array strengths{0.0, 0.1, 0.25, 0.5, 1.0, 1.5, 2.0, 3.0, 4.0};
    constexpr double rounding = 0.02;
    const double now = strength_of(gravity);
    const auto index = direction > 0
                           ? std::ranges::upper_bound(strengths, now + rounding) - strengths.begin()
                           : std::ranges::lower_bound(strengths, now - rounding) - strengths.begin() - 1;
    const auto chosen = static_cast<std::size_t>(std::clamp<std::ptrdiff_t>(index, 0, strengths.size() - 1));
    return gravity_at(angle_of(gravity), strengths[chosen]);
}

}  // namespace scree
