#include "play_actions.hpp"

#include <fmt/chrono.h>

#include <random>

namespace scree {
namespace {

// The seed is the date in UTC, such as 20270131, so that everyone has the same caves.
std::uint64_t seed_of_the_day() {
    return std::stoull(fmt::format(
        "{:%Y%m%d}", fmt::gmtime(std::chrono::system_clock::to_time_t(std::chrono::system_clock::now()))));
}

void descend(Game& game, std::uint64_t seed) {
    LibraryItem descent = items_of(assets::games()).front();
    descent.seed = seed;
    game.files.open(descent);
}

void add_side_panel(ActionList& list, const char* name, const char* label, Shortcut shortcut, SidePanel which,
                    Action::Test possible) {
    const auto is_open = [which](const Game& game) { return game.display.side_panel == which; };
    list.add(
            name, label, shortcut,
            [=](Game& game) { game.display.side_panel = is_open(game) ? SidePanel::None : which; },
            std::move(possible))
        .on = is_open;
}

}  // namespace

void add_play_actions(ActionList& list) {
    list.add("play.puzzles", "Puzzles…", {}, [](Game& game) { game.files.browse(Shelf::Puzzles); });
    list.add("play.descent", "The Descent: today's caves", {},
             [](Game& game) { descend(game, seed_of_the_day()); });
    list.add("play.descent_at_random", "The Descent: new caves", {},
             [](Game& game) { descend(game, std::random_device()() % 1'000'000); });
    list.add("play.games", "More games…", {}, [](Game& game) { game.files.browse(Shelf::Games); });
    list.add(
        "play.leave", "Back to my sandbox", {}, [](Game& game) { game.outing.end(); },
        [](const Game& game) { return game.outing.is_under_way(); });
    list.group();
    list.add(
        "play.rewind", "Try again from five seconds ago", {},
        [](Game& game) {
            const std::uint64_t end =
                std::min(game.world.tick(), game.pilot.ending().value_or(game.world.tick()));
            game.pilot.try_again_from(
                std::max(end - std::min<std::uint64_t>(5 * tick_rate, end), game.pilot.start()));
        },
        has_past);
    list.add(
        "play.again", "Try again from the start", {},
        [](Game& game) { game.pilot.try_again_from(game.pilot.start()); }, has_past);
    list.add("play.keys", "The character's keys…", {}, [](Game& game) { game.dialogs.show(BindingsForm{}); });
    list.group();
    add_side_panel(list, "play.script", "Script and console", {key::f(4)}, SidePanel::Script, nullptr);
    const auto is_on = [](const Game& game) {
        return game.pilot.seen().script.exists() && game.pilot.seen().script.is_on;
    };
    list.add(
            "play.script_on", "Run the script", {},
            [=](Game& game) { game.script_editor.switch_script(!is_on(game)); },
            [](const Game& game) { return game.pilot.seen().script.exists(); })
        .on = is_on;
    add_side_panel(list, "play.puzzle", "Make a puzzle", {}, SidePanel::Puzzle,
                   [](const Game& game) { return game.mode().rules().is_free; });
}

}  // namespace scree
