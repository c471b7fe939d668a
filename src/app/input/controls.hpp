#pragma once

#include <SDL_events.h>

#include <optional>

#include "actions/actions.hpp"

namespace scree {

// Returns the shortcut that a key press stands for, on any keyboard layout.
Shortcut shortcut_of(SDL_Keysym key);

// Turns the mouse and keyboard into gestures and actions. It relies on MouseButtons for a release after each
// press.
class Controls {
public:
    // The panels supply these facts about an event.
    struct Given {
        bool keys = true;    // The game gets no keys while a menu, a dialog or a text field has them.
        bool canvas = true;  // The pointer is on the world, and nothing covers it.
        std::optional<Point> sign{};  // The pointer is on the text of the sign at this cell.
    };

    // Returns true for a press that the panels must not see.
    bool handle(const SDL_Event& event, const Given& given, Game& game);
    // The cell under a still pointer changes with the camera.
    void follow_pointer(Game& game) const;

    [[nodiscard]] Point pointer() const { return pointer_; }
    [[nodiscard]] bool would_pan(const Game& game) const;

private:
    enum class Space : std::uint8_t { Up, Down, Dragged };

    // Returns whether the event was for the character, or for the choosing of its keys.
    static bool steer(const SDL_Event& event, const Given& given, Game& game);
    void edit(const SDL_Event& event, const Given& given, Game& game);
    [[nodiscard]] bool repeats_a_click_on_a_panel(const SDL_MouseButtonEvent& event, const Given& given);
    void press_button(Uint8 button, const Given& given, Game& game);
    void release_button(const SDL_MouseButtonEvent& event, Game& game);
    void move_to(Point pixel, Game& game);
    void turn_wheel(const SDL_MouseWheelEvent& event, Game& game);
    void use_key(const SDL_KeyboardEvent& event, bool heard, Game& game);

    Uint8 button_ = 0;  // This button began the drag.
    bool panning_ = false;
    Space space_ = Space::Up;
    Uint16 modifiers_ = 0;
    float wheel_ = 0;  // Unused notches add up here, since a trackpad sends fractions.
    Point pointer_;
    std::optional<Point> panel_click_;  // The last press was here, unless it was on the world.
};

}  // namespace scree
