#pragma once

#include <chrono>
#include <vector>

#include "ui/interface.hpp"

namespace scree {

// One finger is the mouse, or scrolls a list. Two pan and zoom. While a character is steered, a finger on the
// left of the world is a stick, and one elsewhere uses the gear.
class Touch {
public:
    Touch(const Window& window, const Interface& interface) : window_(window), interface_(interface) {}

    void handle(const SDL_TouchFingerEvent& event, Game& game);
    // Call on every frame.
    void advance(std::chrono::nanoseconds elapsed);
    [[nodiscard]] bool is_down() const { return !fingers_.empty(); }

private:
    enum class Role : std::uint8_t { Undecided, Mouse, Scroll, Pinch, Stick, Gear, Spent };
    struct Finger {
        SDL_FingerID id;
        Point start;  // pixels
        Point at;
        bool is_on_world;
        Role role;
    };

    void land(Finger finger, Game& game);
    void slide(Finger& finger, Point to, Game& game);
    void lift(const Finger& finger) const;
    void press(Finger& finger) const;
    void steer(Game& game) const;
    void send(Uint32 type, const Finger& finger, Point pixel) const;

    const Window& window_;
    const Interface& interface_;
    std::vector<Finger> fingers_;
    std::chrono::nanoseconds held_{};
};

}  // namespace scree
