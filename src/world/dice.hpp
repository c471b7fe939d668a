#pragma once

#include <cstdint>

#include "scree/geometry.hpp"

namespace scree {

// The numbers enter every roll: changing one changes the engine version.
enum class Purpose : std::uint8_t {
    Motion = 1,
    Paint = 2,
    Pattern = 3,
    Liquids = 4,
    Neck = 5,
    Reaction = 6,
    Heat = 7,
    Wind = 8,
    Breaking = 9,
    Machine = 10,
    Bodies = 11,
    Rules = 12,
    Flow = 13,
    Soaking = 14,
    Blast = 15,
    Particles = 16,
    Eruptions = 17,
    Actors = 18,
    Planets = 19,
    Script = 20,
    Noise = 21,
};

// Dice are a counter-based generator: a roll is a pure function of seed, tick, purpose and place, so threads
// share no state.
class Dice {
public:
    constexpr Dice(std::uint64_t seed, std::uint64_t tick, Purpose purpose)
        : key_(mix(mix(mix(seed + odd) + tick) + static_cast<std::uint64_t>(purpose))) {}

    // Returns dice that are independent of these and of every other turn.
    [[nodiscard]] constexpr Dice turn(std::uint64_t number) const {
        Dice next = *this;
        next.key_ = mix(key_ + (number + 1) * odd);
        return next;
    }

    // Returns 64 independent bits.
    [[nodiscard]] constexpr std::uint64_t roll(Point at) const {
        return mix(key_ ^ (std::uint64_t{static_cast<std::uint32_t>(at.y)} << 32U |
                           static_cast<std::uint32_t>(at.x)));
    }

private:
    static constexpr std::uint64_t odd = 0x9e3779b97f4a7c15;  // 2^64 over the golden ratio

    // The constants are those of the SplitMix64 finaliser.
    static constexpr std::uint64_t mix(std::uint64_t bits) {
        bits = (bits ^ bits >> 30U) * 0xbf58476d1ce4e5b9;
        bits = (bits ^ bits >> 27U) * 0x94d049bb133111eb;
        return bits ^ bits >> 31U;
    }

    std::uint64_t key_;
};

}  // namespace scree
