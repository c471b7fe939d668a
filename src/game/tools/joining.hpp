#pragma once

#include <optional>

#include "world.hpp"

// Turns the joint tool's gestures into commands.
namespace scree {

Vec nearest_between(Vec from, Vec to, Vec place);

// Returns the conductor at or beside the cell, or else the cell, since a wire is too thin to hit.
Point terminal_near(Point cell, const World& world);

// Returns why the world would refuse the joint, so that a miss makes no undo step.
std::optional<std::string> objection_to(const Join& join, const World& world);

// Returns the joint that is drawn at or near the cell, if there is one.
const Joint* joint_drawn_at(Point cell, const World& world);
// Returns the command that removes the joint drawn at or near the cell, if there is one.
std::optional<Join> removal_at(Point cell, const World& world);

}  // namespace scree
