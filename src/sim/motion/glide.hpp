#pragma once

#include <algorithm>
#include <array>

#include "motion_context.hpp"

// Both kernels work out flight through empty space from the speed alone.
namespace scree {

// Returns the speed after a tick of gravity. A downward speed of 0 means that a cell was resting on
// something, so flight skips that value.
inline Point speed_in_flight(const Pull& pull, Point speed) {
    speed.y = std::min(speed.y + pull.gain, top_speed);
    if (speed.y == 0) speed.y = 1;
    if (speed.x * sign_of(pull.gain_across) < pull.top_speed_across) speed.x += pull.gain_across;
    return {std::clamp(speed.x, -top_speed, top_speed), std::max(speed.y, -top_speed)};
}

// A glide is a staircase of single steps that starts downward, and so never crosses the line that it leaves.
class Glide {
public:
    Glide(const MotionContext& context, Point speed)
        : cells_{context.cells_at(std::abs(speed.x)), speed.y > 0 ? context.cells_at(speed.y) : 0},
          side_(sign_of(speed.x)),
          across_(side_ * context.across),
          down_(context.down),
          turns_(staircases[static_cast<std::size_t>(cells_.y)][static_cast<std::size_t>(cells_.x)]) {}

    [[nodiscard]] bool exists() const { return cells_.y > 0; }
    [[nodiscard]] Point step() const { return {cells_.x * side_, cells_.y}; }
    [[nodiscard]] int length() const { return cells_.x + cells_.y; }
    // Returns the offset in bytes from the previous cell of the path.
    [[nodiscard]] std::ptrdiff_t stride(int index) const {
        return (turns_ >> index & 1U) != 0 ? across_ : down_;
    }

private:
    // The table is indexed by cells down, then across. An entry has a bit for each step, set if it goes
    // across.
    static constexpr auto staircases = [] {
        std::array<std::array<std::uint16_t, longest_move + 1>, longest_move + 1> all{};
        for (unsigned down = 1; down <= longest_move; ++down) {
            for (unsigned across = 0; across <= longest_move; ++across) {
                for (unsigned gone = 0; gone < across; ++gone) {
                    const unsigned lines_first = 1 + (2 * gone + 1) * (down - 1) / (2 * across);
                    all[down][across] |= static_cast<std::uint16_t>(1U << (lines_first + gone));
                }
            }
        }
        return all;
    }();

    Point cells_;
    int side_;
    std::ptrdiff_t across_;
    std::ptrdiff_t down_;
    unsigned turns_;
};

}  // namespace scree
