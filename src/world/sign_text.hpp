#pragma once

#include "world.hpp"

namespace scree {

// Returns the world's signs with their readouts filled in: {temperature}, {pressure}, {material} and {count
// NAME}. Anything else in braces stays as it is.
std::vector<Sign> shown_signs(const World& world);

}  // namespace scree
