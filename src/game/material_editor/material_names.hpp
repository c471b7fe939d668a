#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

#include "scree/material.hpp"

// Finds and changes the names by which one material refers to others.
namespace scree {

// An aspect is one part of a material, as the editor lays it out.
struct Aspect {
    enum Kind : std::uint8_t { Whole, Name, Lifetime, Crushing, Heated, Cooled, Burning, Reaction, Rule };

    Kind kind = Whole;
    std::size_t index = 0;  // The index picks a reaction or a rule.

    friend bool operator==(Aspect, Aspect) = default;
};

// Visits each name of a material or a tag that the material uses, but not such words as "empty".
void for_each_name(Material& material, const std::function<void(std::string&, Aspect)>& visit);
// Renames each mention of `from` or of its melt, unless one of `others` is called that. The material's own
// name stays.
Material with_name_changed(Material material, std::string_view from, std::string_view to,
                           const Catalogue& others = {});

// Returns whether the name is that of one of the materials, of its melt, or of one of its tags.
bool is_provided(std::string_view name, const Catalogue& materials);
// Returns what the material needs from `spare` besides `present`, and what those need in turn.
Catalogue needs_of(const Material& material, Catalogue present, const Catalogue& spare);
// Returns the first of `materials` that uses a name which none of them provides, or null.
const Material* first_in_need(const Catalogue& materials);

// Returns null if no material has the name.
const Material* find_material(const Catalogue& materials, std::string_view name);

}  // namespace scree
