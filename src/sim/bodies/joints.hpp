#pragma once

#include <vector>

#include "world.hpp"

namespace scree {

// A command looks this many cells from the cell that it names for a body or a joint.
inline constexpr int joint_reach = 3;

// Adds or removes a joint, and tells the player if there is nothing there to fasten.
void join(World& world, const Join& command);
void tug(World& world, const Tug& command);

// Returns the cell where the joint's second end is drawn, which is also a motor's or generator's terminal.
Point far_cell(const BodySet& body_set, const Joint& joint);
bool is_powered(const World& world, const Joint& motor);

// Runs before the bodies move. It drops ropes whose terrain has gone, and wakes the bodies that a motor or
// the mouse joint drives.
void check_joints(World& world);
// Runs after the bodies move. It sends the generators' pulses, and lets the mouse joint expire.
void work_joints(World& world);

}  // namespace scree
