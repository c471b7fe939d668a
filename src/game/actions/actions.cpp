#include "actions.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <sstream>
#include <stdexcept>

#include "text_search.hpp"

namespace scree {
namespace {

// Players look for these actions by words that their labels lack.
std::string_view everyday_words_for(std::string_view name) {
    using Words = std::pair<std::string_view, std::string_view>;
    static constexpr auto known = std::to_array<Words>({
        {"file.browse", "browse scenes levels maps demos"},
        {"file.open", "load import"},
        {"file.settings", "options preferences theme"},
        {"file.quit", "exit close"},
        {"record.screenshot", "picture photo image png capture"},
        {"record.last", "mp4 movie clip animation capture"},
        {"record.next", "mp4 movie clip animation capture"},
        {"record.take", "gif video mp4 movie clip capture"},
        {"tool.fill", "paint bucket"},
        {"tool.grab", "hand throw drag pick up"},
        {"ink.erase", "rubber delete remove"},
        {"ink.colour", "color decorate paint"},
        {"time.pause", "play resume stop freeze"},
        {"time.rewind", "reverse"},
        {"time.slower", "slow motion slow down slowmo speed"},
        {"time.faster", "fast forward speed up timelapse"},
        {"world.clear", "reset empty delete everything"},
        {"play.leave", "quit exit leave home"},
        {"view.panels", "ui hud panels menus clean stream cinema"},
        {"view.simple", "beginner easy advanced show everything"},
        {"view.full_screen", "fullscreen"},
        {"sound.mute", "audio volume silence"},
        {"help.controls", "keys keyboard shortcuts hotkeys"},
        {"help.tour", "tutorial"},
    });
    const auto found = std::ranges::find(known, name, &Words::first);
    return found == known.end() ? "" : found->second;
}

}  // namespace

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
    const std::string wanted = search_form(text);
    std::vector<const Action*> found;
    for (const Action& each : all_actions()) {
        const std::string known =
            search_form(fmt::format("{} {} {}", each.label, each.name, everyday_words_for(each.name)));
        std::istringstream words(wanted);
        bool matches = each.is_possible(game);
        for (std::string word; matches && words >> word;) matches = has_word_starting(known, word);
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
