#pragma once

#include <span>

#include "scree/material.hpp"

namespace scree {

inline constexpr Colour opaque = 0xff000000;

// Returns the colour `part` of the way, from 0 to 256, from one colour to the other.
constexpr Colour blend(Colour from, Colour to, unsigned part) {
    // Two channels are blended at once. Taking every other one leaves each room for its product.
    constexpr Colour even = 0x00ff00ff;
    const Colour low = (from & even) * (256 - part) + (to & even) * part;
    const Colour high = (from >> 8U & even) * (256 - part) + (to >> 8U & even) * part;
    return (low >> 8U & even) | (high & ~even);
}

// Returns the colour `part` of the way, from 0 to 255, along a ramp.
constexpr Colour along(std::span<const Colour> ramp, unsigned part) {
    const std::size_t position = (ramp.size() - 1) * part * 256 / 255;
    const std::size_t stop = position / 256;
    return stop + 1 < ramp.size() ? blend(ramp[stop], ramp[stop + 1], position % 256) : ramp.back();
}

// Returns the one colour that stands for a material.
inline Colour flat_colour(const Material& material) {
    return material.colours[material.colours.size() / 2] | opaque;
}

}  // namespace scree
