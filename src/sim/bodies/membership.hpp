#pragma once

#include <span>
#include <vector>

#include "world.hpp"

// Which cells belong to which body. What does not fit within the limits stays terrain, with a notice.
namespace scree {

// A piece that breaks off with fewer cells than this turns into grains.
inline constexpr std::size_t least_piece = 5;

// The groups of members that touch, if only at a corner. With `labels`, those that also share one.
std::vector<std::vector<Member>> pieces_of(std::span<const Member> members, std::span<const int> labels = {});

// Whether it has as many as it may.
bool is_full_of_bodies(const World& world);
// Whether a body of that size could be added now. If not, it tells the player why.
bool has_room_for(World& world, std::size_t cells, Size extent);
// Its members must be terrain.
bool add_body(World& world, Body body);

// Makes a body at rest of each connected group of these cells, which are terrain, and of those bodies' cells.
void make_bodies(World& world, std::vector<Point> cells, std::span<const int> absorbed = {});

// Replaces a body with those pieces of it, which go on as they were moving. The caller tidies the rig.
void break_up(World& world, int index, std::vector<std::vector<Member>> pieces);

// For cells in `area` that have been taken out of `body_cells`: their bodies give them up.
void drop_released_members(World& world, Rect area);

// Turns a solid into loose grains, which go at that speed.
void crumble_cell(World& world, Point at, Vec velocity);

}  // namespace scree
