#include "tools/gestures.hpp"

namespace scree {

constinit const Tool tool::box{
    .name = "box",
    .label = "Box",
    .shortcut = {'u'},
    .icon = "\uf096",
    .tip = "Shift makes a square.",
    .options = Tool::Options::Ink,
    .sizing = Tool::Sizing::Outline,
    .uses_right_button = true,
    .press = drag_out<Box>,
};

}  // namespace scree
