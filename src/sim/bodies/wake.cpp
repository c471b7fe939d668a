#include "wake.hpp"

namespace scree {
namespace {

// A pool that a hull could hold has no store, which would be left behind when the hull moved on.
bool is_in_a_store(const World& world, const MovingPools& pools, const Displacer::Move& move, Point cell) {
    const int pool = pools.holding(world, cell);
    return pool != 0 && (move.is_convex || pools.size_of(pool) > move.patch.area().grown(-8).size().area());
}

}  // namespace

void store_covered(World& world, MovingPools& pools, const Displacer::Move& move) {
    const float thrown = std::min((move.speed - 1) / 2, 0.7F);
    const Dice dice = world.dice(Purpose::Bodies).turn(0);
    for (const Point at : move.covered) {
        if (is_in_a_store(world, pools, move, at) &&
            !(pools.is_near_surface(at) && fraction_of(dice.roll(at)) < thrown))
            pools.cover(world, at);
    }
}

void fill_wake(World& world, MovingPools& pools, const Displacer::Move& move) {
    Patch& patch = move.patch;
    std::vector<Point> undecided;
    for (const Point at : move.vacated) {
        if (world.material_at(at) == empty_id)
            undecided.push_back(at);
        else
            patch[at] = 0;
    }
    const Dice dice = world.dice(Purpose::Bodies);
    // Each round decides the outermost layer.
    std::vector<std::pair<Point, std::optional<Point>>> layer;
    do {
        layer.clear();
        std::erase_if(undecided, [&](Point at) {
            int pooled = 0;
            int open = 0;
            Point like;
            for (const Point step : straight_steps) {
                const Point next = at + step;
                if ((patch[next] & (Was | WillBe)) != 0 || !world.size().contains(next)) continue;
                open += world.material_at(next) < world.materials().first_heavy() ? 1 : 0;
                if (!is_in_a_store(world, pools, move, next)) continue;
                ++pooled;
                like = next;
            }
            if (pooled + open == 0) return false;
            const bool fills = pooled > open || (pooled == open && (dice.roll(at) & 1U) != 0);
            layer.emplace_back(at, fills ? std::optional(like) : std::nullopt);
            return true;
        });
        for (const auto& [at, like] : layer) {
            if (like) pools.bare(world, at, *like);
            patch[at] = 0;
        }
    } while (!layer.empty());
}

}  // namespace scree
