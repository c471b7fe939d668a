#pragma once

#include "bodies.hpp"

namespace scree::test {

inline int count_in(const Sandbox& world, std::string_view material, Rect area) {
    int count = 0;
    for (Point at = area.first(); at.y < area.bottom; ++at.y) {
        for (at.x = area.left; at.x < area.right; ++at.x)
            count += world.material_at(at).name == material ? 1 : 0;
    }
    return count;
}

// Returns the mean depth of the water in those columns, in cells.
inline double water_in_columns(const Sandbox& world, int left, int right) {
    return static_cast<double>(count_in(world, "water", {left, 0, right, world.size().height})) /
           (right - left);
}

inline bool has_flow(const Sandbox& world) {
    const Flow& flow = world.world().flow;
    bool any = false;
    flow.used.for_each([&](int block) { any = any || flow.marks[block].has(FlowMarks::Awake); });
    return any;
}

}  // namespace scree::test
