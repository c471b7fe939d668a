#pragma once

#include <array>
#include <functional>
#include <span>
#include <string>
#include <string_view>

#include "game.hpp"
#include "shortcut.hpp"

namespace scree {

// An action is something that a key, a menu or a button can do. Unlike a command, it is not part of the
// world's history.
struct Action {
    using Test = std::function<bool(const Game&)>;

    std::string name;  // A name is the menu's name, a dot, and the action's own.
    std::string label;
    Shortcut shortcut;
    std::function<void(Game&)> effect;
    Test on = nullptr;  // Only actions that toggle or select have this test.
    Test possible = nullptr;
    bool repeats = false;  // The action repeats while its key is held.
    bool starts_group = false;

    [[nodiscard]] std::string_view menu() const { return std::string_view(name).substr(0, name.find('.')); }
    [[nodiscard]] bool is_on(const Game& game) const { return on && on(game); }
    [[nodiscard]] bool is_possible(const Game& game) const;
    // Asks the game to do the action, if it is possible when its turn comes.
    void run(Game& game) const;
};

struct Menu {
    std::string_view name;
    const char* title;
    std::string_view within{};  // A submenu names its parent here.
};
inline constexpr auto menus = std::to_array<Menu>({
    {"file", "File"},
    {"record", "Record a GIF or video", "file"},
    {"edit", "Edit"},
    {"nudge", "Nudge", "edit"},
    {"tool", "Tools"},
    {"shape", "Shape", "tool"},
    {"ink", "Ink"},
    {"basic", "Basic materials", "ink"},
    {"material", "Your own materials", "ink"},
    {"body", "Bodies"},
    {"joint", "Joints", "body"},
    {"time", "Time"},
    {"world", "World"},
    {"gravity", "Gravity", "world"},
    {"sky", "Sky", "world"},
    {"play", "Play"},
    {"view", "View"},
    {"camera", "Camera", "view"},
    {"sound", "Sound", "view"},
    {"help", "Help"},
});

// Returns the actions in menu order. A shortcut that several share runs the first that is possible.
std::span<const Action> all_actions();
const Action& action(std::string_view name);

// Returns the actions whose label, menu or everyday words have every word of the text, the best match first.
std::vector<const Action*> find_actions(std::string_view text, const Game& game);

}  // namespace scree
