#pragma once

#include "marks.hpp"
#include "world.hpp"

namespace scree {

// All that the motion rules see during one tick.
struct Field {
    Size size;
    Cells cells;
    Marks::View marks;
    const MaterialTable& materials;
    Activity& activity;
    Dice dice;
    bool rightward;  // this tick's scan direction
};

}  // namespace scree
