#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "snapshot.hpp"

// A world's cells without their noise: shades, speeds and ages are left out, and temperatures are rounded.
namespace scree {

// `names` are those of the world's snapshot.
std::string pack_cells(const World& world, const std::vector<std::string>& names);
// Into a world of the same size. Throws Error if they are damaged.
void unpack_cells(std::string_view packed, const std::vector<std::string>& names, World& world);

}  // namespace scree
