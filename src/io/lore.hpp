#pragma once

#include <string>
#include <vector>

#include "scree/material.hpp"

// What the encyclopedia and the manual say of a material, all of it worked out from the data.
namespace scree {

struct Fact {
    std::string text;
    std::vector<std::string> materials;  // those that it leads to
};

struct Lore {
    std::vector<Fact> made_from;
    std::vector<Fact> becomes;
    std::vector<Fact> reacts;
};

Lore lore_of(const Material& material, const Catalogue& catalogue);
// Only what its own definition says. The catalogue tells materials from tags.
Lore own_lore_of(const Material& material, const Catalogue& catalogue);

// The manual's page of every material.
std::string catalogue_as_markdown(const Catalogue& catalogue);

}  // namespace scree
