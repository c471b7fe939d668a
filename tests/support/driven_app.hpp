#pragma once

#include <optional>

#include "app.hpp"
#include "input/key_names.hpp"
#include "modes/hourglass_mode.hpp"
#include "modes/puzzle_mode.hpp"

namespace scree::test {

// The whole game on SDL's dummy display, fed events and time by the test.
class DrivenApp {
public:
    explicit DrivenApp(const PlayOptions& options);
    DrivenApp() : DrivenApp(PlayOptions{}) {}

    void frames(int count, int hertz = 60);
    void move(Point pixel, Uint32 buttons_held = 0);
    void press(Point pixel, Uint8 button = SDL_BUTTON_LEFT);
    void release(Point pixel, Uint8 button = SDL_BUTTON_LEFT);
    // Both queued before the next frame, as a quick click is.
    void click(Point pixel, Uint8 button = SDL_BUTTON_LEFT);
    void double_click(Point pixel);
    void key(SDL_Keycode code, Uint16 modifiers = 0);
    void type(std::string_view text);
    void window_event(SDL_WindowEventID change);
    void send(SDL_Event event);

    [[nodiscard]] Game& game() { return app->game(); }
    [[nodiscard]] Point pixel_of(Point cell) const;
    [[nodiscard]] Picture screenshot(Rect area) const;

    std::optional<App> app;
};

}  // namespace scree::test
