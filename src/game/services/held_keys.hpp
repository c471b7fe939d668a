#pragma once

#include "actions/shortcut.hpp"
#include "live_world.hpp"

namespace scree {

// Passes to the world the keys that its parts and motors listen for. Those are then no shortcuts while it
// runs.
class HeldKeys {
public:
    // Returns whether the world has taken the key. It must be between ticks.
    bool press(Key key, LiveWorld& world);
    bool release(Key key, LiveWorld& world);
    void release_all(LiveWorld& world);

private:
    void send(std::uint64_t keys, LiveWorld& world);

    std::uint64_t down_ = 0;  // as in HeldInput
};

}  // namespace scree
