#pragma once

#include <functional>
#include <string>

#include "world.hpp"

// These functions carry bodies out of a world and into one, beside a snapshot's cells.
namespace scree {

// Returns the parts of the world's bodies and joints that are in `area`, relative to its top left.
BodySet bodies_within(const World& world, Rect area);

// Adds the bodies to the world, keeping only the cells that `arrived` there.
void put_bodies(const BodySet& body_set, World& world, Point corner,
                const std::function<bool(Point)>& arrived);

// `place` is a mirror, a quarter turn or both.
BodySet turned(BodySet body_set, const std::function<Point(Point)>& place);
// Returns the bodies at half the size. `is_kept` says which cell of each four survives.
BodySet halved(const BodySet& body_set, const std::function<bool(Point)>& is_kept);

// Writes out all the state of the bodies, for hashing.
std::string text_of(const BodySet& body_set);

}  // namespace scree
