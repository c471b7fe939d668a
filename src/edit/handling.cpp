#include "handling.hpp"

#include <algorithm>

#include "staircase.hpp"

namespace scree {
namespace {

bool is_passable(const World& world, Point at) {
    return world.size().contains(at) && world.material_at(at) < world.materials().first_solid();
}

// Returns where the cell ends up.
Point carry_one(World& world, Point from, Point by) {
    Point landing = from;
    walk_staircase(from, by, [&](Point at) {
        if (!is_passable(world, at)) return false;
        if (world.material_at(at) < world.materials().first_heavy()) landing = at;
        return true;
    });
    if (landing != from) world.trade(from, landing);
    return landing;
}

}  // namespace

void stir_cells(std::span<const Point> places, std::span<const Span> shape, Dice dice, World& world) {
    const Rect bounds = bounds_of(shape);
    std::vector<bool> inside(static_cast<std::size_t>(bounds.size().area()));
    const auto flag = [&](Point at) {
        return inside.begin() + std::ptrdiff_t{at.y - bounds.top} * bounds.width() + (at.x - bounds.left);
    };
    for (const Span span : shape) std::fill_n(flag({span.left, span.y}), span.right - span.left, true);

    // The dice pick which end to start from, or the cells would drift one way.
    const bool backward = (dice.roll({-1, -1}) & 1U) != 0;
    for (std::size_t turn = 0; turn < places.size(); ++turn) {
        const Point from = places[backward ? places.size() - 1 - turn : turn];
        if (!is_passable(world, from)) continue;
        const std::uint64_t roll = dice.roll(from);
        const Point step = straight_steps[roll % straight_steps.size()];
        Point to = from;
        for (auto left = 1 + (roll >> 8U) % stir_reach; left > 0; --left) {
            const Point next = to + step;
            if (!bounds.contains(next) || !*flag(next) || !is_passable(world, next)) break;
            to = next;
        }
        world.trade(from, to);
    }
}

void carry_cells(std::vector<Point> places, Point middle, Point by, World& world) {
    std::erase_if(places, [&](Point at) {
        return !is_passable(world, at) || world.material_at(at) < world.materials().first_heavy();
    });
    // The cells in front move first, and make room for the rest.
    std::ranges::stable_sort(places, {}, [&](Point at) { return -(at.x * by.x + at.y * by.y); });
    for (Point& at : places) at = carry_one(world, at, by);
    const auto inward = [&](Point at) { return middle + by - at; };
    std::ranges::stable_sort(
        places, {}, [&](Point at) { return inward(at).x * inward(at).x + inward(at).y * inward(at).y; });
    for (const Point at : places)
        carry_one(world, at, {std::clamp(inward(at).x / 3, -1, 1), std::clamp(inward(at).y / 3, -1, 1)});
}

}  // namespace scree
