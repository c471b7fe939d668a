#include "modes.hpp"

#include "game.hpp"
#include "hourglass_mode.hpp"
#include "puzzle_mode.hpp"
#include "script_mode.hpp"

namespace scree {
namespace {

struct ModeKind {
    bool (*suits)(const Game&);
    std::unique_ptr<Mode> (*make)(Game&);
};

template <class Kind>
constexpr ModeKind mode_kind{
    Kind::suits, [](Game& game) -> std::unique_ptr<Mode> { return std::make_unique<Kind>(game); }};

// The first mode that suits the open world is taken.
constexpr std::array mode_list{mode_kind<HourglassMode>, mode_kind<PuzzleMode>, mode_kind<ScriptMode>,
                               mode_kind<Mode>};

}  // namespace

void Modes::follow() {
    const ModeKind& kind =
        *std::ranges::find_if(mode_list, [&](const ModeKind& each) { return each.suits(game_); });
    const decltype(made_for_) wanted{&kind, game_.documents.current_id()};
    if (std::exchange(made_for_, wanted) != wanted)
        retired_.push_back(std::exchange(current_, kind.make(game_)));
    if (!current_->rules().is_free) {
        if (!own_tools_) own_tools_ = game_.tools;
    } else if (own_tools_) {
        game_.tools = *std::exchange(own_tools_, std::nullopt);
        game_.tools.keep_to(game_.world.materials());
    }
    current_->after_jump();
}

}  // namespace scree
