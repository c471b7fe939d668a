#pragma once

#include <string>
#include <vector>

#include "scree/sandbox.hpp"

namespace scree {

// A scribble is a scene that a player could make with a few strokes over a whole world of the default size.
struct Scribble {
    std::string name;
    std::vector<Command> commands;
    std::uint64_t seed = 0;

    [[nodiscard]] Sandbox world(const Catalogue& materials) const;
};

// Fills and sprays with every material, sprays every pair of behaviours together, and mixes soups. Solids
// come both fixed and loose. The seed chooses coverages, what else is in the world, and the order of the
// list.
std::vector<Scribble> scribbles_for(const Catalogue& materials, std::uint64_t seed);

}  // namespace scree
