#pragma once

#include <array>
#include <functional>
#include <span>
#include <string>
#include <string_view>

#include "game.hpp"
#include "shortcut.hpp"

namespace scree {

// Something that a key, a menu or a button can do. Unlike a command, it is not part of the world's history.
struct Action {
    using Test = std::function<bool(const Game&)>;

    std::string name;  // its menu's, a dot, and its own
    std::string label;
    Shortcut shortcut;
    std::function<void(Game&)> effect;
    Test on = nullptr;  // for those that toggle or select
    Test possible = nullptr;
    bool repeats = false;  // while its key is held
    bool starts_group = false;

    [[nodiscard]] std::string_view menu() const { return std::string_view(name).substr(0, name.find('.')); }
    [[nodiscard]] bool is_on(const Game& game) const { return on && on(game); }
    [[nodiscard]] bool is_possible(const Game& game) const;
    // This asks the game to do it, if it is possible when its turn comes.
    void run(Game& game) const;
};

struct Menu {
    std::string_view name;
    const char* title;
    std::string_view within{};  // for a submenu
};
inline constexpr auto menus = std::to_array<Menu>({
    {"file", "File"},
    {"record", "Record", "file"},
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
    {"view", "View"},
    {"camera", "Camera", "view"},
    {"help", "Help"},
});

// In menu order. Of those that share a shortcut, it runs the first that is possible.
std::span<const Action> all_actions();
const Action& action(std::string_view name);

// Those whose label or menu has every word of the text, the best first.
std::vector<const Action*> find_actions(std::string_view text, const Game& game);

}  // namespace scree
