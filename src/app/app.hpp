#pragma once

#include <chrono>
#include <optional>

#include "chime.hpp"
#include "controls.hpp"
#include "game.hpp"
#include "gamepad.hpp"
#include "tick_clock.hpp"
#include "timer_texture.hpp"
#include "ui/interface.hpp"
#include "window.hpp"
#include "world_texture.hpp"

namespace scree {

// The frame loop.
class App {
public:
    explicit App(const PlayOptions& options);

    // Until the player quits.
    void run();
    // Takes input, steps as far as `elapsed` calls for, and draws.
    void frame(std::chrono::nanoseconds elapsed);
    // Whether nothing can change until the next event.
    [[nodiscard]] bool is_idle() const;

    [[nodiscard]] Game& game() { return game_; }
    [[nodiscard]] const Window& window() const { return window_; }
    [[nodiscard]] const Chime& chime() const { return chime_; }
    [[nodiscard]] Viewport viewport() const;

private:
    void take_events();
    void handle(const SDL_Event& event);
    SDL_Texture* updated_texture();
    void draw(std::chrono::nanoseconds elapsed);

    Window window_;
    Interface interface_;
    Game game_;
    Controls controls_;
    Gamepad gamepad_;
    Chime chime_;
    TickClock clock_;
    Timings timings_;
    std::optional<WorldTexture> texture_;
    std::optional<TimerTexture> timer_texture_;
    std::uint64_t generation_shown_ = 0;
    int frames_to_settle_;
    bool minimised_ = false;
};

}  // namespace scree
