#include "tools/gestures.hpp"

namespace scree {

constinit const Tool tool::ellipse{
    .name = "ellipse",
    .label = "Ellipse",
    .shortcut = {'o'},
    .icon = "\uf10c",
    .tip = "Shift makes a circle.",
    .options = Tool::Options::Ink,
    .sizing = Tool::Sizing::Outline,
    .uses_right_button = true,
    .press = drag_out<Ellipse>,
};

}  // namespace scree
