#pragma once

#include <SDL_events.h>

#include "game.hpp"
#include "viewport.hpp"

namespace scree {

// Turns the mouse and keyboard into strokes and actions.
class Controls {
public:
    // `canvas` is the part of the window where a press paints: empty while a menu or dialog is open.
    void handle(const SDL_Event& event, Rect canvas, const Viewport& viewport, Game& game);

private:
    Uint8 button_ = 0;  // the one that began the stroke
    float wheel_ = 0;   // notches not yet used: a trackpad sends fractions
    Point pointer_;
};

}  // namespace scree
