#pragma once

#include <chrono>
#include <optional>

#include "chime.hpp"
#include "controls.hpp"
#include "game.hpp"
#include "gamepad.hpp"
#include "mouse_buttons.hpp"
#include "text_input.hpp"
#include "tick_clock.hpp"
#include "timer_texture.hpp"
#include "ui/interface.hpp"
#include "window.hpp"
#include "world_texture.hpp"

namespace scree {

// The frame loop.
class App {
public:
    explicit App(const PlayOptions& options, std::optional<OpenedFile> file = {});

    // Until the player quits.
    void run();
    // Takes input, steps as far as `elapsed` calls for, and draws.
    void frame(std::chrono::nanoseconds elapsed);
    // Whether nothing can change until the next event.
    [[nodiscard]] bool is_idle() const;

    [[nodiscard]] Game& game() { return game_; }
    [[nodiscard]] const Window& window() const { return window_; }
    [[nodiscard]] const Chime& chime() const { return chime_; }
    [[nodiscard]] const Interface& interface() const { return interface_; }
    [[nodiscard]] Viewport viewport() const { return game_.camera.viewport(); }

private:
    [[nodiscard]] int speed() const {
        return game_.is_running() && game_.timer() == nullptr ? game_.speed_doublings : 0;
    }
    void take_events();
    void handle(SDL_Event event);
    void follow_window(Uint8 change);
    WorldTexture::Textures updated_textures();
    void draw_world(SDL_Texture* texture) const;
    void draw(std::chrono::nanoseconds elapsed);

    Game game_;
    Window window_;
    Interface interface_;
    MouseButtons buttons_;
    TextInput text_input_;
    Controls controls_;
    Gamepad gamepad_;
    Chime chime_;
    TickClock clock_;
    Timings timings_;
    WorldTexture texture_;
    std::optional<TimerTexture> timer_texture_;
    int frames_to_settle_;
    bool minimised_ = false;
};

}  // namespace scree
