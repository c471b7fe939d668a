#include "actions.hpp"

#include <SDL_keyboard.h>
#include <fmt/core.h>

#include <algorithm>
#include <sstream>
#include <stdexcept>

namespace scree {

bool Action::is_possible(const Game& game) const {
    // Whole menus, or single actions.
    const auto is_among = [&](std::initializer_list<std::string_view> names) {
        return std::ranges::count(names, menu()) + std::ranges::count(names, name) > 0;
    };
    if (game.timer() != nullptr && !is_among({"file", "gravity", "help", "time.pause", "world.clear",
                                              "world.hourglass", "view.full_screen"}))
        return false;
    if (game.puzzle() != nullptr &&
        !is_among({"file",          "record",       "time",         "view",           "camera",
                   "help",          "nudge",        "edit.undo",    "edit.redo",      "edit.paste",
                   "edit.none",     "tool.brush",   "tool.line",    "tool.box",       "tool.pan",
                   "shape.smaller", "shape.larger", "shape.square", "shape.outline",  "shape.snap",
                   "ink.material",  "ink.erase",    "world.clear",  "world.hourglass"}))
        return false;
    return !possible || possible(game);
}

std::string Action::caption() const {
    const std::string keys = describe(shortcut);
    return keys.empty() ? label : label + "  ·  " + keys;
}

void Action::run(Game& game) const {
    if (is_possible(game)) effect(game);
}

const Action& action(std::string_view name) {
    const auto actions = all_actions();
    const auto found = std::ranges::find(actions, name, &Action::name);
    if (found == actions.end()) throw std::logic_error(fmt::format("no action is called {}", name));
    return *found;
}

bool is_azerty() {
    return SDL_GetKeyFromScancode(SDL_SCANCODE_Q) == SDLK_a;
}

std::string describe(Shortcut shortcut) {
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
    if (shortcut == Shortcut{SDLK_6, true} && is_azerty()) shortcut.shift = true;  // without, it zooms out
    return fmt::format("{}{}{}", shortcut.ctrl ? "Ctrl+" : "", shortcut.shift ? "Shift+" : "",
                       SDL_GetKeyName(shortcut.key));
}

std::vector<const Action*> find_actions(std::string_view text, const Game& game) {
    const std::string wanted = folded(text);
    std::vector<const Action*> found;
    for (const Action& each : all_actions()) {
        const std::string known = folded(each.label + ' ' + each.name);
        std::istringstream words(wanted);
        bool matches = each.is_possible(game);
        for (std::string word; matches && words >> word;) matches = known.find(word) != std::string::npos;
        if (matches) found.push_back(&each);
    }
    // Those that start with it, then those that have it whole.
    std::ranges::stable_sort(found, {}, [&](const Action* each) {
        const std::size_t at = folded(each->label).find(wanted);
        return at == std::string::npos ? at : std::min<std::size_t>(at, 1);
    });
    return found;
}

}  // namespace scree
