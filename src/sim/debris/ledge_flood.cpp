#include "ledge_flood.hpp"

namespace scree {

Rect bounds_of(std::span<const RowStretch> ledges) {
    Rect bounds = Rect::of(Point{ledges.front().left, ledges.front().y});
    for (const RowStretch ledge : ledges)
        bounds = bounds.joined({ledge.left, ledge.y, ledge.right, ledge.y + 1});
    return bounds;
}

std::vector<Point> cells_of(std::span<RowStretch> ledges) {
    std::ranges::sort(ledges, comes_before, [](RowStretch ledge) { return Point{ledge.left, ledge.y}; });
    std::vector<Point> cells;
    for (const RowStretch ledge : ledges) {
        for (Point at{ledge.left, ledge.y}; at.x < ledge.right; ++at.x) cells.push_back(at);
    }
    return cells;
}

Lanes edge_lanes(Size world, Point first) {
    if (first.y == 0 || first.y == world.height - 1) return ~Lanes{0};
    const Lanes last = world.width - first.x <= tile_width ? Lanes{1} << (world.width - 1 - first.x) : 0;
    return last | (first.x == 0 ? 1U : 0U);
}

void LedgeFlood::anchor(std::span<const RowStretch> ledges) {
    for (const RowStretch ledge : ledges)
        for_each_word(ledge, [&](Point first, Lanes cells) { anchored_.lanes(first) |= cells; });
}

void LedgeFlood::forget() {
    for (const RowStretch ledge : ledges_)
        for_each_word(ledge,
                      [&](Point first, Lanes /*cells*/) { seen_.lanes(first) = anchored_.lanes(first) = 0; });
    ledges_.clear();
}

}  // namespace scree
