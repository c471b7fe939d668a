#pragma once

#include "rays.hpp"

namespace scree {

// Crushes and throws what the rays have reached, and scorches what lies just beyond.
void dig_crater(World& world, const Charge& charge, const BlastRays& rays, Dice dice);

// Returns a number from 0 to 1, from the byte of a roll with that index.
inline float share_from(std::uint64_t roll, unsigned byte) {
    return static_cast<float>(roll >> (8 * byte) & 255U) / 255;
}

}  // namespace scree
