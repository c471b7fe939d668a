#include "leveller.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>

#include "motion/field.hpp"

namespace scree {
namespace {

constexpr int unit = Frame::unit;
// A cell moves only to a place this much deeper.
constexpr int least_drop = unit / 2;
// Each cell that an end gives makes it rank this much deeper, so that a pool's top slopes toward a breach.
constexpr int rank_for_each_cell = unit / 6;
constexpr int cells_between_rankings = 8;
constexpr int least_spray = 3 * one_cell / 2;
constexpr int tallest_skim = 32;  // cells

constexpr auto ranks_lower = [](const auto& a, const auto& b) {
    return std::tie(a.rank, a.run, a.side) > std::tie(b.rank, b.run, b.side);
};

}  // namespace

Leveller::Leveller(World& world, Pools& pools)
    : world_(world),
      pools_(pools),
      materials_(world.materials()),
      cells_(world.grid.cells()),
      frame_(world.frame()),
      dice_(world.dice(Purpose::Pressure)) {}

void Leveller::level(std::span<Run> pool) {
    if (pool.size() < 2) return;
    liquid_ = pool.front().material;
    moved_ = 0;
    find_sources(pool);
    const int top = sources_.front().rank;
    heaped_ = frame_.tilt == 0 && is_heap(pool);
    openings_.clear();
    for (const Run& run : pool) find_openings(run, top);
    if (openings_.empty()) return gather_top(pool);

    std::ranges::sort(openings_, {}, [](const Opening& opening) {
        return std::tuple(-opening.depth, opening.line, opening.place, opening.side, opening.over);
    });
    // No opening is always first: that would push every pool one way.
    const std::uint64_t shuffle = dice_.roll(frame_.cell(pool.front().first, pool.front().line));
    for (auto tie = openings_.begin(); (shuffle & 1U) != 0 && tie != openings_.end();) {
        const auto end = std::find_if(tie, openings_.end(), [&](const Opening& other) { return other.depth != tie->depth; });
        std::reverse(std::exchange(tie, end), end);
    }
    const int deepest = openings_.front().depth;
    for (const Opening& opening : openings_) {
        const int count = allowance(opening, top, deepest);
        const int fed = feed(opening, count, speed_under(opening.depth - top));
        moved_ += fed;
        for (int arm = opening.run->arm; arm >= 0 && fed > 0; arm = pools_.arm(arm).parent) pools_.arm(arm).received += fed;
    }
    // The dice may have said no to a thick liquid.
    if (moved_ == 0) world_.activity.keep_awake(frame_.cell(pool.front().first, pool.front().line));
}

bool Leveller::is_heap(std::span<const Run> pool) const {
    constexpr std::size_t runs_of_a_heap = 8;
    return pool.size() > runs_of_a_heap && std::ranges::none_of(pool.first(runs_of_a_heap), [&](const Run& run) {
               return *cells_.at(frame_.cell(run.first - 1, run.line)) > liquid_ ||
                      *cells_.at(frame_.cell(run.last, run.line)) > liquid_;
           });
}

void Leveller::find_sources(std::span<Run> pool) {
    sources_.clear();
    for (Run& run : pool) {
        const auto is_walled = [&](int place) {
            return *cells_.at(frame_.cell(place, run.line)) >= materials_.physics(liquid_).lighter_below;
        };
        const bool walled_before = is_walled(run.first - 1);
        const bool walled_after = is_walled(run.last);
        for (const int side : {-1, 1}) {
            // A free end draws back before a gap opens at a wall; under a tilt, the higher end does.
            const bool gives = frame_.tilt != 0 ? side * frame_.tilt < 0
                                                : walled_before == walled_after || (side < 0) == walled_after;
            if (!gives) continue;
            Source source{0, side, &run};
            const Point end = end_of(source);
            source.rank = depth_at(end) - load_from(end - frame_.down).depth;
            sources_.push_back(source);
        }
    }
    std::ranges::make_heap(sources_, ranks_lower);
}

void Leveller::find_openings(const Run& run, int top) {
    const bool before = add_opening({0, run.first - 1, run.line, -1, limits::world_side, false, &run}, top);
    const bool after = add_opening({0, run.last, run.line, 1, limits::world_side, false, &run}, top);
    // Liquid rises only where it cannot spread.
    if (before || after || run.covered == run.length()) return;
    const int line = run.line - frame_.sign();
    const std::uint8_t* const above = cells_.at(frame_.cell(0, line));
    const std::ptrdiff_t across = cells_.offset(frame_.across);
    for (int first = run.first, last = first; first < run.last; first = last) {
        const MaterialId cover = above[first * across];
        while (last < run.last && above[last * across] == cover) ++last;
        if (cover >= liquid_ || above[(first - 1) * across] == liquid_ || above[last * across] == liquid_) continue;
        const bool forward = frame_.tilt != 0 ? frame_.tilt < 0 : (run.line + first) % 2 == 0;
        add_opening({0, forward ? first : last - 1, line, forward ? 1 : -1, last - first, true, &run}, top);
    }
}

bool Leveller::add_opening(Opening opening, int top) {
    opening.depth = depth_of(frame_, opening.place, opening.line);
    if (opening.depth - top < least_drop) return false;
    const Point at = frame_.cell(opening.place, opening.line);
    const auto lifted = is_drop(at) ? Load{} : room_at(at);
    if (!lifted) return false;
    opening.depth -= lifted->depth;
    if (opening.depth - top < least_drop) return false;
    openings_.push_back(opening);
    return true;
}

// In sixteenths of a cell a tick, by the square root of the head, as from a hole in a tank.
int Leveller::speed_under(int head) const {
    const double cells = static_cast<double>(head) / unit * frame_.strength / unit;
    const auto speed = static_cast<int>(0.45 * one_cell * std::sqrt(cells));
    return std::max(1, speed * materials_.physics(liquid_).fluidity / 256);
}

int Leveller::allowance(const Opening& opening, int top, int deepest) {
    const Point at = frame_.cell(opening.place, opening.line);
    const int head = opening.depth - top;
    const std::int64_t speed = speed_under(head);
    const std::int64_t creep = 3 * one_cell / 2 * materials_.physics(liquid_).fluidity / 256;
    std::int64_t flow = speed;  // in sixteenths of a cell
    if (opening.over) {
        flow = speed * opening.room;
    } else if (*cells_.at(at + frame_.down) >= materials_.first_heavy()) {
        if (*cells_.at(at + frame_.down) != liquid_) flow += creep;
        // On a slope of its own liquid, the foot runs fastest: a burst dam leads with a thin tongue.
        if (is_calm(at + frame_.down)) flow = creep + speed * head / (deepest - top) * head / (deepest - top) * 7 / 8;
    }
    // No more than the narrowest place on the way lets by.
    flow = std::min(flow, opening.run->bore * speed - moved_ * one_cell);
    for (int index = opening.run->arm; pools_.arm(index).parent >= 0; index = pools_.arm(index).parent) {
        const Arm& arm = pools_.arm(index);
        flow = std::min(flow, arm.throat * speed - arm.received * one_cell);
    }
    const auto rounding = static_cast<std::int64_t>(dice_.roll(at) % one_cell);
    return static_cast<int>(std::min<std::int64_t>((flow + rounding) / one_cell, opening.room));
}

int Leveller::feed(const Opening& opening, int count, int speed) {
    const Point start = frame_.cell(opening.place, opening.line);
    const Point step = frame_.across * opening.side;
    const bool on_slope = !opening.over && is_calm(start + frame_.down);
    int fed = 0;
    for (Point to = start; fed < count; ++fed) {
        if (on_slope && *cells_.at(to + frame_.down) < materials_.first_heavy()) break;
        // A drop that is in the way is swept along.
        if (!is_drop(to)) {
            const auto lifted = room_at(to);
            if (!lifted || !draw_into(to, *lifted)) break;
        }
        if (world_.size().contains(to)) {
            launch(to, opening.over ? 0 : opening.side, speed);
            to = to + step;
        } else {
            cells_.put(cells_.at(to), blank_cell);  // over an open edge
        }
    }
    return fed;
}

// Gives a cell that has just joined the edge of the pool its speed.
void Leveller::launch(Point at, int side, int speed) {
    const std::uint64_t dice = dice_.roll(at) >> 8U;
    const auto share = [&](int least, unsigned bits_used) {
        return std::min(speed * (least + static_cast<int>(dice >> bits_used & 15U)) / 16, top_speed);
    };
    const MaterialId under = *cells_.at(at + frame_.down);
    const bool unsupported = under < materials_.first_heavy() || (under == liquid_ && !is_calm(at + frame_.down));
    const bool brisk = side != 0 && speed >= least_spray && *cells_.at(at - frame_.down) == empty_id;
    Point velocity;
    if (brisk && heaped_) {
        velocity = {side * share(10, 4), -share(18, 8)};  // the crown of a splash
    } else if (brisk && *cells_.at(at + frame_.across * side) >= materials_.first_solid()) {
        velocity = {-side * share(0, 4) / 3, -share(10, 8)};  // a wave that meets a wall
    } else if (unsupported) {
        velocity = {side * std::min(speed + share(0, 4) / 8, top_speed), 1 + static_cast<int>(dice % 4)};  // a jet
    }
    std::uint8_t* const cell = cells_.at(at);
    *cells_.in(frame_.across_plane(), cell) = static_cast<std::uint8_t>(velocity.x);
    *cells_.in(frame_.down_plane(), cell) = static_cast<std::uint8_t>(velocity.y * frame_.sign());
    world_.activity.stir(Rect::of(at));
}

// Moves the pool's highest cell there, if that is a move down.
bool Leveller::draw_into(Point to, Load lifted) {
    Source* const source = best_source();
    if (source == nullptr) return false;
    const Point end = end_of(*source);
    // Taking a cell from under others would set them falling.
    Point from = end;
    for (int height = 0; height < tallest_skim && *cells_.at(from - frame_.down) == liquid_; ++height) {
        from = from - frame_.down;
    }
    const Load load = load_from(from - frame_.down);
    if (depth_at(to) - lifted.depth - (depth_at(from) - load.depth) < least_drop) return false;
    if (frame_.place_of(from) == frame_.place_of(to) && load.cells + lifted.cells > 0) return false;
    take(from, load, to, lifted);

    if (from == end) (source->side < 0 ? source->run->first : source->run->last) -= source->side;
    source->rank += rank_for_each_cell + std::abs(frame_.tilt);
    if (frame_.tilt != 0 || source->rank / rank_for_each_cell % cells_between_rankings == 0) {
        const Source changed = *source;
        std::ranges::pop_heap(sources_, ranks_lower);
        sources_.back() = changed;
        std::ranges::push_heap(sources_, ranks_lower);
    }
    return true;
}

Leveller::Source* Leveller::best_source() {
    while (!sources_.empty()) {
        Source& best = sources_.front();
        // Another pool may have moved the cell since it was found.
        if (best.run->length() > 0 && *cells_.at(end_of(best)) == liquid_) return &best;
        std::ranges::pop_heap(sources_, ranks_lower);
        sources_.pop_back();
    }
    return nullptr;
}

// A load rises or drops by a cell, which is done by moving one cell between its foot and its top.
void Leveller::take(Point from, Load load, Point to, Load lifted) {
    const auto trade = [&](Point a, Point b) {
        cells_.swap(cells_.at(a), cells_.at(b));
        world_.activity.stir(Rect::of(a));
        world_.activity.stir(Rect::of(b));
    };
    if (lifted.cells > 0) trade(to, to - frame_.down * lifted.cells);
    trade(from, to);
    if (load.cells > 0) trade(from, from - frame_.down * load.cells);
}

// Drops that came to rest on a level pool join its top line's longest run, which leaves one clean edge.
void Leveller::gather_top(std::span<Run> pool) {
    if (frame_.tilt != 0) return;
    const auto next_line = std::ranges::find_if(pool, [&](const Run& run) { return run.line != pool.front().line; });
    const std::span<Run> top(pool.begin(), next_line);
    const auto spot_beside = [&](const Run& run) -> std::optional<Point> {
        for (const int place : {run.first - 1, run.last}) {
            const Point at = frame_.cell(place, run.line);
            if (*cells_.at(at) == empty_id && *cells_.at(at + frame_.down) == liquid_) return at;
        }
        return std::nullopt;
    };
    Run* longest = nullptr;
    for (Run& run : top) {
        if (spot_beside(run) && (longest == nullptr || run.length() > longest->length())) longest = &run;
    }
    for (Run& run : top) {
        const auto spot = spot_beside(run);
        if (!spot || &run == longest) continue;
        const auto to = spot_beside(*longest);
        const Point from = frame_.cell(frame_.place_of(*spot) < run.first ? run.first : run.last - 1, run.line);
        if (!to || *cells_.at(from) != liquid_) continue;
        take(from, {}, *to, {});
        if (frame_.place_of(*to) < longest->first) {
            --longest->first;
        } else {
            ++longest->last;
        }
    }
}

bool Leveller::is_lighter_liquid(const std::uint8_t* cell) const {
    return *cell < materials_.physics(liquid_).lighter_below && materials_.liquids().contains(*cell) &&
           cell[frame_.down_plane() * cells_.plane_stride] == 0;
}

Leveller::Load Leveller::load_from(Point lowest) const {
    const std::ptrdiff_t up = -cells_.offset(frame_.down);
    Load load;
    for (const std::uint8_t* cell = cells_.at(lowest); is_lighter_liquid(cell);) {
        const MaterialId layer = *cell;
        int thickness = 0;
        for (; *cell == layer && is_lighter_liquid(cell); cell += up) ++thickness;
        load.cells += thickness;
        load.depth += static_cast<int>(thickness * unit * materials_[layer].density / materials_[liquid_].density);
    }
    return load;
}

std::optional<Leveller::Load> Leveller::room_at(Point at) const {
    if (*cells_.at(at) >= liquid_) return std::nullopt;
    const Load load = load_from(at);
    const Point free = at - frame_.down * load.cells;
    if (*cells_.at(free) != empty_id || (load.cells > 0 && !world_.size().contains(free))) return std::nullopt;
    return load;
}

}  // namespace scree
