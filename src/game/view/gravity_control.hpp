#pragma once

#include "scree/settings.hpp"

// Treats gravity as a player thinks of it: an angle and a strength.
namespace scree {

// Returns the angle in radians, from straight down toward the right.
double angle_of(Gravity gravity);
double strength_of(Gravity gravity);
// The result is rounded to thousandths, so that a quarter turn is exact and a file stays readable.
Gravity gravity_at(double angle, double strength);

// Turns gravity to the dial's next mark in that direction. The marks are 15 degrees apart.
Gravity turned(Gravity gravity, int direction);
// Steps gravity to the next of a few round strengths.
Gravity strengthened(Gravity gravity, int direction);

}  // namespace scree
