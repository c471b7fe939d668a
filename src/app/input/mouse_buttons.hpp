#pragma once

#include <SDL_events.h>

#include <optional>

#include "scree/geometry.hpp"

namespace scree {

// Makes the presses and releases of each button alternate, whatever the window misses. A release can go to
// another program. SDL then takes the button to be down still, and drops its next press as a repeat.
class MouseButtons {
public:
    // The buttons that are down at one moment, as masks.
    struct Poll {
        Uint32 for_sdl = 0;
        Uint32 for_desktop = 0;
        bool over_window = false;  // the pointer
    };

    // Whether the release only ends a press whose real end was missed, and so must not complete anything.
    static bool is_cancellation(const SDL_MouseButtonEvent& event);

    // A press or a release that has to be handled before this event, if one was missed.
    [[nodiscard]] std::optional<SDL_Event> missed_before(const SDL_Event& event) const;
    // The same for what only the desktop knows. No event may be waiting.
    std::optional<SDL_Event> missed_according_to(const Poll& poll);
    // For each event that is handled, the missed ones included.
    void follow(const SDL_Event& event);

    // Whether a press or a release may come without an event, so that it has to be polled for.
    [[nodiscard]] bool needs_polling(bool over_window) const {
        return doubted_ != 0 || (stuck_ != 0 && over_window);
    }

private:
    Uint32 held_ = 0;     // as far as the game has been told
    Uint32 doubted_ = 0;  // down while the focus or the pointer left the window
    Uint32 stuck_ = 0;    // known to be up, though SDL has them down
    Point pointer_;
};

}  // namespace scree
