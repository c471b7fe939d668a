#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "world.hpp"

namespace scree {

// A world's state, free of material ids, padding and tiles: what files store and the hash covers.
struct Snapshot {
    Size size;
    Counters counters;
    Settings settings;
    // What the values of a plane of materials stand for: `empty`, then the names in use, sorted.
    std::vector<std::string> materials;
    // Row-major, for every cell. One with no bytes is blank.
    std::array<std::vector<std::uint8_t>, plane_count> planes;
};

Snapshot snapshot_of(const World& world);

// Puts the snapshot's cells at the world's top left, as far as they fit. Throws Error for an unknown
// material.
void restore_cells(const Snapshot& snapshot, World& world);

std::uint64_t hash_of(const Snapshot& snapshot);

// How many cells of a plane hold each value.
std::array<std::int64_t, 256> histogram(const Grid& grid, std::size_t plane);

}  // namespace scree
