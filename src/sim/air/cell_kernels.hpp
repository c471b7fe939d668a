#pragma once

#include "world.hpp"

// The air pass's loops over the cells of one tile.
namespace scree::air_cells {

// Returns, for each row, the cells that no solid seals. Valves count as shut.
std::array<Lanes, tile_height> unsealed_cells(const World& world, Tile tile);

// Maps a speed, in cells a tick, to the lowest id that no slower wind can throw while it is buried. The first
// entry is 0, and the last stands for any speed.
using Heaving = std::array<MaterialId, 64>;
// Returns, for each row, the loose cells that the wind may move.
std::array<Lanes, tile_height> blown_cells(const World& world, Tile tile, const Heaving& heaving);
// Returns whether any cell in the tile, or a few cells outside it, responds to pressure.
bool feels_pressure(const World& world, Tile tile);
// Passes two ticks' worth of heat from the tile's empty cells to those a block downwind. Returns whether any
// heat moved.
bool carry_heat(World& world, Tile tile);

}  // namespace scree::air_cells
