#pragma once

#include <optional>

#include "world.hpp"

// Works out what a player means by a motor, and why one does not turn.
namespace scree {

struct MotorPlan {
    Join motor;
    std::optional<Join> removal{};  // This takes away the axle that the motor replaces.
};

// Makes a motor that was clicked onto a hub drive the axle that is there, or turn against the body behind it.
// A motor between two bodies that has no wire for a terminal gets the arrow keys.
MotorPlan plan_motor(Join motor, const World& world);

// Returns the motor whose axle is at or near the cell, if there is one.
const Joint* motor_at(Point cell, const World& world);

// Says what would make the motor turn. The text is empty while it is driven.
std::string motor_advice(const Joint& motor, const World& world);

}  // namespace scree
