#pragma once

#include <array>

#include "light.hpp"
#include "world.hpp"

namespace scree {

// The cells of a tile's row that each step of shading has work in. None lies past the world's edge.
struct RowSurvey {
    Lanes heavy = 0;
    Lanes gases = 0;
    Lanes fiery = 0;    // burning, hot enough to glow, or of another material
    Lanes charged = 0;  // or one of `parts`
};
// Past the world's bottom, its last row counts again.
using Survey = std::array<RowSurvey, tile_height>;

struct SurveyTerms {
    IdSet parts;                           // those that show their settings, or shine
    std::array<Energy, 256> first_glow{};  // by material
    Energy least_glow = 0;                 // of those
};

// Also starts to fetch what shading will read of this tile, and a survey of the next.
Survey survey_of(const World& world, Tile tile, const SurveyTerms& terms);

}  // namespace scree
