#include "tools/gestures.hpp"

namespace scree {
namespace {

class Blowing : public FreehandStroke {
public:
    explicit Blowing(Game& game) : FreehandStroke(game, {.wind = Velocity{}}, false) {}

private:
    // The wind goes on blowing the same way while the pointer rests.
    Ink ink_for(Point step) override {
        ink_.wind = limited({(ink_.wind->x + step.x) * 0.8, (ink_.wind->y + step.y) * 0.8}, 6);
        return ink_;
    }
};

}  // namespace

constinit const Tool tool::wind{
    .name = "wind",
    .label = "Wind",
    .shortcut = shift('w'),
    .icon = "\uf11d",
    .hint = "Drag to blow that way.",
    .options = Tool::Options::Size,
    .sizing = Tool::Sizing::Radius,
    .has_tip_shape = true,
    .press = [](Game& game, bool /*right_button*/) { return FreehandStroke::begin<Blowing>(game); },
    .hover = hover_hand,
};

}  // namespace scree
