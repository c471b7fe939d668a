#pragma once

#include <vector>

#include "world.hpp"

namespace scree {

// How far from the cell that it names a command looks for a body or a joint.
inline constexpr int joint_reach = 3;

// Each tells the player if there is nothing there to fasten.
void join(World& world, const Join& command);
void tug(World& world, const Tug& command);

// Where the joint's second end is drawn, and for a motor or a generator, its terminal.
Point far_cell(const Rig& rig, const Joint& joint);
bool is_powered(const World& world, const Joint& motor);

// Before the bodies move: drops the ropes whose terrain has gone, and wakes what a motor or the hand drives.
void check_joints(World& world);
// After they have: sends the generators' pulses, and lets the hand tire.
void work_joints(World& world);

}  // namespace scree
