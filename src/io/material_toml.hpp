#pragma once

#include <string>
#include <string_view>

#include "scree/material.hpp"

namespace scree {

// In the order of the text. Throws Error with the line and the cause.
Catalogue read_materials(std::string_view text);
std::string write_materials(const Catalogue& materials);

// Those that are not built in.
Catalogue own_materials(const Catalogue& materials);
void check_own_material_count(const Catalogue& materials);

// "#rrggbb", with the opacity after it unless that is full.
std::string colour_text(Colour colour);

}  // namespace scree
