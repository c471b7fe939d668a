#pragma once

#include "timeline.hpp"

namespace scree {

// Holds what a player has written rather than painted. It outlasts a return to the past, since trying it
// again is the reason to go there.
struct Authored {
    // Returns the commands that give it to a world.
    [[nodiscard]] std::vector<Command> commands() const;

    Catalogue materials{};
    std::optional<std::string> script{};
};

// Gathers what the commands after the timeline's position define.
Authored authored_after(const Timeline& timeline);
// Gathers what `now` has, and `then` lacks or has in another form.
Authored authored_since(const Sandbox& then, const Sandbox& now);

}  // namespace scree
