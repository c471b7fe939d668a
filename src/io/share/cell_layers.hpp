#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "snapshot.hpp"

// Packs a world's cells without their noise: shades, speeds and ages are left out, and temperatures are
// rounded.
namespace scree {

// `names` are the material names of the world's snapshot.
std::string pack_cells(const World& world, const std::vector<std::string>& names);
// The world must have the size that was packed. Throws Error if the bytes are damaged.
void unpack_cells(std::string_view packed, const std::vector<std::string>& names, World& world);

}  // namespace scree
