#pragma once

#include <cstdint>

#include "scree/command.hpp"
#include "world.hpp"

namespace scree {

// Throws Error if the command cannot run in such a world. Returns how many cells it may visit.
std::int64_t check(const Command& command, const MaterialIndex& materials, Size world);

// The command must have passed `check`.
void execute(const Command& command, World& world);

// Returns the materials after the command, or null if the command leaves them alone.
std::shared_ptr<const MaterialIndex> materials_after(const Command& command, const MaterialIndex& materials);
Size size_after(const Command& command, Size world);

// Returns what the command adds to a file's count of pasted cells.
std::int64_t cells_pasted(const Command& command);

}  // namespace scree
