#include "tour.hpp"

#include <array>

#include "game.hpp"

namespace scree {
namespace {

constexpr std::array<Tour::Stop, Tour::length> stops{{
    {"Pour some sand", "Drag anywhere in the world. The right button erases, and the wheel sizes the brush.",
     Tour::Subject::World},
    {"Try another material",
     "Pick lava, fire or acid, and pour that. The list above them has many more shelves.",
     Tour::Subject::Palette},
    {"Build something",
     "Take the line or the box from the strip on the left, and draw with stone or wood. Solids stay where "
     "you put them.",
     Tour::Subject::Tools},
    {"Nothing is ever lost",
     "Drag the timeline to go back in time, or press Ctrl+Z to undo. Space pauses and plays.",
     Tour::Subject::Timeline},
    {"There is much more",
     "The examples have volcanoes, boats and machines. F1 lists the controls, and Ctrl+K finds anything by "
     "name.",
     Tour::Subject::Menus},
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
    const std::array<bool, length> done{!went_back, game.tools.material != "sand",
                                        game.tools.tool != &tool::brush, went_back, false};
    if (done[static_cast<std::size_t>(*index_)]) next(game);
}

const Tour::Stop* Tour::stop() const {
    return index_ ? &stops[static_cast<std::size_t>(*index_)] : nullptr;
}

}  // namespace scree
