#include "controls.hpp"

#include <SDL.h>

#include <cmath>
#include <utility>

#include "key_names.hpp"
#include "mouse_buttons.hpp"

namespace scree {
namespace {

// Passes the mouse to a mode that paints its own picture.
void point_at_picture(const SDL_Event& event, bool on_canvas, Mode& mode) {
    using Does = Mode::Pointer::Does;
    if (event.type == SDL_MOUSEBUTTONDOWN && on_canvas)
        mode.point({Does::Press, {event.button.x, event.button.y}});
    if (event.type == SDL_MOUSEMOTION) mode.point({Does::Move, {event.motion.x, event.motion.y}});
    if (event.type == SDL_MOUSEBUTTONUP) mode.point({Does::Release, {event.button.x, event.button.y}});
}

// Returns whether the world listens for the key, and has taken it.
bool offer_to_world(Game& game, Shortcut key) {
    return !key.ctrl && !key.shift && (game.mode().rules().is_free || !game.mode().rules().has_panels) &&
           game.held_keys.press(key.key, game.world);
}

// Returns whether the dialog of the character's keys was waiting for this one. Escape leaves the place empty.
bool rebind(Game& game, Key key) {
    auto* const form = std::get_if<BindingsForm>(&game.dialogs.current());
    if (form == nullptr || !form->waiting) return false;
    const auto [control, place] = *std::exchange(form->waiting, std::nullopt);
    // A control that had the key gets this one's in exchange.
    const Key old = game.preferences.bindings[control][place];
    for (auto& keys : game.preferences.bindings) std::ranges::replace(keys, key, old);
    game.preferences.bindings[control][place] = key == key::escape ? key::none : key;
    return true;
}

// Escape gives the tools back, or in a game that has none, pauses.
void stop_steering(Game& game) {
    game.mode().rules().is_free ? game.tools.choose(*game.tools.last_shape) : action("time.pause").run(game);
}

}  // namespace

bool Controls::steer(const SDL_Event& event, const Given& given, Game& game) {
    const bool is_key = event.type == SDL_KEYDOWN || event.type == SDL_KEYUP;
    const bool is_down = event.type == SDL_KEYDOWN || event.type == SDL_MOUSEBUTTONDOWN;
    if (!is_key && event.type != SDL_MOUSEBUTTONDOWN && event.type != SDL_MOUSEBUTTONUP) return false;
    const Key key = is_key ? shortcut_of(event.key.keysym).key : -Key{event.button.button};
    if (is_down && rebind(game, key)) return true;
    if (!is_down) return game.pilot.use_key(key, false) && key == ' ';
    if (!(is_key ? given.keys && (event.key.keysym.mod & (KMOD_CTRL | KMOD_GUI | KMOD_LALT)) == 0
                 : given.canvas))
        return false;
    if (key == key::escape && game.tools.tool == &tool::play && !game.progress()) {
        if (event.key.repeat == 0) stop_steering(game);
        return true;
    }
    if (game.pilot.use_key(key, true)) {
        // A machine in the world may listen for the same key.
        if (is_key && key != ' ') game.request([&game, key] { offer_to_world(game, {key}); });
        return true;
    }
    // A key that is still held when the character dies must not turn into a shortcut.
    return is_key && event.key.repeat != 0 && game.tools.tool == &tool::play && key != key::backspace;
}

Shortcut shortcut_of(SDL_Keysym key) {
    Shortcut shortcut{key.sym, (key.mod & (KMOD_CTRL | KMOD_GUI)) != 0, (key.mod & KMOD_SHIFT) != 0};
    const bool plus = key.sym == SDLK_PLUS || key.sym == SDLK_EQUALS || key.sym == SDLK_KP_PLUS;
    const bool minus = key.sym == SDLK_MINUS || key.sym == SDLK_KP_MINUS;
    if ((plus || minus) && shortcut.ctrl) return {plus ? SDLK_PLUS : SDLK_MINUS, true};
    // SDL gives AZERTY's top row as digits, which hides the minus on its 6.
    if (is_azerty() && shortcut.ctrl && !shortcut.shift && key.scancode == SDL_SCANCODE_6)
        return {SDLK_MINUS, true};
    // Digits and brackets go by their place, because AZERTY needs Shift for digits and AltGr for brackets.
    if (key.scancode >= SDL_SCANCODE_1 && key.scancode <= SDL_SCANCODE_0) {
        shortcut.key = SDLK_0 + (key.scancode - SDL_SCANCODE_1 + 1) % 10;
        if (shortcut.ctrl) shortcut.shift = false;  // Shift is held out of habit, to get a digit.
    } else if (plus || minus) {
        return {plus ? SDLK_RIGHTBRACKET : SDLK_LEFTBRACKET};
    } else if (key.scancode == SDL_SCANCODE_LEFTBRACKET || key.scancode == SDL_SCANCODE_RIGHTBRACKET) {
        return {key.scancode == SDL_SCANCODE_LEFTBRACKET ? SDLK_LEFTBRACKET : SDLK_RIGHTBRACKET};
    } else if (key.sym > SDLK_DELETE && key.scancode >= SDL_SCANCODE_A && key.scancode <= SDL_SCANCODE_Z) {
        // On a Cyrillic or Greek keyboard, a letter's place stands for it.
        shortcut.key = SDLK_a + (key.scancode - SDL_SCANCODE_A);
    }
    // Shortcuts that players know from other programs work too.
    if (shortcut == Shortcut{SDLK_z, true, true}) return {SDLK_y, true};
    if (shortcut.key == SDLK_p && shortcut.ctrl) return {SDLK_k, true};
    if (shortcut.key == SDLK_HOME) return {SDLK_0, true};
    if (shortcut.key == SDLK_KP_ENTER) shortcut.key = SDLK_RETURN;
    return shortcut;
}

bool Controls::would_pan(const Game& game) const {
    return panning_ || space_ != Space::Up || game.tools.tool->pans;
}

void Controls::follow_pointer(Game& game) const {
    const Point cell = game.camera.viewport().cell_at(pointer_);
    const bool shift = (modifiers_ & KMOD_SHIFT) != 0;
    // Outlines follow the pointer at once, even if a stroke must wait for the tick to end.
    game.request([&game, cell, shift] { game.editor.move(cell, shift); });
    game.editor.point_at(cell, shift);
}

// The first click of two may have closed a menu, a card or a dialog. The second was not aimed at the world.
bool Controls::repeats_a_click_on_a_panel(const SDL_MouseButtonEvent& event, const Given& given) {
    constexpr int slack = 4;  // pixels
    const bool repeats =
        event.clicks > 1 && panel_click_ && Rect::of(*panel_click_).grown(slack).contains(pointer_);
    panel_click_ = repeats || !given.canvas ? std::optional(pointer_) : std::nullopt;
    return repeats;
}

void Controls::press_button(Uint8 button, const Given& given, Game& game) {
    if (button > SDL_BUTTON_RIGHT || panning_) return;
    // A second button gives up the gesture of the first.
    if (button_ != 0) return game.request([&game] { game.editor.interrupt(); });
    button_ = button;
    const Point cell = game.camera.viewport().cell_at(pointer_);
    if (button == SDL_BUTTON_MIDDLE || (button == SDL_BUTTON_LEFT && would_pan(game))) {
        panning_ = true;
        if (space_ == Space::Down) space_ = Space::Dragged;
    } else if (button == SDL_BUTTON_LEFT && (modifiers_ & KMOD_LALT) != 0) {
        game.request([&game, cell] {
            game.editor.point_at(cell, false);
            tool::pick.press(game, false);
        });
    } else {
        game.request([&game, cell, sign = given.sign, right = button == SDL_BUTTON_RIGHT,
                      shift = (modifiers_ & KMOD_SHIFT) != 0] {
            game.editor.press(game.tools.tool == &tool::sign ? sign.value_or(cell) : cell, right, shift);
        });
    }
}

void Controls::release_button(const SDL_MouseButtonEvent& event, Game& game) {
    if (event.button != button_) return;
    button_ = 0;
    panning_ = false;
    game.request([&game, given_up = MouseButtons::is_cancellation(event)] {
        given_up ? game.editor.interrupt() : game.editor.release();
    });
}

void Controls::move_to(Point pixel, Game& game) {
    if (panning_) game.camera.pan(pixel - pointer_);
    pointer_ = pixel;
    follow_pointer(game);
}

void Controls::turn_wheel(const SDL_MouseWheelEvent& event, Game& game) {
    constexpr float pan_pixels = 48;  // pixels a notch
    const bool pans = (modifiers_ & KMOD_SHIFT) != 0;
    if (pans || std::abs(event.preciseX) > std::abs(event.preciseY)) {
        if (game.camera.shows_everything()) return;
        return game.camera.pan(
            {static_cast<int>(-event.preciseX * pan_pixels), static_cast<int>(event.preciseY * pan_pixels)});
    }
    wheel_ += event.preciseY;
    const auto notches = static_cast<int>(wheel_);
    wheel_ -= static_cast<float>(notches);
    if ((modifiers_ & (KMOD_CTRL | KMOD_GUI)) != 0 || would_pan(game)) {
        if (space_ == Space::Down) space_ = Space::Dragged;
        game.camera.zoom(notches, pointer_);
    } else {
        game.tools.resize(notches);
    }
}

void Controls::use_key(const SDL_KeyboardEvent& event, bool heard, Game& game) {
    modifiers_ = event.keysym.mod;
    const bool pressed = event.state == SDL_PRESSED;
    // Space pauses when it is let go, unless it was held to pan.
    if (event.keysym.sym == SDLK_SPACE) {
        if (pressed && heard && event.repeat == 0) space_ = Space::Down;
        if (pressed && heard) game.request([&game] { offer_to_world(game, {' '}); });
        if (pressed) return;
        game.request([&game, pauses = std::exchange(space_, Space::Up) == Space::Down] {
            if (!game.held_keys.release(' ', game.world) && pauses) action("time.pause").run(game);
        });
        return;
    }
    const Shortcut shortcut = shortcut_of(event.keysym);
    if (!pressed) game.request([&game, shortcut] { game.held_keys.release(shortcut.key, game.world); });
    // A key that is held would pile up requests faster than long work can carry them out.
    if (event.repeat != 0 && game.tasks.is_blocking()) return;
    // Alt's combinations belong to the desktop.
    if (!pressed || !heard || shortcut.key == SDLK_UNKNOWN || (modifiers_ & KMOD_LALT) != 0) return;
    if (shortcut.key == key::escape && game.progress()) return game.cancel_work();
    game.request([&game, shortcut, repeated = event.repeat != 0] {
        if (offer_to_world(game, shortcut)) return;
        const auto actions = all_actions();
        const auto found = std::ranges::find_if(
            actions, [&](const Action& each) { return each.shortcut == shortcut && each.is_possible(game); });
        if (found != actions.end() && (!repeated || found->repeats)) found->effect(game);
    });
}

bool Controls::handle(const SDL_Event& event, const Given& given, Game& game) {
    if (steer(event, given, game)) return event.type == SDL_KEYDOWN || event.type == SDL_MOUSEBUTTONDOWN;
    edit(event, given, game);
    return false;
}

void Controls::edit(const SDL_Event& event, const Given& given, Game& game) {
    if (event.type == SDL_MOUSEBUTTONUP) release_button(event.button, game);
    if (!game.mode().rules().shows_cells && event.type >= SDL_MOUSEMOTION && event.type <= SDL_MOUSEWHEEL)
        return point_at_picture(event, given.canvas, game.mode());
    switch (event.type) {
        case SDL_MOUSEBUTTONDOWN:
            pointer_ = {event.button.x, event.button.y};
            if (!repeats_a_click_on_a_panel(event.button, given) && given.canvas)
                press_button(event.button.button, given, game);
            break;
        case SDL_MOUSEMOTION: move_to({event.motion.x, event.motion.y}, game); break;
        case SDL_MOUSEWHEEL:
            if (given.canvas) turn_wheel(event.wheel, game);
            break;
        case SDL_KEYDOWN:
        case SDL_KEYUP: use_key(event.key, given.keys, game); break;
        case SDL_WINDOWEVENT:
            if (event.window.event == SDL_WINDOWEVENT_FOCUS_LOST ||
                event.window.event == SDL_WINDOWEVENT_MINIMIZED) {
                space_ = Space::Up;
                modifiers_ = 0;
                game.pilot.let_go();
                game.request([&game] { game.held_keys.release_all(game.world); });
            }
            break;
        default: break;
    }
}

}  // namespace scree
