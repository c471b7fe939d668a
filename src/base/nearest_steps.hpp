#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "scree/geometry.hpp"

namespace scree {

// Returns the offsets that go at most `Furthest` cells along each axis, nearest first.
template <int Furthest>
std::span<const Point> nearest_steps() {
    static const auto steps = [] {
        std::vector<Point> all;
        for (int y = -Furthest; y <= Furthest; ++y) {
            for (int x = -Furthest; x <= Furthest; ++x) all.push_back({x, y});
        }
        std::ranges::stable_sort(all, {}, [](Point step) { return step.x * step.x + step.y * step.y; });
        return all;
    }();
    return steps;
}

}  // namespace scree
