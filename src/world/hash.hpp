#pragma once

#include "world.hpp"

namespace scree {

// Covers all that decides the world's future: its state, and the definitions of the materials that it holds
// or can come to hold. Other materials, and what only people see of a definition, play no part.
std::uint64_t hash_of(const World& world);

}  // namespace scree
