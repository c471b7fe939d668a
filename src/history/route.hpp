#pragma once

#include "reverse_steps.hpp"

namespace scree {

// A route says how to make a state of the history again. It can be played on any thread.
struct Route {
    // This leads from the entry's keyframe to the end of that tick, as far as the entry's own commands go.
    static Route through(const Timeline::Entry& entry, std::size_t commands, std::uint64_t tick);

    Keyframe keyframe;
    std::shared_ptr<const Era> era;
    std::vector<TimedCommand> edits;
    StateId end;
    // These are the revisions at the end of each tick from the keyframe's on, if reverse steps are wanted.
    std::vector<std::uint64_t> revisions{};
};

// This is what playing a route has made.
struct Arrival {
    StateId state;
    std::optional<World> world;
    std::vector<ReverseStep> steps;  // These lead back from it, as far as memory allows.
};

Job play_route(Route route, Tuning tuning, std::shared_ptr<Arrival> arrival);

}  // namespace scree
