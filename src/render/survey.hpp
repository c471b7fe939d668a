#pragma once

#include <array>

#include "light.hpp"
#include "world.hpp"

namespace scree {

// Has the cells of a tile's row in which each step of shading has work. None lies past the world's edge.
struct RowSurvey {
    Lanes heavy = 0;
    Lanes gases = 0;
    Lanes liquids = 0;
    Lanes glassy = 0;
    Lanes sooty = 0;
    Lanes fiery = 0;    // burning, hot enough to glow, or of another material
    Lanes charged = 0;  // has a charge, or is one of `SurveyTerms::parts`
};
// Past the world's bottom, its last row counts again.
using Survey = std::array<RowSurvey, tile_height>;

struct SurveyTerms {
    IdSet glassy;                          // solids that the backdrop shows through
    IdSet parts;                           // materials that show their settings, or shine
    std::array<Energy, 256> first_glow{};  // the energy at which each material starts to glow
    Energy least_glow = 0;                 // the least of `first_glow`
};

// Surveys a tile. It also prefetches what shading will read of this tile, and what the next survey will.
Survey survey_of(const World& world, Tile tile, const SurveyTerms& terms);

}  // namespace scree
