#pragma once

#include <cstdint>
#include <span>

#include "scree/command.hpp"
#include "world.hpp"

namespace scree {

// These are the Paint overloads of `check` and `execute`, which commands.hpp describes.
std::int64_t check(const Paint& command, const MaterialIndex& materials, Size world);
void execute(const Paint& command, World& world);

// Makes row y, from its left end, hold these materials. A cell that already does is left as it is.
void set_row(World& world, int y, std::span<const MaterialId> materials);

}  // namespace scree
