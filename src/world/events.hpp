#pragma once

#include <cstdint>

#include "id_set.hpp"
#include "scree/geometry.hpp"

namespace scree {

// An event reports something that a tick did, for sound and the shaking of the view. Nothing in the
// simulation reads one. Events come in no fixed order, so their sizes are whole numbers that sum exactly.
struct Event {
    enum Kind : std::uint8_t {
        Blast,    // `size` is in the units of a material's `blast`.
        Thunder,  // Lightning has struck.
        Boil,     // A cell has turned to vapour.
        Knock,    // A body has struck something. `size` is its mass in cells of water.
        Break,    // `size` cells of a solid have shattered.
        Patter,   // A particle has landed.
    };

    Kind kind = Blast;
    Point at;
    std::int64_t size = 0;
    MaterialId material = empty_id;
    int speed = 0;  // of a knock, in sixteenths of a cell a tick
};

}  // namespace scree
