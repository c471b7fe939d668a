#include "tools/gestures.hpp"

namespace scree {
namespace {

class Stirring : public FreehandStroke {
public:
    explicit Stirring(Game& game) : FreehandStroke(game, {.coverage = 0.5, .stir = true}, false) {}

private:
    Ink ink_for(Point step) override {
        Ink ink = ink_;
        ink.velocity = limited({step.x * 0.6, step.y * 0.6}, 3);
        return ink;
    }
};

}  // namespace

constinit const Tool tool::stir{
    .name = "stir",
    .label = "Stir",
    .shortcut = {'y'},
    .icon = "\uf1b1",
    .hint = "Drag through powders, liquids and gases to mix them.",
    .options = Tool::Options::Size,
    .sizing = Tool::Sizing::Radius,
    .has_tip_shape = true,
    .press = [](Game& game, bool /*right_button*/) { return FreehandStroke::begin<Stirring>(game); },
    .hover = hover_hand,
};

}  // namespace scree
