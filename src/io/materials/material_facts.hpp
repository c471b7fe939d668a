#pragma once

#include <string>
#include <vector>

#include "scree/material.hpp"

// Works out from the data what the encyclopedia and the manual say of a material.
namespace scree {

struct Fact {
    std::string text;
    std::vector<std::string> materials;  // The fact leads to these materials.
};

struct MaterialFacts {
    std::vector<Fact> made_from;
    std::vector<Fact> becomes;
    std::vector<Fact> reacts;
};

MaterialFacts facts_of(const Material& material, const Catalogue& catalogue);
// Returns only the facts in the material's own definition. The catalogue tells materials from tags.
MaterialFacts own_facts_of(const Material& material, const Catalogue& catalogue);

// Writes the manual's page that lists every material.
std::string catalogue_as_markdown(const Catalogue& catalogue);

}  // namespace scree
