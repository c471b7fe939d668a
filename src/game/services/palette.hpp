#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "preferences.hpp"
#include "species.hpp"

namespace scree {

// Decides which materials the sidebar lists.
class Palette {
public:
    // The basic materials are on the keys 1 to 0, then Shift+1 and Shift+2.
    static constexpr std::array<std::string_view, 12> basics{
        "sand", "water", "stone", "wall", "fire", "wood", "oil", "plant", "lava", "ice", "acid", "gunpowder"};

    // These shelves come before the materials' own categories.
    static constexpr std::array<std::string_view, 4> own_shelves{"basics", "favourites", "recent",
                                                                 "everything"};
    // This shelf comes after those, and has species in place of materials.
    static constexpr std::string_view actor_shelf = "people and animals";
    static bool is_basic(std::string_view name);
    static std::vector<std::string_view> shelves(const Catalogue& materials);

    // Returns indices into `materials`. A search looks through all of them, and lists the best matches first.
    [[nodiscard]] std::vector<std::size_t> listed(const Catalogue& materials,
                                                  const Preferences& preferences) const;

    [[nodiscard]] std::vector<SpeciesId> listed_species() const;

    // Goes to the material's own shelf, unless it is listed already.
    void reveal(const std::string& name, const Catalogue& materials, const Preferences& preferences);

    std::string shelf = "basics";
    std::string search;
    std::string scrolled_to{};  // The list scrolls whenever the chosen material is not this one.
};

}  // namespace scree
