#pragma once

#include <vector>

#include "world.hpp"

namespace scree {

// A command looks this many cells from the cell that it names for a body or a joint.
inline constexpr int joint_reach = 3;

// These kinds join two points, where the others turn or slide at one.
constexpr bool spans_a_gap(JointKind kind) {
    return kind == JointKind::Rope || kind == JointKind::Rod || kind == JointKind::Spring ||
           kind == JointKind::Pulley || kind == JointKind::Gear;
}
constexpr bool needs_two_ends(JointKind kind) {
    return spans_a_gap(kind) || kind == JointKind::Slider;
}
constexpr bool is_an_axle(JointKind kind) {
    return kind == JointKind::Pin || kind == JointKind::Hinge || kind == JointKind::Motor ||
           kind == JointKind::Generator;
}
inline constexpr const char* gear_needs_axles =
    "a gear joins two bodies that each turn on a pin, a hinge or a motor";

// Returns the first axle that the body turns on, if it has one.
const Joint* axle_of(const BodySet& body_set, int body);

// Adds, changes or removes a joint, and tells the player if there is nothing there to fasten.
void join(World& world, const Join& command);
void tug(World& world, const Tug& command);

// Returns the cell where the joint's second end is drawn, which is also a motor's or generator's terminal.
Point far_cell(const BodySet& body_set, const Joint& joint);
bool is_powered(const World& world, const Joint& motor);
// Returns 1 or -1 for a motor that its keys or its terminal drive forward or back, and otherwise 0.
int drive_of(const World& world, const Joint& motor);

// Runs before the bodies move. It drops ropes whose terrain has gone, and wakes the bodies that a motor or
// the mouse joint drives.
void check_joints(World& world);
// Runs after the bodies move. It sends the generators' pulses, and lets the mouse joint expire.
void work_joints(World& world);

}  // namespace scree
