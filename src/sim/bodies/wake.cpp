#include "wake.hpp"

namespace scree {
namespace {

// Returns the cell's pool, or 0. A pool that a hull could hold does not count, since its store would be left
// behind when the hull moved on.
int pool_with_store(const World& world, const MovingPools& pools, const Displacer::Move& move, Point cell) {
    const int pool = pools.holding(world, cell);
    return pool != 0 && (move.is_convex || pools.size_of(pool) > move.patch.area().grown(-8).size().area())
               ? pool
               : 0;
}

}  // namespace

void store_covered(World& world, MovingPools& pools, const Displacer::Move& move,
                   std::vector<StoredLiquid>& store) {
    const LeanCells cells(world);
    const float thrown = std::min((move.speed - 1) / 2, 0.7F);
    const Dice dice = world.dice(Purpose::Bodies).turn(0);
    for (const Point at : move.covered) {
        const int pool = pool_with_store(world, pools, move, at);
        if (pool != 0 && !(pools.is_near_surface(at) && fraction_of(dice.roll(at)) < thrown))
            pools.cover(cells, pool, at, store);
    }
}

void fill_wake(World& world, MovingPools& pools, const Displacer::Move& move,
               std::vector<StoredLiquid>& store) {
    Patch& patch = move.patch;
    std::vector<Point> undecided;
    for (const Point at : move.vacated) {
        if (world.material_at(at) == empty_id)
            undecided.push_back(at);
        else
            patch[at] = 0;
    }
    const Dice dice = world.dice(Purpose::Bodies);
    const Dice shades = world.dice(Purpose::Flow);
    const LeanCells cells(world);
    // Each round decides the outermost layer.
    struct Filling {
        Point at;
        Point like;
        int pool;  // It stays empty if this is 0.
    };
    std::vector<Filling> layer;
    do {
        layer.clear();
        std::erase_if(undecided, [&](Point at) {
            int pooled = 0;
            int open = 0;
            Filling filling{at, {}, 0};
            for (const Point step : straight_steps) {
                const Point next = at + step;
                if ((patch[next] & (Was | WillBe)) != 0 || !world.size().contains(next)) continue;
                open += world.material_at(next) < world.materials().first_heavy() ? 1 : 0;
                const int pool = pool_with_store(world, pools, move, next);
                if (pool == 0) continue;
                ++pooled;
                filling = {at, next, pool};
            }
            if (pooled + open == 0) return false;
            const bool fills = pooled > open || (pooled == open && (dice.roll(at) & 1U) != 0);
            if (!fills) filling.pool = 0;
            layer.push_back(filling);
            return true;
        });
        for (const auto& [at, like, pool] : layer) {
            patch[at] = 0;
            if (pool == 0) continue;
            Cell copy = pools.bare(cells, pool, at, like, store);
            copy.bytes[ShadePlane] = static_cast<std::uint8_t>((64 + shades.roll(at) % 128) & ~7U);
            cells.put(at, copy);
        }
    } while (!layer.empty());
}

}  // namespace scree
