#pragma once

#include <cstdint>
#include <span>

#include "scree/command.hpp"
#include "world.hpp"

namespace scree {

// Throws Error if the command cannot run in this world. Returns the cells that it may visit.
std::int64_t check(const Command& command, const World& world);

// The command must have passed `check`.
void execute(const Command& command, World& world);

// Makes row y, from its left end, hold these materials. A cell that already does is left as it is.
void set_row(World& world, int y, std::span<const MaterialId> materials);

}  // namespace scree
