#pragma once

#include "grid/marks.hpp"
#include "tick.hpp"

namespace scree {

// With attraction, this works out the field, and takes the place of the motion, liquid and flow passes.
class PlanetPass {
public:
    explicit PlanetPass(Size world) : marks_(world) {}

    void run(const Tick& tick);

private:
    Marks marks_;
};

// Each of these works on the tiles that are due, or on all if the field has changed. The marks are clear
// before and after.
void move_in_the_field(World& world, Marks::View marks, bool everywhere);
void level_in_the_field(World& world, Marks::View marks, bool everywhere);

}  // namespace scree
