#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "scree/command.hpp"
#include "world.hpp"

namespace scree {

// A stamp takes these with it. The wind stays behind.
inline constexpr std::array<AirPlane, 2> stamp_air_planes{AirPressure, AirFading};

// A world's state, free of material ids, padding and tiles: what files store, the hash covers and a
// stamp holds.
struct Snapshot {
    Size size;
    Counters counters;
    Settings settings;
    // What the values of a plane of materials stand for: `empty`, then the names in use, sorted.
    std::vector<std::string> materials;
    // Row-major, for every cell. One with no bytes is blank.
    std::array<std::vector<std::uint8_t>, plane_count> planes;
    std::vector<Sign> signs;
    // The same for every block, if it is of a whole world.
    std::array<std::vector<std::uint8_t>, air_plane_count> air{};
    Rig rig{};
    // A stamp may be put down at any offset from the blocks, so it has these for every cell instead.
    std::array<std::vector<std::uint8_t>, stamp_air_planes.size()> cell_air{};
};

Snapshot snapshot_of(const World& world);
// This makes a stamp of `area`, which is within the world.
Snapshot snapshot_of(const World& world, Rect area);

// Puts the snapshot's cells, signs and pressure in the world, as far as they fit. Throws Error, before any
// change, for an unknown material.
void put_snapshot(const Snapshot& snapshot, World& world, Point corner = {}, Cover cover = Cover::All);

// How many cells of a plane hold each value.
std::array<std::int64_t, 256> histogram(const Grid& grid, std::size_t plane, Rect area);

// The bytes of one of the air's planes in those blocks, or none if all are 0; and the reverse.
std::vector<std::uint8_t> air_bytes(const Air& air, std::size_t plane, Rect blocks);
void put_air_bytes(const std::uint8_t* bytes, Air& air, std::size_t plane, Rect blocks);
// For a world of the snapshot's size.
void put_air(const Snapshot& snapshot, World& world);

// Whether a plane is all zeros there.
bool is_blank(const Grid& grid, std::size_t plane, Rect area);

}  // namespace scree
