#pragma once

// These elementary functions use only the operations that IEEE 754 fixes to the bit, and so agree on every
// platform. Each is accurate to about 1e-14.
namespace scree::lua {

double exponential(double value);
double logarithm(double value);
double power(double base, double exponent);
// Returns the angle of the vector (x, y), from -pi to pi.
double arc_tangent(double y, double x);

}  // namespace scree::lua
