#include "noise.hpp"

#include <algorithm>

namespace scree {
namespace {

Crazing make_crazing() {
    constexpr Point plates{11, 16};
    constexpr Vec plate{float{Crazing::side} / plates.x, float{Crazing::side} / plates.y};
    Crazing made{};
    for (int index = 0; Crazing::Spot & spot : made.spots) {
        const Vec at = Vec::of({index % Crazing::side, index / Crazing::side});
        std::array<float, 2> nearest{1e9F, 1e9F};
        for (int step = 0; step < 9; ++step) {
            const Point square{static_cast<int>(at.x / plate.x) + step % 3 - 1,
                               static_cast<int>(at.y / plate.y) + step / 3 - 1};
            const std::uint64_t roll =
                pattern_dice.roll({(square.x + plates.x) % plates.x, (square.y + plates.y) % plates.y});
            const Vec seed =
                Vec::of(square) +
                Vec{static_cast<float>(roll & 255U), static_cast<float>(roll >> 8U & 255U)} * (1.F / 256);
            const float distance = (Vec{seed.x * plate.x, seed.y * plate.y} - at).length();
            if (distance < nearest[0]) spot.plate = static_cast<std::uint8_t>(roll >> 16U);
            nearest = {std::min(nearest[0], distance), std::clamp(distance, nearest[0], nearest[1])};
        }
        spot.edge = static_cast<std::uint8_t>(std::min(16 * (nearest[1] - nearest[0]), 255.F));
        ++index;
    }
    return made;
}

Streaks make_streaks(bool upright) {
    Streaks made{};
    for (int index = 0; std::uint8_t & value : made.values) {
        const Point cell{index % Streaks::pitch, index / Streaks::pitch};
        const Vec at = Vec::of(upright ? cell : Point{cell.y, cell.x});
        const float sway = 6 * value_noise({at.x / 16, at.y / 8}, {16, 32});
        const float noise = 0.65F * value_noise({(at.x + sway) / 4, at.y / 16}, {64, 16}) +
                            0.35F * value_noise({(at.x + sway) / 2, at.y / 4}, {128, 64});
        value = static_cast<std::uint8_t>(255 * std::clamp(1.7F * noise - 0.3F, 0.06F, 1.F));
        ++index;
    }
    return made;
}

}  // namespace

float value_noise(Vec at, Point period) {
    const Point corner{static_cast<int>(at.x), static_cast<int>(at.y)};
    const auto value = [&](int right, int down) {
        return static_cast<float>(
                   pattern_dice.roll({(corner.x + right) % period.x, (corner.y + down) % period.y}) & 255U) /
               255;
    };
    const auto eased = [](float share) { return share * share * (3 - 2 * share); };
    const Vec within = at - Vec::of(corner);
    const auto across = [&](int down) {
        return value(0, down) + (value(1, down) - value(0, down)) * eased(within.x);
    };
    return across(0) + (across(1) - across(0)) * eased(within.y);
}

const Crazing& crazing() {
    static const Crazing made = make_crazing();
    return made;
}

const Streaks& streaks(bool upright) {
    if (upright) {
        static const Streaks standing = make_streaks(true);
        return standing;
    }
    static const Streaks lying = make_streaks(false);
    return lying;
}

}  // namespace scree
