#pragma once

#include <span>
#include <vector>

#include "ground.hpp"
#include "surroundings.hpp"

namespace scree {

// The hand gives a body this many cells a tick, each tick, at most.
inline constexpr float strongest_pull = 2;

// The hardest blow that a body took in a tick.
struct Blow {
    Vec at;
    float speed = 0;
};

// One body's part in a tick.
struct Part {
    Forces forces;
    Rect range;                // it stays within this
    bool has_company = false;  // the range of another, of which one is awake, meets its own
    bool near_terrain = false;
    Blow blow;
};

// Moves the poses of the bodies that are awake by one tick, with Box2D. Its world is built afresh each time,
// from the rig alone, so a save or a keyframe of any tick goes on exactly as the original did.
void solve_bodies(World& world, Ground& ground, std::span<Part> parts);

}  // namespace scree
