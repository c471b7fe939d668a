#include "controls.hpp"

#include <SDL.h>

#include <cmath>

#include "actions.hpp"
#include "hourglass_painter.hpp"

namespace scree {
namespace {

Shortcut shortcut_of(SDL_Keysym key) {
    Shortcut shortcut{key.sym, (key.mod & (KMOD_CTRL | KMOD_GUI)) != 0, (key.mod & KMOD_SHIFT) != 0};
    // On a Cyrillic or Greek keyboard, a letter's place stands for it.
    if (key.sym > SDLK_DELETE && key.scancode >= SDL_SCANCODE_A && key.scancode <= SDL_SCANCODE_Z) {
        shortcut.key = SDLK_a + (key.scancode - SDL_SCANCODE_A);
    }
    // Many layouts hide the brackets behind AltGr.
    if (key.sym == SDLK_MINUS || key.sym == SDLK_KP_MINUS) return {SDLK_LEFTBRACKET};
    if (key.sym == SDLK_PLUS || key.sym == SDLK_EQUALS || key.sym == SDLK_KP_PLUS) return {SDLK_RIGHTBRACKET};
    return shortcut;
}

void press(const SDL_KeyboardEvent& event, Game& game) {
    // By place, because some layouts need Shift for digits.
    const int digit = event.keysym.scancode - SDL_SCANCODE_1;
    if (digit >= 0 && digit < 10) {
        const bool shifted = (event.keysym.mod & KMOD_SHIFT) != 0 && digit < 2;
        const std::string_view name = Palette::basics[static_cast<std::size_t>(shifted ? digit + 10 : digit)];
        if (game.sandbox().world().materials().has(name)) game.brush.pick(name);
        return;
    }
    const Shortcut pressed = shortcut_of(event.keysym);
    for (const Action& each : all_actions()) {
        if (pressed.key != SDLK_UNKNOWN && each.shortcut == pressed && (event.repeat == 0 || each.repeats))
            each.run(game);
    }
}

// Returns whether the event was the mouse's.
bool turn_glass(const SDL_Event& event, Rect canvas, const Viewport& viewport, Timer& timer) {
    const auto bearing = [&](int x, int y) {
        const Point pivot = viewport.corner_of(HourglassPainter::pivot);
        return std::atan2(y - pivot.y, x - pivot.x);
    };
    if (event.type == SDL_MOUSEBUTTONDOWN) {
        if (canvas.contains({event.button.x, event.button.y}))
            timer.grab(bearing(event.button.x, event.button.y));
    } else if (event.type == SDL_MOUSEMOTION && event.motion.state != 0) {
        timer.drag(bearing(event.motion.x, event.motion.y));
    } else if (event.type == SDL_MOUSEMOTION || event.type == SDL_MOUSEBUTTONUP) {
        timer.let_go();
    } else {
        return false;
    }
    return true;
}

}  // namespace

void Controls::handle(const SDL_Event& event, Rect canvas, const Viewport& viewport, Game& game) {
    if (game.timer() != nullptr && turn_glass(event, canvas, viewport, *game.timer())) return;
    const auto on_canvas = [&] { return canvas.contains(pointer_); };
    switch (event.type) {
        case SDL_MOUSEBUTTONDOWN:
            pointer_ = {event.button.x, event.button.y};
            if (on_canvas() &&
                (event.button.button == SDL_BUTTON_LEFT || event.button.button == SDL_BUTTON_RIGHT)) {
                button_ = event.button.button;
                game.begin_stroke(viewport.cell_at(pointer_), button_ == SDL_BUTTON_RIGHT);
            }
            break;
        case SDL_MOUSEMOTION:
            pointer_ = {event.motion.x, event.motion.y};
            // The release may have gone to another program.
            if (game.is_stroking() && (event.motion.state & SDL_BUTTON(button_)) == 0) game.end_stroke();
            game.move_stroke(viewport.cell_at(pointer_));
            break;
        case SDL_MOUSEBUTTONUP:
            if (event.button.button == button_) game.end_stroke();
            break;
        case SDL_MOUSEWHEEL:
            if (on_canvas()) {
                wheel_ += event.wheel.preciseY;
                const auto notches = static_cast<int>(wheel_);
                wheel_ -= static_cast<float>(notches);
                game.brush.resize(notches);
            }
            break;
        case SDL_KEYDOWN:
            if (!canvas.empty()) press(event.key, game);
            break;
        case SDL_WINDOWEVENT:
            if (event.window.event == SDL_WINDOWEVENT_FOCUS_LOST ||
                event.window.event == SDL_WINDOWEVENT_MINIMIZED) {
                game.end_stroke();
            }
            break;
        default: break;
    }
}

}  // namespace scree
