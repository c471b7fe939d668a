#pragma once

#include <SDL_events.h>

#include <optional>

#include "scree/geometry.hpp"

namespace scree {

// Makes the presses and releases of each button alternate, whatever the window misses. A release can go to
// another program. SDL then takes the button to be down still, and drops its next press as a repeat.
class MouseButtons {
public:
    // A release from this mouse is a cancellation. No real one has the id; SDL keeps the one above it for
    // touches.
    static constexpr Uint32 cancelling_mouse = SDL_TOUCH_MOUSEID - 1;

    // A poll holds the buttons that are down at one moment, as masks.
    struct Poll {
        Uint32 for_sdl = 0;
        Uint32 for_desktop = 0;
        bool over_window = false;  // The pointer is over the window.
    };

    // Returns whether the release only ends a press whose real end was missed, and so must not complete
    // anything.
    static bool is_cancellation(const SDL_MouseButtonEvent& event);

    // Returns a press or a release that was missed, and has to be handled before this event.
    [[nodiscard]] std::optional<SDL_Event> missed_before(const SDL_Event& event) const;
    // Returns a missed press or release that only the desktop knows of. The event queue must be empty.
    std::optional<SDL_Event> missed_according_to(const Poll& poll);
    // Call for each event that is handled, the missed ones included.
    void follow(const SDL_Event& event);

    // Returns whether a press or a release may come without an event, so that it has to be polled for.
    [[nodiscard]] bool needs_polling(bool over_window) const {
        return doubted_ != 0 || (stuck_ != 0 && over_window);
    }

private:
    Uint32 held_ = 0;     // The game has been told that these buttons are down.
    Uint32 doubted_ = 0;  // These were down while the focus or the pointer left the window.
    Uint32 stuck_ = 0;    // These are known to be up, though SDL has them down.
    Point pointer_;
};

}  // namespace scree
