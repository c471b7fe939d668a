#pragma once

#include <array>
#include <utility>
#include <vector>

#include "actions.hpp"

// The files that list actions share these helpers.
namespace scree {

class ActionList {
public:
    void group() { starts_group_ = true; }
    Action& add(std::string name, std::string label, Shortcut shortcut, std::function<void(Game&)> effect,
                Action::Test possible = nullptr) {
        return actions.emplace_back(Action{std::move(name), std::move(label), shortcut, std::move(effect),
                                           nullptr, std::move(possible), false,
                                           std::exchange(starts_group_, false)});
    }
    void repeating(std::string name, std::string label, Shortcut shortcut, std::function<void(Game&)> effect,
                   Action::Test possible = nullptr) {
        add(std::move(name), std::move(label), shortcut, std::move(effect), std::move(possible)).repeats =
            true;
    }
    // `flag` picks a member out of a game, be it const or not.
    template <class Flag>
    void toggle(const char* name, const char* label, Shortcut shortcut, Flag flag) {
        add(name, label, shortcut, [flag](Game& game) { flag(game) = !flag(game); }).on = flag;
    }

    std::vector<Action> actions;

private:
    bool starts_group_ = false;
};

struct Arrow {
    const char* name;
    Key key;
    Point step;
};
inline constexpr std::array arrows{Arrow{"left", key::left, {-1, 0}}, Arrow{"right", key::right, {1, 0}},
                                   Arrow{"up", key::up, {0, -1}}, Arrow{"down", key::down, {0, 1}}};

inline bool has_past(const Game& game) {
    return game.world.tick() > game.world.history().first_tick();
}

inline bool has_selection(const Game& game) {
    return game.editor.selection.area() && !game.editor.is_dragging();
}

}  // namespace scree
