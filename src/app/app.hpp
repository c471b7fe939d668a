#pragma once

#include <chrono>
#include <optional>

#include "chime.hpp"
#include "game.hpp"
#include "input/controls.hpp"
#include "input/gamepad.hpp"
#include "input/mouse_buttons.hpp"
#include "input/text_input.hpp"
#include "input/touch.hpp"
#include "speaker.hpp"
#include "tick_clock.hpp"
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
        return game_.is_running() && !game_.mode().rules().keeps_time ? game_.world.speed_doublings : 0;
    }
    void take_events();
    void handle(SDL_Event event);
    void follow_window(Uint8 change);
    void take_ticks(bool was_in_a_tick);
    void play_sounds();
    void read_world();
    void draw_world() const;
    void draw(std::chrono::nanoseconds elapsed);

    Game game_;
    Window window_;
    Interface interface_;
    MouseButtons buttons_;
    TextInput text_input_;
    Controls controls_;
    Touch touch_{window_, interface_};
    Gamepad gamepad_;
    Chime chime_;
    Speaker speaker_;
    TickClock clock_;
    std::chrono::nanoseconds unclocked_{};  // This much time has passed during the tick that is under way.
    Timings timings_;
    WorldTexture texture_;
    int frames_to_settle_;
    bool minimised_ = false;
};

}  // namespace scree
