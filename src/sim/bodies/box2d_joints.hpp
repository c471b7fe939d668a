#pragma once

#include <box2d/box2d.h>

#include <functional>
#include <vector>

#include "world.hpp"

namespace scree {

struct Axle {
    // Keeps what the step has found, to start the next tick's from.
    void remember_impulse() const;

    Joint* joint;
    b2Joint* made;
};

// Gives `box2d` every joint that has an end on a moving body. `box2d_body` takes a body's index, and returns
// the ground for `no_body`.
std::vector<Axle> add_joints(World& world, b2World& box2d, const std::function<b2Body*(int)>& box2d_body,
                             const std::function<bool(int)>& is_moving);

}  // namespace scree
