#pragma once

#include <stop_token>
#include <vector>

#include "keyframes.hpp"
#include "scree/sandbox.hpp"

namespace scree {

// A shot is a stretch of play with no jump in it.
struct Shot {
    Keyframe keyframe;                 // taken at the first tick, or before it
    std::vector<TimedCommand> script;  // the scene's commands that were still to run then
    std::vector<TimedCommand> edits;   // the player's commands
    std::uint64_t first_tick = 0;
    std::uint64_t ticks = 0;
};

// Footage is play that can be run again, exactly and on any thread. It holds no pictures, so it is small.
struct Footage {
    [[nodiscard]] std::uint64_t ticks() const;

    std::vector<Shot> shots;  // An undo, a rewind or another world lies between each two shots.
    Size world;               // the world's size at the end
};

// Runs footage in a world of its own. The footage must have a shot, and must outlive the playback.
class Playback {
public:
    explicit Playback(const Footage& footage);

    // Plays forward until `ticks` of the footage have been played. Returns false if it was stopped first.
    bool play_to(std::uint64_t ticks, const std::stop_token& stop = {});
    [[nodiscard]] Sandbox& sandbox() { return sandbox_; }

private:
    void begin_shot();
    void make_due_edits();

    const Footage& footage_;
    Sandbox sandbox_;
    std::size_t shot_ = 0;
    std::size_t edits_made_ = 0;
    std::uint64_t ticks_before_shot_ = 0;
};

}  // namespace scree
