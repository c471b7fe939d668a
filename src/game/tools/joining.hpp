#pragma once

#include <optional>

#include "world.hpp"

// What the joint tool's gestures mean.
namespace scree {

Vec nearest_between(Vec from, Vec to, Vec place);

// The conductor at or beside the cell, or else the cell: a wire is too thin to hit.
Point terminal_near(Point cell, const World& world);

// Why the world would refuse the joint, so that a miss makes no undo step.
std::optional<std::string> objection_to(const Join& join, const World& world);

// The command that removes the joint drawn at or near the cell, if there is one.
std::optional<Join> removal_at(Point cell, const World& world);

}  // namespace scree
