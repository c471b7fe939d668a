#pragma once

#include <cstdint>

#include "scree/command.hpp"
#include "world.hpp"

namespace scree {

// Throws Error if the command cannot run in such a world. Returns the cells that it may visit.
std::int64_t check(const Command& command, const MaterialTable& materials, Size world);

// The command must have passed `check`.
void execute(const Command& command, World& world);

// Null if they stay as they are.
std::shared_ptr<const MaterialTable> materials_after(const Command& command, const MaterialTable& materials);
Size size_after(const Command& command, Size world);

// What it adds to a file's count of pasted cells.
std::int64_t cells_pasted(const Command& command);

}  // namespace scree
