#pragma once

#include <vector>

#include "world.hpp"

namespace scree {

// A mark is one cell of a joint's picture. Joints have no cells, so marks are painted over the world's.
struct JointMark {
    Point at;
    Colour colour;

    friend bool operator==(const JointMark&, const JointMark&) = default;
};

// All the marks lie within the world. Later ones cover earlier ones.
std::vector<JointMark> marks_of(const Joint& joint, const World& world);

}  // namespace scree
