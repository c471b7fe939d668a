#pragma once

#include <optional>

#include "id_set.hpp"
#include "scree/geometry.hpp"
#include "species.hpp"

namespace scree {

// An eruption is the part of a reaction that reaches further than its neighbourhood.
struct Eruption {
    Point at;
    Substance substance{};
    int cells = 0;    // So many more cells of the substance come out.
    float speed = 0;  // They are thrown at up to this many cells a tick, or else push their way in.
    bool throws_source = false;
    Colour colour = 0;
    std::optional<SpeciesId> spawns{};
};

}  // namespace scree
