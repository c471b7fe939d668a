#pragma once

#include "world.hpp"

// These functions work on the air between ticks, when the air pass's caches may be out of date.
namespace scree {

bool lets_air_through(const World& world, Point cell);
Room room_in(const World& world, Point block);

// Returns the pressure relative to the open air.
double pressure_at(const World& world, Point cell);

// `pressure` and `fading` are in `air_unit`s. Nothing happens while the air is off.
void add_air(World& world, Point block, int pressure, int fading = 0);
// Adds to the air the puffs that the passes have let out.
void absorb_puffs(World& world);

}  // namespace scree
