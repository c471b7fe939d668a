#pragma once

#include "scree/settings.hpp"

// Gravity as a player thinks of it: an angle and a strength.
namespace scree {

// Radians from straight down toward the right.
double angle_of(Gravity gravity);
double strength_of(Gravity gravity);
// Rounded to thousandths, so that a quarter turn is exact and a file stays readable.
Gravity gravity_at(double angle, double strength);

// To the next mark of the dial, 15 degrees apart, in that direction.
Gravity turned(Gravity gravity, int direction);
// To the next of a few round strengths.
Gravity strengthened(Gravity gravity, int direction);

}  // namespace scree
