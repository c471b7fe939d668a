#pragma once

#include <array>

#include "grid.hpp"
#include "id_set.hpp"
#include "tiles.hpp"

namespace scree {

// When a cell of a material needs each part of its turn. None of these changes a result: they skip what
// could do nothing.
enum Needs : std::uint16_t {
    Acts = 1,  // It ages or has a behaviour.
    AlwaysReacts = 2,
    ReactsWhenWarm = 4,
    ReactsWhenPartnered = 8,
    AlwaysBurns = 16,
    BurnsWhenKindled = 32,  // It burns already, is hot enough to, or is beside what may light it.
    BurnsWhenExposed = 64,
    BurnsInside = 128,  // With either of those, it need not touch another material.
    ConvectsWhenWarmerThanAbove = 256,
};

struct NeedsTable {
    struct Entry {
        std::uint16_t needs = 0;
        Energy kindling = 0;  // with less, it is too cool to catch fire by itself
        const IdSet* partners = nullptr;
    };

    std::array<Entry, 256> by_id{};
    IdSet any{};
    IdSet in_the_cold{};  // These have a need even where all is at room temperature, and nothing burns.
    const IdSet* flames = nullptr;
};

// Of a tile's row: the cells that have any need, and those of them whose needs are met as things stand.
struct Candidates {
    Lanes needy = 0;
    Lanes likely = 0;
    Lanes reacting = 0;  // These two are among the likely.
    Lanes burning = 0;
};

// `up` is the offset of the cell above.
using CandidateFinder = Candidates (*)(const Cells&, const NeedsTable&, const std::uint8_t* row,
                                       std::ptrdiff_t up);
CandidateFinder candidate_finder();

}  // namespace scree
