#include "key_names.hpp"

#include <SDL_keyboard.h>
#include <fmt/core.h>

namespace scree {

// The game numbers its keys as SDL does.
static_assert(key::f(1) == SDLK_F1 && key::f(12) == SDLK_F12 && key::backspace == SDLK_BACKSPACE &&
              key::tab == SDLK_TAB && key::enter == SDLK_RETURN && key::escape == SDLK_ESCAPE &&
              key::del == SDLK_DELETE && key::page_up == SDLK_PAGEUP && key::end == SDLK_END &&
              key::page_down == SDLK_PAGEDOWN && key::right == SDLK_RIGHT && key::left == SDLK_LEFT &&
              key::down == SDLK_DOWN && key::up == SDLK_UP);

bool is_azerty() {
    return SDL_GetKeyFromScancode(SDL_SCANCODE_Q) == SDLK_a;
}

std::string describe(Shortcut shortcut) {
    constexpr std::array buttons{"Left click", "Middle click", "Right click"};
    if (shortcut.key < 0)
        return shortcut.key < key::right_button ? fmt::format("Button {}", -shortcut.key)
                                                : buttons[static_cast<std::size_t>(-shortcut.key - 1)];
    // These two go by their place, since many layouts hide the brackets behind AltGr.
    if (shortcut.key == SDLK_LEFTBRACKET || shortcut.key == SDLK_RIGHTBRACKET) {
        const bool left = shortcut.key == SDLK_LEFTBRACKET;
        std::string name = SDL_GetKeyName(
            SDL_GetKeyFromScancode(left ? SDL_SCANCODE_LEFTBRACKET : SDL_SCANCODE_RIGHTBRACKET));
        // SDL has no name for a dead key.
        if (!name.empty()) return name;
        if (left && is_azerty()) return "^";
        return left ? "Right of P" : "2nd right of P";
    }
    // Without Shift, that key zooms out.
    if (shortcut == Shortcut{SDLK_6, true} && is_azerty()) shortcut.shift = true;
    return fmt::format("{}{}{}", shortcut.ctrl ? "Ctrl+" : "", shortcut.shift ? "Shift+" : "",
                       SDL_GetKeyName(shortcut.key));
}

std::string caption_of(const Action& action) {
    const std::string keys = describe(action.shortcut);
    return keys.empty() ? action.label : action.label + "  ·  " + keys;
}

}  // namespace scree
