#pragma once

#include "driven_app.hpp"

namespace scree::test {

inline constexpr Point file_menu{60, 16};

// A paused, empty world at two pixels a cell.
struct Canvas : DrivenApp {
    Canvas() {
        game().files.new_world({320, 240});
        game().world.paused = true;
        game().tools = {.material = "stone", .radius = 0};
        frames(1);
    }

    bool shows_the_world() {
        return screenshot(app->viewport().area()).pixels ==
               draw(game().world.sandbox(), View::Normal, 2).pixels;
    }
};

}  // namespace scree::test
