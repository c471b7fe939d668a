#pragma once

#include <cmath>
#include <cstdint>

#include "scree/material.hpp"

// A part is a cell with settings of its own, which it keeps in its planes.
namespace scree {

inline bool pours(const Material& material) {
    return material.behaviour == Behaviour::Spout || material.behaviour == Behaviour::Clone;
}

inline bool has_rate(const Material& material) {
    const bool plumbing =
        pours(material) || material.behaviour == Behaviour::Drain || material.behaviour == Behaviour::Filter;
    return plumbing && material.lifetime == 0;  // an age would need the same plane
}

// In the life plane, 0 is the material's own pace, and the rest are steps of half a percent from none.
inline constexpr double rate_steps = 200;

inline std::uint8_t rate_byte(double rate) {
    return static_cast<std::uint8_t>(1 + std::lround(rate * rate_steps));
}

inline double rate_of(const Material& material, std::uint8_t life) {
    return life == 0 || !has_rate(material) ? material.pace : (life - 1) / rate_steps;
}

}  // namespace scree
