#pragma once

#include <algorithm>
#include <cstdint>

// A shade takes the top five bits of its byte. The other three are marks, which travel with the cell.
namespace scree::shade_bits {

// Two bits say how far fire or a blast has blackened the cell.
inline constexpr std::uint8_t soot = 3;
// A solid with this bit falls unless something holds it.
inline constexpr std::uint8_t loosened = 4;
// In a gas, the same bit marks a spark that its flame has let go.
inline constexpr std::uint8_t ember = 4;
// The lightest shade with the most soot is no shade at all, but marks a climber that has stopped growing.
inline constexpr std::uint8_t grown = 255 - loosened;

constexpr bool is_grown(std::uint8_t shade) {
    return (shade & grown) == grown;
}

constexpr int soot_of(std::uint8_t shade) {
    return is_grown(shade) ? 0 : shade & soot;
}

// Returns the shade with at least that much soot.
constexpr std::uint8_t sooted(std::uint8_t shade, int level) {
    constexpr int one_shade = 8;
    const auto darker =
        static_cast<std::uint8_t>((shade & ~soot) | std::clamp<int>(level, soot_of(shade), soot));
    return static_cast<std::uint8_t>(is_grown(darker) ? darker - one_shade : darker);
}

}  // namespace scree::shade_bits
