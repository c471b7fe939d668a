#pragma once

#include <array>

#include "grid.hpp"
#include "id_set.hpp"
#include "tiles.hpp"

namespace scree {

// When a cell of a material needs a turn. None of these changes a result: they skip cells that could do
// nothing.
enum Needs : std::uint8_t {
    Always = 1,
    WhenExposed = 2,
    WhenWarm = 4,
    WhenWarmerThanAbove = 8,
    WhenPartnered = 16
};

struct NeedsTable {
    void set(MaterialId id, std::uint8_t needs) {
        by_id[id] = needs;
        if (needs != 0) any.insert(id);
        if ((needs & Always) != 0) always.insert(id);
        if ((needs & WhenWarm) != 0) warm.insert(id);
        if ((needs & WhenWarmerThanAbove) != 0) convecting.insert(id);
    }

    std::array<std::uint8_t, 256> by_id{};
    IdSet any;
    IdSet always;
    IdSet warm;
    IdSet convecting;
};

// Of a tile's row: the cells that have any need, and those of them whose need may be met as things stand.
struct Candidates {
    Lanes needy = 0;
    Lanes likely = 0;
};

// `up` is the offset of the cell above.
using CandidateFinder = Candidates (*)(const Cells&, const NeedsTable&, const std::uint8_t* row,
                                       std::ptrdiff_t up);
CandidateFinder candidate_finder();

}  // namespace scree
