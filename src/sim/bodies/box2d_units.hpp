#pragma once

#include <box2d/b2_math.h>

#include "bodies/body_set.hpp"

namespace scree {

// Box2D's tolerances are fixed, and suit things of about a metre and a kilogram.
inline constexpr float cells_a_metre = 16;
inline constexpr float mass_of_a_kilogram = 1e5F;
inline constexpr float ticks_a_second = tick_rate;
inline constexpr float newtons = ticks_a_second * ticks_a_second / cells_a_metre / mass_of_a_kilogram;
inline constexpr float newton_metres = newtons / cells_a_metre;

inline b2Vec2 metres(Vec cells) {
    return {cells.x / cells_a_metre, cells.y / cells_a_metre};
}

inline Vec cells_of(b2Vec2 place) {
    return Vec{place.x, place.y} * cells_a_metre;
}

}  // namespace scree
