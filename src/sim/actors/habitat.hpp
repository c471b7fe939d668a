#pragma once

#include <vector>

#include "material_table.hpp"

namespace scree {

// Says what the materials of one table are to actors.
struct Habitat {
    explicit Habitat(const MaterialTable& materials);

    IdSet obstacles;  // Actors walk through the other solids, which are foliage or creatures.
    IdSet dangers;    // They run from these.
    IdSet corrosive;
    IdSet poison;
    IdSet stifling;
    IdSet sharp;
    IdSet sticky;
    IdSet healing;
    IdSet mines;
    std::vector<IdSet> food;  // by species
};

// Says whether an actor is stopped by the material.
bool is_an_obstacle(const Material& material);

}  // namespace scree
