#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

#include "scree/material.hpp"

// The names by which one material leans on others.
namespace scree {

// A part of a material, as the editor lays it out.
struct Aspect {
    enum Kind : std::uint8_t { Whole, Name, Lifetime, Crushing, Heated, Cooled, Burning, Reaction, Rule };

    Kind kind = Whole;
    std::size_t index = 0;  // of a reaction or a rule

    friend bool operator==(Aspect, Aspect) = default;
};

// Each name of a material or a tag that it uses, without such words as "empty".
void for_each_name(Material& material, const std::function<void(std::string&, Aspect)>& visit);
// Wherever it speaks of `from`, or of its melt, unless one of `others` is called that. Its own name stays.
Material with_name_changed(Material material, std::string_view from, std::string_view to,
                           const Catalogue& others = {});

// Whether the name stands for one of them, as its own, its melt's or a tag.
bool is_provided(std::string_view name, const Catalogue& materials);
// Those of `spare` that it needs besides `present`, and those that they need in turn.
Catalogue needs_of(const Material& material, Catalogue present, const Catalogue& spare);
// The first of `materials` that uses a name which none of them has; or null.
const Material* first_in_need(const Catalogue& materials);

// Null if there is none.
const Material* find_material(const Catalogue& materials, std::string_view name);

}  // namespace scree
