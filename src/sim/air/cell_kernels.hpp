#pragma once

#include "world.hpp"

// The air pass's loops over the cells of one tile.
namespace scree::air_cells {

// By row, the cells that no solid seals. Valves count as shut.
std::array<Lanes, tile_height> unsealed_cells(const World& world, Tile tile);

// By a speed in cells a tick: the least id from which no slower wind throws what is buried. The first is 0,
// and the last stands for any speed.
using Heaving = std::array<MaterialId, 64>;
// By row, the loose cells that the wind may move.
std::array<Lanes, tile_height> blown_cells(const World& world, Tile tile, const Heaving& heaving);
// Whether a cell in it, or a few outside, cares what the pressure is.
bool feels_pressure(const World& world, Tile tile);
// Hands two ticks' worth of the heat of its empty cells to those a block downwind. Returns whether any moved.
bool carry_heat(World& world, Tile tile);

}  // namespace scree::air_cells
