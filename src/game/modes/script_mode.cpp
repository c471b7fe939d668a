#include "script_mode.hpp"

#include "components/script_component.hpp"
#include "game.hpp"

namespace scree {

bool ScriptMode::suits(const Game& game) {
    return game.world.cells().script.shown().locks;
}

bool ScriptMode::allows(std::string_view action) const {
    return is_among(action,
                    {"file", "record", "time", "play", "sound", "edit.undo", "edit.redo", "view.flashes",
                     "view.full_screen", "help.commands", "help.controls", "help.overlay"});
}

// A game that is over, or has hardly begun, has nothing to lose, unless its script is being worked on.
bool ScriptMode::has_done_its_job() const {
    constexpr std::uint64_t a_minute = std::uint64_t{60} * tick_rate;
    return (game_.world.cells().script.outcome != Outcome::None || game_.world.tick() < a_minute) &&
           game_.display.side_panel != SidePanel::Script;
}

bool ScriptMode::holds_only_an_attempt() const {
    const std::string_view source = game_.world.cells().script.source.view();
    return std::ranges::any_of(assets::games(),
                               [&](const assets::File& file) { return tidy_source(file.bytes) == source; });
}

void ScriptMode::after_jump() {
    game_.tools.choose(tool::play);
    game_.display.view = View::Normal;
}

void ScriptMode::before_stamp() {
    throw Error("this is a game. Turn its script off to edit it");
}

}  // namespace scree
