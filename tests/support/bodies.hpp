#pragma once

#include "testing.hpp"
#include "world.hpp"

namespace scree::test {

inline void loose_box(Sandbox& world, Point from, Point to, const std::string& material) {
    world.apply(Paint{Box{from, to}, {.material = material, .body = true}});
}

inline const Body& only_body(const Sandbox& world) {
    REQUIRE(world.bodies() == 1);
    return world.world().body_set[0];
}

inline Rect bounds_of_cells(const Sandbox& world, std::string_view material) {
    const std::vector<Point> cells = cells_of(world, material);
    REQUIRE_FALSE(cells.empty());
    Rect bounds = Rect::of(cells.front());
    for (const Point at : cells) bounds = bounds.joined(Rect::of(at));
    return bounds;
}

}  // namespace scree::test
