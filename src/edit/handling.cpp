#include "handling.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>

namespace scree {
namespace {

bool is_passable(const World& world, Point at) {
    return world.size().contains(at) && world.material_at(at) < world.materials().first_solid();
}

void trade_places(World& world, Point a, Point b) {
    const Cells cells = world.grid.cells();
    cells.swap(cells.at(a), cells.at(b));
    world.activity.stir(Rect::of(a));
    world.activity.stir(Rect::of(b));
}

// Along a staircase of single steps, which cannot slip through a diagonal wall. Returns where the cell ends
// up.
Point carry_one(World& world, Point from, Point by) {
    const Point length{std::abs(by.x), std::abs(by.y)};
    Point at = from;
    Point landing = from;
    for (Point gone; gone != length;) {
        const bool across = (2 * gone.x + 1) * length.y < (2 * gone.y + 1) * length.x;
        ++(across ? gone.x : gone.y);
        at = at + (across ? Point{by.x / length.x, 0} : Point{0, by.y / length.y});
        if (!is_passable(world, at)) break;
        if (world.material_at(at) < world.materials().first_heavy()) landing = at;
    }
    if (landing != from) trade_places(world, from, landing);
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

    constexpr std::array<Point, 4> directions{{{1, 0}, {-1, 0}, {0, 1}, {0, -1}}};
    // By turns from either end, or the cells would drift one way.
    const bool backward = (dice.roll({-1, -1}) & 1U) != 0;
    for (std::size_t turn = 0; turn < places.size(); ++turn) {
        const Point from = places[backward ? places.size() - 1 - turn : turn];
        if (!is_passable(world, from)) continue;
        const std::uint64_t roll = dice.roll(from);
        const Point step = directions[roll % directions.size()];
        Point to = from;
        for (auto left = 1 + (roll >> 8U) % stir_reach; left > 0; --left) {
            const Point next = to + step;
            if (!bounds.contains(next) || !*flag(next) || !is_passable(world, next)) break;
            to = next;
        }
        trade_places(world, from, to);
    }
}

void carry_cells(std::vector<Point> places, Point middle, Point by, World& world) {
    std::erase_if(places, [&](Point at) {
        return !is_passable(world, at) || world.material_at(at) < world.materials().first_heavy();
    });
    // Those in front go first, and make room.
    std::ranges::stable_sort(places, {}, [&](Point at) { return -(at.x * by.x + at.y * by.y); });
    for (Point& at : places) at = carry_one(world, at, by);
    const auto inward = [&](Point at) { return middle + by - at; };
    std::ranges::stable_sort(
        places, {}, [&](Point at) { return inward(at).x * inward(at).x + inward(at).y * inward(at).y; });
    for (const Point at : places)
        carry_one(world, at, {std::clamp(inward(at).x / 3, -1, 1), std::clamp(inward(at).y / 3, -1, 1)});
}

}  // namespace scree
