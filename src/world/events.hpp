#pragma once

#include <cstdint>

#include "id_set.hpp"
#include "scree/geometry.hpp"

namespace scree {

// A cue is a sound that a script or the player's character makes.
enum class Cue : std::uint8_t { Blast, Thunder, Steam, Glass, Rubble, Splash, Thud, Knock, Clang, Chime };

// An event reports something that a tick did, for sound, the shaking of the view and scripts. No pass reads
// one. Events come in no fixed order, so their sizes are whole numbers that sum exactly.
struct Event {
    enum Kind : std::uint8_t {
        Blast,    // `size` is in the units of a material's `blast`.
        Thunder,  // Lightning has struck.
        Boil,     // A cell has turned to vapour.
        Knock,    // A body has struck something. `size` is its mass in cells of water.
        Break,    // `size` cells of a solid have shattered.
        Patter,   // A particle has landed.
        Death,    // An actor has died. `size` is its species.
        Sound,    // `size` is a Cue.
    };

    static Event of(Cue cue, Point where) { return {Sound, where, static_cast<std::int64_t>(cue)}; }

    Kind kind = Blast;
    Point at;
    std::int64_t size = 0;
    MaterialId material = empty_id;
    int speed = 0;  // of a knock, in sixteenths of a cell a tick
};

}  // namespace scree
