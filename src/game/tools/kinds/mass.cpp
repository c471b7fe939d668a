#include "tools/gestures.hpp"

namespace scree {
namespace {

class Weighting : public FreehandStroke {
public:
    // Each second adds about as much as a stone disc of radius 45 has.
    Weighting(Game& game, bool removes) : FreehandStroke(game, {.mass = removes ? -100.0 : 100.0}, false) {
        if (game.world.settings().attraction > 0) return;
        edit_.apply(SettingsChange{.attraction = 1});
        game.notices.reply(
            "Matter now attracts matter. World › Planets turns the downward pull off, and Ctrl+8 shows the "
            "field.");
    }
};

}  // namespace

constinit const Tool tool::mass{
    .name = "mass",
    .label = "Mass",
    .shortcut = shift('u'),
    .icon = "\uf0ac",
    .hint =
        "Hold to add unseen mass, which pulls. The right button takes mass away, until it pushes. The eraser "
        "removes it.",
    .uses_right_button = true,
    .press = [](Game& game,
                bool right_button) { return FreehandStroke::begin<Weighting>(game, right_button); },
};

}  // namespace scree
