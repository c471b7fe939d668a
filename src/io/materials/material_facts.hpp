#pragma once

#include <string>
#include <vector>

#include "scree/material.hpp"

// Works out from the data what the encyclopedia and the manual say of a material.
namespace scree {

// Describes one way in which a material changes.
struct Change {
    std::string material;
    unsigned number = 0;  // as in sightings.hpp
    std::string cause;    // such as "above 100 °C"
    std::string partner;  // a material or a tag
    std::vector<std::string> products;
    std::string spawns{};      // a kind of actor
    bool is_a_gamble = false;  // The same cause may lead to something else instead.

    friend bool operator==(const Change&, const Change&) = default;
};

// The catalogue tells materials from tags.
std::vector<Change> changes_of(const Material& material, const Catalogue& others);
// Tells the whole change, such as "ice, above 0 °C → water".
std::string sentence_for(const Change& change);

struct Fact {
    std::string text;
    std::vector<std::string> materials;  // The fact leads to these materials.
    Change change{};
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
