#pragma once

#include "footage.hpp"
#include "timeline.hpp"

// Excerpts are parts of a timeline that can leave it, to be played or saved on another thread.
namespace scree {

// A moment is one state, with its description.
struct Moment {
    [[nodiscard]] Sandbox rebuild() const;
    // Rebuilds in slices. The moment and the result must outlive the job.
    [[nodiscard]] Job rebuild_into(std::optional<Sandbox>& result) const;

    Keyframe keyframe;
    std::shared_ptr<const Era> era;
    About about;
    std::vector<Command> edits{};  // These edits were made after the keyframe, at its tick.
};

// A replay is the earliest kept state and the commands that lead from it. The last command marks its end.
struct Replay {
    [[nodiscard]] std::uint64_t ticks() const { return commands.back().tick - start.counters.tick; }

    Keyframe start;
    About about;
    std::vector<TimedCommand> commands;
};

// Gives the start of the timeline, with the edits of that tick made.
Moment first_moment_of(const Timeline& timeline, const About& about);
// Each of these ends at the timeline's position. The shot is shorter if the timeline is.
Replay replay_of(const Timeline& timeline, const Sandbox& now);
Shot last_shot_of(const Timeline& timeline, std::uint64_t ticks);

}  // namespace scree
