#pragma once

#include <string_view>

#include "scree/material.hpp"

// A newcomer is a built-in material that the first release lacked. A player may have taken its name since,
// and then keeps it: that material is a namesake.
namespace scree {

// Melts, ices and vapours that add nothing of their own are generated, and stand on this shelf.
inline constexpr std::string_view generated_shelf = "melts and ices";

// Returns null if no built-in material has the name, which must be folded.
const Material* built_in_material(std::string_view name);
bool is_built_in(const Material& material);
bool is_name_of_a_newcomer(std::string_view name);
inline bool is_newcomer(const Material& material) {
    return is_built_in(material) && is_name_of_a_newcomer(material.name);
}

// Returns the materials that are not built in.
Catalogue own_materials(const Catalogue& materials);
// Adds a material of the player's. Throws Error if its name is taken, unless by a newcomer.
void add_own_material(Catalogue& materials, const Material& material);
void check_own_material_count(const Catalogue& materials);

// Adds `more` to the catalogue. Each replaces the material of the same name, or else goes at the end.
Catalogue with_definitions(Catalogue materials, const Catalogue& more);

}  // namespace scree
