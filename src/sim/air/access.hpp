#pragma once

#include "world.hpp"

// The air as it is between ticks, when what the air pass has learnt may be out of date.
namespace scree {

bool lets_air_through(const World& world, Point cell);
Room room_in(const World& world, Point block);

// Relative to the open air.
double pressure_at(const World& world, Point cell);

// Both are in `air_unit`s. Nothing happens while the air is off.
void add_air(World& world, Point block, int pressure, int fading = 0);
// Takes up what the passes have let out.
void absorb_puffs(World& world);

}  // namespace scree
