#pragma once

#include <map>

#include "material_index.hpp"
#include "materials/material_facts.hpp"

namespace scree {

// Knows the shortest way from the basic materials to each of the others, by heat, force and reactions.
class Recipes {
public:
    explicit Recipes(const MaterialIndex& materials);

    // Returns the steps in the order in which they can be taken. A basic material has none. The way to one
    // that the basics do not lead to starts from the fewest other materials that can only be picked.
    [[nodiscard]] std::vector<Change> way_to(const std::string& name) const;
    // Lists those other materials.
    [[nodiscard]] std::vector<std::string> picked_for(const std::string& name) const;

private:
    struct Source {
        std::optional<Change> change{};  // It is picked from the palette if there is none.
        std::vector<std::string> inputs{};
    };

    void collect(const std::string& name, std::vector<Change>& steps, std::vector<std::string>& picked) const;

    std::map<std::string, Source, std::less<>> sources_;
};

}  // namespace scree
