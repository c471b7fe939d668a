#pragma once

#include <optional>

#include "game.hpp"
#include "window.hpp"

namespace scree {

// Lets a game controller steer the character, or without the Play tool, gravity: by its left stick while that
// is pushed, or else its tilt sensor.
class Gamepad {
public:
    Gamepad();

    void handle(const SDL_Event& event, Game& game);
    // Call on every frame.
    void follow_settings(const Game& game);

private:
    bool play(const SDL_Event& event, Game& game);
    void push_stick(Game& game);
    void tilt(const SDL_ControllerSensorEvent& event, Game& game);

    std::unique_ptr<SDL_GameController, SdlDeleter<SDL_GameControllerClose>> controller_;
    Pilot::Sticks sticks_;
    Gravity stick_{0, 0};
    std::optional<Gravity> before_push_;
    Gravity smoothed_tilt_;
};

}  // namespace scree
