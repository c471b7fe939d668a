#include "border.hpp"

#include <algorithm>
#include <tuple>

#include "sources.hpp"

namespace scree {

void Border::level(Liquid& liquid, Pools& pools, std::span<const Run> pool, const Dice& dice) {
    steps_.clear();
    for (const Run& run : pool) {
        for (const int side : {liquid.favoured, -liquid.favoured}) {
            const Point end{side < 0 ? run.first : run.last - 1, run.line};
            if (!liquid.is_lighter_liquid({end.x + side, end.y})) continue;
            const Point beside{end.x + side, end.y};
            int lighter = pools.pool_at(beside);
            // A notch in a ragged border is too short to be a run, but opens into the pool above it.
            if (lighter < 0 && liquid.at(liquid.above(beside)) == liquid.at(beside))
                lighter = pools.pool_at(liquid.above(beside));
            if (lighter >= 0) steps_.push_back({lighter, liquid.depth(end), end, side});
        }
    }
    std::ranges::stable_sort(steps_, {},
                             [](const Step& step) { return std::tuple(step.lighter_pool, step.depth); });

    constexpr int most_cells = 4;  // for each pair of steps, in a tick
    const bool hurries = static_cast<int>(dice.roll({pool.front().first, pool.front().line}) & 255U) <
                         liquid.materials.physics(liquid.id).fluidity;
    // Within each lighter pool, the highest step that can give pairs with the deepest that can take.
    for (auto first = steps_.begin(), last = first; first != steps_.end(); first = last) {
        while (last != steps_.end() && last->lighter_pool == first->lighter_pool) ++last;
        for (auto high = first, low = last - 1; high < low;) {
            const auto can_give = [&](Point from) {
                return liquid.is_calm(from) && liquid.is_lighter_liquid(liquid.above(from));
            };
            const auto can_take = [&](Point to) {
                return liquid.is_lighter_liquid(to) && liquid.at(liquid.below(to)) >= liquid.id;
            };
            Point from = high->end;
            Point to = low->end + Point{low->side, 0};
            const bool gives = can_give(from);
            const bool takes = can_take(to);
            for (int count = 0; count < most_cells && can_give(from) && can_take(to); ++count) {
                if (liquid.depth(to) - liquid.depth(from) < least_drop) break;
                if (!hurries) return liquid.keep_awake(from);
                liquid.carry(from, {}, to, {});
                from.x -= high->side;
                to.x += low->side;
            }
            // A step that could act, but whose partner could not, waits for the next partner.
            if (takes || !gives) ++high;
            if (gives || !takes) --low;
        }
    }
}

}  // namespace scree
