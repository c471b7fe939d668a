#pragma once

#include <array>
#include <vector>

#include "world.hpp"

namespace scree {

// A block is 64 places by 16 lines, which is a tile unless gravity points sideways.
struct Block {
    int first_place = 0;
    int first_line = 0;
    int places = tile_width;  // fewer at the edge of the world
    // These masks have one entry for each line. Liquid is calm when it is neither falling nor rising.
    std::array<Lanes, tile_height> calm{};
    std::array<Lanes, tile_height> same_as_previous{};
    std::array<Lanes, tile_height> beside_other_loose{};  // beside a powder or another liquid
    std::array<Lanes, tile_height> beside_solid{};

    // summarise() derives the rest from the masks above.
    std::array<Lanes, tile_height> pooled{};
    Lanes calm_in_any_line = 0;
    bool any_pooled = false;
    bool full = false;  // it holds only one calm liquid, which goes on before and after it
};

// Fills in a block's masks, which start clear. The padding must hold no liquid.
using Surveyor = void (*)(Cells, const MaterialTable&, const Frame&, Block&);

Surveyor portable_survey();
// Gives the same result as portable_survey(), but works only where lines are rows.
Surveyor vector_survey();

}  // namespace scree
