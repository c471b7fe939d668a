#include "sources.hpp"

#include <algorithm>

namespace scree {
namespace {

// Each cell that an end gives makes it rank this much deeper, so that a pool's top slopes toward a breach.
constexpr int rank_for_each_cell = Frame::unit / 6;
constexpr int cells_between_rankings = 12;
constexpr int tallest_skim = 32;  // cells

}  // namespace

bool Sources::find(const Liquid& liquid, std::span<Run> pool) {
    ends_.clear();
    const int tilt = liquid.frame.tilt;
    for (Run& run : pool) {
        const bool walled_before = liquid.at({run.first - 1, run.line}) > liquid.id;
        const bool walled_after = liquid.at({run.last, run.line}) > liquid.id;
        for (const int side : {-1, 1}) {
            // A free end draws back before a gap opens at a wall; under a tilt, the higher end does.
            if (tilt != 0 ? side * tilt > 0 : walled_before != walled_after && (side < 0) == walled_before)
                continue;
            End end{0, 0, side, &run};
            if (liquid.gate.is_trapped(end.spot())) continue;
            end.tie_break = (3 * end.spot().x + side) * liquid.favoured;
            end.rank = liquid.depth(end.spot()) - liquid.load_from(liquid.above(end.spot())).depth;
            ends_.push_back(end);
        }
    }
    std::make_heap(ends_.begin(), ends_.end());
    return !ends_.empty();
}

bool Sources::draw_into(Liquid& liquid, Point to, Load lifted) {
    // Another pool may have moved a cell since it was found.
    while (!ends_.empty() &&
           (ends_.front().run->length() <= 0 || liquid.at(ends_.front().spot()) != liquid.id)) {
        std::pop_heap(ends_.begin(), ends_.end());
        ends_.pop_back();
    }
    if (ends_.empty()) return false;
    End& end = ends_.front();
    // Taking a cell from under others would set them falling.
    Point from = end.spot();
    for (int height = 0; height < tallest_skim && liquid.at(liquid.above(from)) == liquid.id; ++height) {
        from = liquid.above(from);
    }
    if (liquid.gate.are_in_one_pool(from, to)) return false;
    const Load load = liquid.load_from(liquid.above(from));
    if (liquid.depth(to) - lifted.depth - (liquid.depth(from) - load.depth) < least_drop) return false;
    liquid.carry(from, load, to, lifted);

    if (from == end.spot()) (end.side < 0 ? end.run->first : end.run->last) -= end.side;
    if (liquid.frame.tilt != 0 || ++end.given % cells_between_rankings == 0) {
        std::pop_heap(ends_.begin(), ends_.end());
        ends_.back().rank += liquid.frame.tilt != 0 ? std::abs(liquid.frame.tilt)
                                                    : rank_for_each_cell * cells_between_rankings;
        std::push_heap(ends_.begin(), ends_.end());
    }
    return true;
}

void gather_top(Liquid& liquid, std::span<Run> pool) {
    if (liquid.frame.tilt != 0) return;
    const std::span<Run> top(pool.begin(), std::ranges::find_if(pool, [&](const Run& run) {
                                 return run.line != pool.front().line;
                             }));
    const auto spot_beside = [&](const Run& run) -> std::optional<Point> {
        for (const int side : {liquid.favoured, -liquid.favoured}) {
            const Point spot{side < 0 ? run.first - 1 : run.last, run.line};
            if (liquid.at(spot) == empty_id && liquid.at(liquid.below(spot)) == liquid.id) return spot;
        }
        return std::nullopt;
    };
    Run* longest = nullptr;
    for (Run& run : top) {
        if (spot_beside(run) &&
            (longest == nullptr || 2 * run.length() + liquid.favoured > 2 * longest->length()))
            longest = &run;
    }
    for (Run& run : top) {
        const auto spot = spot_beside(run);
        if (!spot || &run == longest) continue;
        const auto to = spot_beside(*longest);
        const Point from{spot->x < run.first ? run.first : run.last - 1, run.line};
        if (!to || !liquid.is_still(from) || !liquid.is_open(liquid.above(from))) continue;
        liquid.carry(from, {}, *to, {});
        longest->first = std::min(longest->first, to->x);
        longest->last = std::max(longest->last, to->x + 1);
    }
}

}  // namespace scree
