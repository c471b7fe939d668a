#pragma once

#include <functional>
#include <string>

#include "world.hpp"

// Bodies on their way out of a world and into one, beside the cells that a snapshot carries.
namespace scree {

// The parts of the world's bodies and joints that are in `area`, as seen from its top left.
Rig rig_within(const World& world, Rect area);

// Adds them to the world, as far as their cells `arrived` there.
void put_rig(const Rig& rig, World& world, Point corner, const std::function<bool(Point)>& arrived);

// `place` is a mirror, a quarter turn or both.
Rig turned(Rig rig, const std::function<Point(Point)>& place);
// At half the size. `is_kept` says which cell of each four is.
Rig halved(const Rig& rig, const std::function<bool(Point)>& is_kept);

// All of its state, for hashing.
std::string text_of(const Rig& rig);

}  // namespace scree
