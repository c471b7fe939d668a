#pragma once

#include <array>

#include "grid/grid.hpp"
#include "grid/tiles.hpp"
#include "id_set.hpp"

namespace scree {

// These flags say when a material's cells need each part of their turn. They change no result, and only skip
// what could do nothing.
enum Needs : std::uint16_t {
    Acts = 1,  // It ages or has a behaviour.
    AlwaysReacts = 2,
    ReactsWhenWarm = 4,
    ReactsWhenPartnered = 8,
    AlwaysBurns = 16,
    BurnsWhenKindled = 32,  // It burns already, is hot enough to, or is beside what may light it.
    BurnsWhenExposed = 64,
    BurnsInside = 128,  // With either flag above, it need not touch another material.
    ConvectsWhenWarmerThanAbove = 256,
};

struct NeedsTable {
    struct Entry {
        std::uint16_t needs = 0;
        Energy kindling = 0;  // with less energy, a cell is too cool to catch fire by itself
        const IdSet* partners = nullptr;
    };

    std::array<Entry, 256> by_id{};
    IdSet any{};
    IdSet in_the_cold{};  // These have a need even where all is at room temperature, and nothing burns.
    const IdSet* flames = nullptr;
};

// Holds the cells of a tile's row that have any need, and those whose needs are met as things stand.
struct Candidates {
    Lanes needy = 0;
    Lanes likely = 0;
    Lanes reacting = 0;  // `reacting` and `burning` are subsets of `likely`.
    Lanes burning = 0;
};

// `up` is the offset of the cell above.
using CandidateFinder = Candidates (*)(const Cells&, const NeedsTable&, const std::uint8_t* row,
                                       std::ptrdiff_t up);
CandidateFinder candidate_finder();

}  // namespace scree
