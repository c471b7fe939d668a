#pragma once

#include <array>

#include "bodies/pose.hpp"
#include "dice.hpp"

// These patterns are the same in every world.
namespace scree {

inline constexpr Dice pattern_dice(0, 0, Purpose::Pattern);

// Returns smooth noise from 0 to 1, with features a unit wide. It repeats every `period` units.
float value_noise(Vec at, Point period = {1 << 20, 1 << 20});

// Crazing is a pattern of plates with cracks between them (Worley noise). It repeats.
struct Crazing {
    static constexpr int side = 128;
    struct Spot {
        std::uint8_t edge;   // how far it is from a crack, in sixteenths of a cell
        std::uint8_t plate;  // a random number for its plate
    };

    [[nodiscard]] Spot at(Point cell) const {
        return spots[static_cast<std::size_t>(cell.y % side * side + cell.x % side)];
    }

    std::array<Spot, std::size_t{side} * side> spots;
};

const Crazing& crazing();

// Holds noise that is drawn out along one axis, for the tongues of flames. It repeats, and each row goes on
// past its end, so that a tile's row can be read from any place.
struct Streaks {
    static constexpr int side = 256;
    static constexpr int pitch = side + 64;

    [[nodiscard]] const std::uint8_t* row_from(Point cell) const {
        return &values[static_cast<std::size_t>((cell.y & (side - 1)) * pitch + (cell.x & (side - 1)))];
    }

    std::array<std::uint8_t, std::size_t{side} * pitch> values;
};

const Streaks& streaks(bool upright);

}  // namespace scree
