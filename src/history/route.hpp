#pragma once

#include "reverse_steps.hpp"

namespace scree {

// A route says how to make a state of the history again. It can be played on any thread.
struct Route {
    // Makes the route from the entry's keyframe to the end of `tick`, with the entry's first `commands`
    // commands.
    static Route through(const Timeline::Entry& entry, std::size_t commands, std::uint64_t tick);

    Keyframe keyframe;
    std::shared_ptr<const Era> era;
    std::vector<TimedCommand> edits;
    StateId end;
    // If reverse steps are wanted, this lists the revision at the end of each tick from the keyframe's on.
    std::vector<std::uint64_t> revisions{};
};

// An arrival is the result of playing a route.
struct Arrival {
    StateId state;
    std::optional<World> world;
    std::vector<ReverseStep> steps;  // The steps lead back from `state`, as far as memory allows.
};

Job play_route(Route route, Tuning tuning, std::shared_ptr<Arrival> arrival);

}  // namespace scree
