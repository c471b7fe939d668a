#include "leveller.hpp"

#include <algorithm>
#include <cmath>

#include "grid/speed.hpp"

namespace scree {
namespace {

constexpr int unit = Frame::unit;
constexpr int least_spray = 3 * one_cell / 2;
constexpr std::uint64_t unmixing_period = 8;  // ticks
// A pool that is this far out of level is offered to the flow.
constexpr int least_surge = 4 * unit;
constexpr int tallest_crown = 24 * unit;

// Returns the outflow speed, in sixteenths of a cell a tick. It grows with the square root of the head
// (Torricelli's law).
int speed_under(const Liquid& liquid, int head) {
    const double cells = static_cast<double>(head) / unit * liquid.frame.strength / unit;
    const auto speed = static_cast<int>(0.45 * one_cell * std::sqrt(cells));
    return std::max(1, speed * liquid.materials.physics(liquid.id).fluidity / 256);
}

// Returns whether nothing holds the pool in above `depth`, which means that it has just landed.
bool is_heap(const Liquid& liquid, std::span<const Run> pool, int depth) {
    for (const Run& run : pool) {
        if (liquid.depth({run.first, run.line}) > depth) break;
        if (liquid.at({run.first - 1, run.line}) > liquid.id || liquid.at({run.last, run.line}) > liquid.id)
            return false;
    }
    return liquid.frame.tilt == 0;
}

// Returns whether this is a ragged pool in a mixture that is still separating. Such pools come in thousands
// and change slowly, so they are levelled less often.
bool is_unmixing(const Liquid& liquid, std::span<const Run> pool) {
    constexpr std::int64_t ragged = 32;  // mean cells a run
    std::int64_t cells = 0;
    for (const Run& run : pool) cells += run.length();
    return cells < ragged * std::ssize(pool) && std::ranges::any_of(pool, [&](const Run& run) {
               const MaterialId above = liquid.at(liquid.above({run.first, run.line}));
               return liquid.is_lighter_liquid(liquid.below({run.first, run.line})) ||
                      (above < liquid.materials.first_solid() &&
                       liquid.materials.physics(above).lighter_below > liquid.id);
           });
}

// Returns the width of the gap that starts at `spot` if liquid is falling through it to a hole below, or else
// 0.
int shaft_width(const Liquid& liquid, Point spot, int side) {
    constexpr int widest = 24;
    if (!liquid.is_open(liquid.below(spot)) && !liquid.is_falling(liquid.below(spot))) return 0;
    for (int width = 0; width < widest; ++width, spot.x += side) {
        if (!liquid.is_open(spot) && !liquid.is_falling(spot)) return liquid.is_calm(spot) ? width : 0;
    }
    return 0;
}

// A moving pool feeds only the pipes that are too thin for its flow, and the still pools that they lead to.
// Films that run off it have their own speed.
bool is_left_to_the_flow(const Liquid& liquid, Point summit, Point spot, const Run& run) {
    constexpr int thickest_film = 3;  // cells
    if (liquid.gate.is_trapped(spot) || liquid.gate.are_in_one_pool(summit, spot)) return true;
    if (liquid.gate.pool_at(summit) == 0) return false;
    const Point end{std::clamp(spot.x, run.first, run.last - 1), run.line};
    const auto is_wall = [&](Point at) { return liquid.at(at) >= liquid.materials.first_solid(); };
    return !is_wall(liquid.above(end)) &&
           !(is_wall({run.first - 1, run.line}) && is_wall({run.last, run.line})) &&
           (liquid.gate.pool_at(spot) != 0 || liquid.at(liquid.below(end, thickest_film)) != liquid.id);
}

// Returns the speed of a cell that has just joined the pool's edge, heading toward `side`.
Point launch_speed(const Liquid& liquid, const Dice& dice, Point spot, int side, int speed, bool crowning) {
    const auto share = [&](int least, unsigned bits_used) {
        return std::min(speed * (least + static_cast<int>(dice.roll(spot) >> bits_used & 15U)) / 16,
                        top_speed);
    };
    if (speed >= least_spray &&
        (crowning || liquid.at({spot.x + side, spot.y}) >= liquid.materials.first_solid()) &&
        liquid.at(liquid.above(spot)) == empty_id) {
        // The cell sprays upward, as the crown of a splash or a wave that meets a wall.
        return crowning ? Point{side * share(10, 8), -share(18, 12)}
                        : Point{-side * share(0, 8) / 3, -share(10, 12)};
    }
    const Point under = liquid.below(spot);
    if (liquid.is_open(under) || (liquid.at(under) == liquid.id && !liquid.is_calm(under))) {
        return {side * std::min(speed + share(0, 8) / 8, top_speed), 1 + share(0, 12) % 4};  // a jet
    }
    return {};
}

}  // namespace

void Leveller::level(World& world, const MovingPools& moving, Pools& pools, std::span<Run> pool) {
    if (pool.size() < 2) return;
    Liquid liquid(world, moving, pool.front().material);
    if (liquid.gate.has_all(pool)) return;
    const Point summit{pool.front().first, pool.front().line};
    if (world.counters.tick % unmixing_period != 0 && is_unmixing(liquid, pool))
        return liquid.keep_awake(summit);
    const bool moves = std::ranges::any_of(pool, [&](const Run& run) {
        return liquid.gate.pool_at({(run.first + run.last) / 2, run.line}) != 0;
    });
    if (!moves) border_.level(liquid, pools, pool, world.dice(Purpose::Liquids));
    if (!sources_.find(liquid, pool)) return;
    openings_.clear();
    for (const Run& run : pool) find_openings(liquid, run);
    if (openings_.empty()) return moves ? void() : gather_top(liquid, pool);

    dice_ = world.dice(Purpose::Liquids);
    if (liquid.favoured > 0) std::ranges::reverse(openings_);
    std::ranges::stable_sort(openings_, std::greater{}, &Opening::head);
    const int greatest_head = openings_.front().head;
    const Run& deepest = *openings_.front().run;
    const Point inside{std::clamp(openings_.front().spot.x, deepest.first, deepest.last - 1), deepest.line};
    if (greatest_head >= least_surge && !moves && liquid.gate.hand_over(inside))
        return liquid.keep_awake(summit);
    const bool heap = is_heap(liquid, pool, sources_.top() + greatest_head / 2);

    std::int64_t moved = 0;
    for (const Opening& opening : openings_) {
        const int speed = speed_under(liquid, opening.head);
        // The flow is limited by the narrowest place on the way.
        std::int64_t flow = std::min(wanted_flow(liquid, opening, speed),
                                     std::int64_t{opening.run->bore} * speed - moved * one_cell);
        for (const Arm* arm = &pools.arm(opening.run->arm); arm->parent >= 0; arm = &pools.arm(arm->parent)) {
            flow = std::min<std::int64_t>(flow, arm->throat * speed - arm->received * one_cell);
        }
        const auto count =
            static_cast<int>((flow + static_cast<int>(dice_.roll(opening.spot) % one_cell)) / one_cell);
        const int fed =
            feed(liquid, opening, count, speed, heap && greatest_head - opening.head < tallest_crown);
        moved += fed;
        for (int arm = opening.run->arm; arm >= 0; arm = pools.arm(arm).parent)
            pools.arm(arm).received += fed;
    }
    if (moved == 0) liquid.keep_awake(summit);  // chance may have rounded every flow down to 0
}

void Leveller::find_openings(const Liquid& liquid, const Run& run) {
    const bool before = add_opening(liquid, {{run.first - 1, run.line}, -1, 0, &run});
    const bool after = add_opening(liquid, {{run.last, run.line}, 1, 0, &run});
    // Liquid rises only where it cannot spread: neither this run, nor one that lies on it.
    if (before || after || run.covered == run.length()) return;
    const int line = liquid.above({0, run.line}).y;
    for (int first = run.first, last = first; first < run.last; first = last) {
        const MaterialId cover = liquid.at({first, line});
        while (last < run.last && liquid.at({last, line}) == cover) ++last;
        if (cover >= liquid.id || liquid.at({first - 1, line}) == liquid.id ||
            liquid.at({last, line}) == liquid.id)
            continue;
        const bool forward = liquid.frame.tilt != 0 ? liquid.frame.tilt < 0 : liquid.favoured > 0;
        add_opening(liquid, {{forward ? first : last - 1, line}, forward ? 1 : -1, last - first, &run});
    }
}

bool Leveller::add_opening(const Liquid& liquid, Opening opening) {
    opening.head = liquid.depth(opening.spot) - sources_.top();
    if (opening.head < least_drop || liquid.at(opening.spot) > liquid.id) return false;
    if (is_left_to_the_flow(liquid, sources_.summit(), opening.spot, *opening.run)) return false;
    // A thread of honey does not spurt from its sides.
    const bool is_thread = liquid.materials.physics(liquid.id).slow && opening.run->length() <= look_ahead;
    if (is_thread && liquid.is_open(liquid.below(opening.spot))) return false;
    const auto lifted = liquid.is_falling(opening.spot) ? Load{} : liquid.room_at(opening.spot);
    if (!lifted || (opening.head -= lifted->depth) < least_drop) return false;
    openings_.push_back(opening);
    return true;
}

// Returns the flow that the opening could take, in sixteenths of a cell.
std::int64_t Leveller::wanted_flow(const Liquid& liquid, const Opening& opening, int speed) const {
    if (opening.room > 0) return std::int64_t{std::min(speed, one_cell)} * opening.room;
    const Point under = liquid.below(opening.spot);
    const int creep = 3 * one_cell / 2 * liquid.materials.physics(liquid.id).fluidity / 256;
    if (liquid.is_calm(under)) {
        // On a slope of its own liquid, the foot runs fastest: a burst dam leads with a thin tongue.
        const double part = static_cast<double>(opening.head) / openings_.front().head;
        return std::max(1, creep + static_cast<int>(0.875 * speed * part * part));
    }
    return liquid.is_open(under) || liquid.at(under) == liquid.id ? speed : speed + creep;
}

// The head sets the speed of the fall. Honey keeps the one speed that it falls at anyway, and so stays a
// thread.
int Leveller::feed_shaft(Liquid& liquid, const Opening& opening, int width, int count, int speed) {
    int fed = 0;
    for (Point to = opening.spot; width-- > 0; to.x += opening.side) {
        if (fed < count && liquid.at(to) == empty_id && liquid.is_inside(to) &&
            sources_.draw_into(liquid, to, {}))
            ++fed;
        if (liquid.at(to) == liquid.id)
            liquid.set_speed(
                to, {0, liquid.materials.physics(liquid.id).slow ? slow_speed : std::min(speed, top_speed)});
    }
    return fed;
}

int Leveller::feed(Liquid& liquid, const Opening& opening, int count, int speed, bool crowning) {
    const bool beside = opening.room == 0;
    if (const int width = beside ? shaft_width(liquid, opening.spot, opening.side) : 0) {
        return feed_shaft(liquid, opening, width, count, speed);
    }
    const bool on_slope = beside && liquid.is_calm(liquid.below(opening.spot));
    int fed = 0;
    for (Point to = opening.spot; fed < count; ++fed) {
        if (on_slope && liquid.is_open(liquid.below(to))) break;
        // A drop that is in the way is swept along.
        if (!liquid.is_falling(to)) {
            const auto lifted = liquid.room_at(to);
            if (!lifted || !sources_.draw_into(liquid, to, *lifted)) break;
        }
        if (liquid.is_inside(to)) {
            liquid.set_speed(
                to, beside ? launch_speed(liquid, dice_, to, opening.side, speed, crowning) : Point{});
            to.x += opening.side;
        } else {
            liquid.erase(to);  // over an open edge
        }
    }
    return fed;
}

}  // namespace scree
