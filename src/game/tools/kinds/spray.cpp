#include "tools/gestures.hpp"

namespace scree {
namespace {

std::unique_ptr<Gesture> press_spray(Game& game, bool erasing) {
    return FreehandStroke::begin<FreehandStroke>(game, ink_at_pointer(game, erasing), true);
}

}  // namespace

constinit const Tool tool::spray{
    .name = "spray",
    .label = "Spray",
    .shortcut = {'s'},
    .icon = "\uf110",
    .options = Tool::Options::Ink,
    .sizing = Tool::Sizing::Radius,
    .has_tip_shape = true,
    .is_freehand = true,
    .coverage = 0.06,
    .uses_right_button = true,
    .press = press_spray,
    .hover = hover_brush,
};

}  // namespace scree
