#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "components/components.hpp"
#include "scree/command.hpp"

namespace scree {

// A stamp takes these air planes with it. The wind stays behind.
inline constexpr std::array<AirPlane, 2> stamp_air_planes{AirPressure, AirFading};

// A snapshot is a world's state, free of material ids, padding and tiles. Files store one, the hash covers
// one and a stamp holds one.
struct Snapshot {
    Size size;
    Counters counters;
    Settings settings;
    // A plane of materials holds indices into this list: `empty`, then the names in use, sorted.
    std::vector<std::string> materials;
    // Each plane is row-major and covers every cell. A plane with no bytes is blank.
    std::array<std::vector<std::uint8_t>, plane_count> planes;
    Components components;
    // A snapshot of a whole world stores the air's planes likewise, with a value for each block.
    std::array<std::vector<std::uint8_t>, air_plane_count> air{};
    // A stamp may be put down at any offset from the blocks, so it stores air for every cell instead.
    std::array<std::vector<std::uint8_t>, stamp_air_planes.size()> cell_air{};
};

Snapshot snapshot_of(const World& world);
// Makes a stamp of `area`, which must be within the world.
Snapshot snapshot_of(const World& world, Rect area);

// Leaves out what belongs only to a whole world, so that no paste brings a script.
Snapshot as_a_stamp(Snapshot snapshot);

// Counts the world's cells, those in flight or in store among them.
std::array<std::int64_t, 256> cells_by_id(const World& world);

// Lists the materials of the snapshot's cells, those in flight or in store among them. A name may come twice.
std::vector<std::string> names_in(const Snapshot& snapshot);

// Puts the snapshot's cells, signs and pressure in the world, as far as they fit. Throws Error, before any
// change, for an unknown material. Returns false, and puts nothing, if the world would hold too many.
bool put_snapshot(const Snapshot& snapshot, World& world, Point corner = {}, Cover cover = Cover::All);

// Counts how many cells of a plane hold each value.
std::array<std::int64_t, 256> histogram(const Grid& grid, std::size_t plane, Rect area);

// `air_bytes` returns one of the air's planes in those blocks, or no bytes if all are 0. `put_air_bytes`
// writes them back.
std::vector<std::uint8_t> air_bytes(const Air& air, std::size_t plane, Rect blocks);
void put_air_bytes(const std::uint8_t* bytes, Air& air, std::size_t plane, Rect blocks);
// Restores the air of a world that has the snapshot's size.
void put_air(const Snapshot& snapshot, World& world);

// Says whether a plane is all zeros in the area.
bool is_blank(const Grid& grid, std::size_t plane, Rect area);

}  // namespace scree
