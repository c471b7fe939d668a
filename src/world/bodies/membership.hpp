#pragma once

#include <span>
#include <vector>

#include "world.hpp"

// These functions decide which cells belong to which body. Cells that do not fit within the limits stay
// terrain, and the player gets a notice.
namespace scree {

// A piece that breaks off with fewer cells than this turns into grains.
inline constexpr std::size_t least_piece = 5;

// Groups the members that touch, if only at a corner. With `labels`, they must also share a label.
std::vector<std::vector<Member>> pieces_of(std::span<const Member> members, std::span<const int> labels = {});

// Says whether the world has as many bodies as it may.
bool is_full_of_bodies(const World& world);
// Says whether a body of that size could be added now. If not, it tells the player why.
bool has_room_for(World& world, std::size_t cells, Size extent);
// Adds the body if there is room, and says whether it did. Its members must be terrain.
bool add_body(World& world, Body body);

// Makes a body at rest from each connected group among `cells`, which are terrain, and the cells of the
// `absorbed` bodies.
void make_bodies(World& world, std::vector<Point> cells, std::span<const int> absorbed = {});

// Replaces a body with those pieces of it, which go on as they were moving. The caller runs BodySet::tidy.
void break_up(World& world, int index, std::vector<std::vector<Member>> pieces);

// Removes from their bodies the cells in `area` that have been taken out of `body_cells`.
void drop_released_members(World& world, Rect area);

// Turns a solid cell into a loose grain that moves at about that velocity, in cells a tick.
void crumble_cell(World& world, Point at, Vec velocity);

}  // namespace scree
