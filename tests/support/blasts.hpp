#pragma once

#include "testing.hpp"
#include "world.hpp"

namespace scree::test {

inline void disc(Sandbox& world, Point at, int radius, const std::string& material) {
    world.apply(Paint{Disc{at, radius}, {.material = material}});
}

// Puts down a charge, and steps until it has gone off.
inline void set_off(Sandbox& world, Point at, int radius) {
    disc(world, at, radius, "tnt");
    world.apply(Paint{Disc{at, 1}, {.temperature = 1000}});
    for (int tick = 0; tick < 100 && world.material_at(at).name == "tnt"; ++tick) world.step();
    REQUIRE(world.material_at(at).name != "tnt");
}

inline int open_cells_in(const Sandbox& world, Rect area) {
    int count = 0;
    for (Point at = area.first(); at.y < area.bottom; ++at.y) {
        for (at.x = area.left; at.x < area.right; ++at.x)
            count += world.material_at(at).state <= State::Gas ? 1 : 0;
    }
    return count;
}

}  // namespace scree::test
