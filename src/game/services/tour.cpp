#include "tour.hpp"

#include <array>

#include "game.hpp"

namespace scree {
namespace {

constexpr std::array<Tour::Stop, Tour::length> stops{{
    {"Pour some sand", "Drag anywhere in the world. The right button erases, and the wheel sizes the brush.",
     Tour::Subject::World},
    {"Make things happen",
     "Pick water, fire or lava on the right. A cloud brings rain, and TNT is a bomb that fire sets off.",
     Tour::Subject::Palette,
     "Pick water, fire or lava on the right. The shelves below them have bombs, weather and much more."},
    {"Add some people", "Pick Person, and click in the world. Then take Grab, pick someone up, and throw!",
     Tour::Subject::Tools,
     "The People shelf has people and animals. Put some down, then take the hand on the left and throw one!"},
    {"Nothing is ever lost", "Undo takes back whatever you did, even an explosion. Pause stops time.",
     Tour::Subject::Timeline,
     "Drag the timeline to go back in time, or press Ctrl+Z to undo. Space pauses and plays."},
    {"There is much more",
     "Try the examples, puzzles and games. Show everything has animals, tools, hundreds of materials and "
     "your "
     "Discoveries.",
     Tour::Subject::Menus,
     "The Play menu has puzzles and games, and Help has your Discoveries. Ctrl+K finds anything by name."},
}};

}  // namespace

void Tour::start(const Game& game) {
    index_ = 0;
    changes_ = game.world.history().changes();
}

void Tour::next(const Game& game) {
    changes_ = game.world.history().changes();
    if (index_ && ++*index_ == length) end();
}

void Tour::follow(const Game& game) {
    if (!index_ || game.editor.is_dragging() || changes_ == game.world.history().changes()) return;
    changes_ = game.world.history().changes();
    const bool went_back = game.world.history().is_rewound() || !game.world.history().redo_name().empty();
    const std::array<bool, length> done{!went_back && game.world.history().undo_name() == "Paint",
                                        game.tools.material != "sand", game.tools.tool == &tool::grab,
                                        went_back, false};
    if (done[static_cast<std::size_t>(*index_)]) next(game);
}

const Tour::Stop* Tour::stop() const {
    return index_ ? &stops[static_cast<std::size_t>(*index_)] : nullptr;
}

}  // namespace scree
