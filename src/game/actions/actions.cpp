#include "actions.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <sstream>
#include <stdexcept>

namespace scree {

bool Action::is_possible(const Game& game) const {
    return game.mode().allows(name) && (!possible || possible(game));
}

void Action::run(Game& game) const {
    game.request([this, &game] {
        if (is_possible(game)) effect(game);
    });
}

const Action& action(std::string_view name) {
    const auto actions = all_actions();
    const auto found = std::ranges::find(actions, name, &Action::name);
    if (found == actions.end()) throw std::logic_error(fmt::format("no action is called {}", name));
    return *found;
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
    // Labels that start with the text come first, then those that hold it in one piece.
    std::ranges::stable_sort(found, {}, [&](const Action* each) {
        const std::size_t at = folded(each->label).find(wanted);
        return at == std::string::npos ? at : std::min<std::size_t>(at, 1);
    });
    return found;
}

}  // namespace scree
