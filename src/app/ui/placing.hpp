#pragma once

#include "interface.hpp"

namespace scree {

// Shares the window out among the panels and the canvas.
void place_panels(const Game& game, Rect window, Layout& layout);

}  // namespace scree
