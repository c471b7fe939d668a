#pragma once

#include <span>

#include "scree/material.hpp"

namespace scree {

inline constexpr Colour opaque = 0xff000000;

// `part` of the way, 0 to 256, from one colour to the other.
constexpr Colour blend(Colour from, Colour to, unsigned part) {
    Colour result = 0;
    for (unsigned shift = 0; shift < 32; shift += 8) {
        result |= ((from >> shift & 255U) * (256 - part) + (to >> shift & 255U) * part) / 256 << shift;
    }
    return result;
}

// The colour `part` of the way, 0 to 255, along a ramp.
constexpr Colour along(std::span<const Colour> ramp, unsigned part) {
    const std::size_t position = (ramp.size() - 1) * part * 256 / 255;
    const std::size_t stop = position / 256;
    return stop + 1 < ramp.size() ? blend(ramp[stop], ramp[stop + 1], position % 256) : ramp.back();
}

// The one colour that stands for a material.
inline Colour flat_colour(const Material& material) {
    return material.colours[material.colours.size() / 2] | opaque;
}

}  // namespace scree
