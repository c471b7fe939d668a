#include "tools/gestures.hpp"

namespace scree {

constinit const Tool tool::pan{
    .name = "pan",
    .label = "Pan",
    .shortcut = {'z'},
    .icon = "\uf047",
    .tip = "Or drag with Space, or the middle button.",
    .hint = "Drag to move the picture, and use the wheel to zoom.",
    .pans = true,
};

}  // namespace scree
