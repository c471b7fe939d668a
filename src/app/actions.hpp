#pragma once

#include <SDL_keycode.h>

#include <span>
#include <string>
#include <string_view>

#include "game.hpp"

namespace scree {

struct Shortcut {
    SDL_Keycode key = SDLK_UNKNOWN;
    bool ctrl = false;
    bool shift = false;

    friend bool operator==(Shortcut, Shortcut) = default;
};

// Something that a key, a menu or a button can do. Unlike a command, it is not part of the world's history.
struct Action {
    std::string_view name;
    const char* label;
    Shortcut shortcut;
    void (*run)(Game&);
    bool (*is_on)(const Game&) = nullptr;  // for those that toggle or select
    bool repeats = false;                  // while its key is held
};

std::span<const Action> all_actions();
const Action& action(std::string_view name);

// Such as "Ctrl+S"; empty for none.
std::string describe(Shortcut shortcut);

}  // namespace scree
