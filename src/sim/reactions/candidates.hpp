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
    WhenKindled = 2,  // it is fuel, and burns, is hot enough to, or is beside what may light it
    WhenWarm = 4,
    WhenWarmerThanAbove = 8,
    WhenPartnered = 16,
    WhenExposed = 32,
};

struct NeedsTable {
    struct Entry {
        std::uint8_t needs = 0;
        Energy kindling = 0;  // with less, it is too cool to catch fire by itself
        const IdSet* partners = nullptr;
    };

    std::array<Entry, 256> by_id{};
    IdSet any{};
    IdSet always{};
    const IdSet* flames = nullptr;
};

// Of a tile's row: the cells that have any need, and those of them whose need is met as things stand.
struct Candidates {
    Lanes needy = 0;
    Lanes likely = 0;
};

// `up` is the offset of the cell above.
using CandidateFinder = Candidates (*)(const Cells&, const NeedsTable&, const std::uint8_t* row,
                                       std::ptrdiff_t up);
CandidateFinder candidate_finder();

}  // namespace scree
