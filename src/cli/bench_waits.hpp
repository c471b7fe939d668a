#pragma once

#include "subcommands.hpp"

namespace scree {

// These say how long the player is kept waiting, in milliseconds, by the game on two threads.
struct Waits {
    // Each of these runs from the key to the world's being there. The first step has ticks to play again.
    double first_step_back = 0;
    double mean_step_back = 0;
    double worst_step_back = 0;
    // Each of these is the longest frame during that work, with the drawing of the world.
    double seek_frame = 0;
    double undo_frame = 0;
    double save_frame = 0;
    double load_frame = 0;
};

// Plays the scene for the options' ticks, and then does all that in real time.
Waits time_waits(Loaded scene, const BenchOptions& options);

}  // namespace scree
