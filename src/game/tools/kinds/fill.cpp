#include "tools/gestures.hpp"

namespace scree {
namespace {

Fill fill_at_pointer(const Game& game) {
    return {game.editor.pointer(), game.tools.decorates()};
}

// A flood fill acts on the press, and shows nothing more until the release.
class Flood : public InkGesture {
public:
    Flood(Game& game, bool erasing) : InkGesture(game, ink_at_pointer(game, erasing), true, "Fill") {
        if (game.world.size().contains(game.editor.pointer())) draw(fill_at_pointer(game), ink_);
    }
};

std::unique_ptr<Gesture> press_fill(Game& game, bool erasing) {
    return std::make_unique<Flood>(game, erasing);
}

std::vector<Shape> hover_fill(const Game& game) {
    return with_mirrors(game, fill_at_pointer(game));
}

}  // namespace

constinit const Tool tool::fill{
    .name = "fill",
    .label = "Flood fill",
    .shortcut = {'k'},
    .icon = "##bucket",
    .options = Tool::Options::Ink,
    .fills_regions = true,
    .uses_right_button = true,
    .press = press_fill,
    .hover = hover_fill,
};

}  // namespace scree
