// Highway compiles this file once for each instruction set, and picks one at run time.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "motion/vector_kernel.cpp"
#include <hwy/foreach_target.h>  // must precede highway.h
//
#include <hwy/cache_control.h>
#include <hwy/highway.h>

#include <optional>

#include "glide.hpp"
#include "grid/vectors-inl.hpp"
#include "kernels.hpp"
#include "mover.hpp"

HWY_BEFORE_NAMESPACE();
namespace scree::HWY_NAMESPACE {
namespace {

// Rows are prefetched this far ahead, since a strip is too narrow for the processor to see the pattern.
constexpr int prefetch_rows = 4;

HWY_INLINE void trade_bytes(std::uint8_t* cell, std::ptrdiff_t offset, ByteMask mask) {
    const ByteVector upper = hn::Load(bytes, cell);
    const ByteVector lower = hn::LoadU(bytes, cell + offset);
    hn::Store(hn::IfThenElse(mask, lower, upper), bytes, cell);
    hn::StoreU(hn::IfThenElse(mask, upper, lower), bytes, cell + offset);
}

template <class Word>
HWY_INLINE void trade_words(Word* words, std::ptrdiff_t offset, Lanes lanes) {
    const hn::CappedTag<Word, 8> wide;
    for (std::size_t i = 0; i < hn::Lanes(bytes); i += hn::Lanes(wide)) {
        const Lanes bits = lanes >> i;
        const auto moved = hn::LoadMaskBits(wide, reinterpret_cast<const std::uint8_t*>(&bits));
        const auto upper = hn::LoadU(wide, words + i);
        const auto lower = hn::LoadU(wide, words + i + offset);
        hn::StoreU(hn::IfThenElse(moved, lower, upper), wide, words + i);
        hn::StoreU(hn::IfThenElse(moved, upper, lower), wide, words + i + offset);
    }
}

HWY_NOINLINE void trade_other_planes(const Cells& planes, std::uint8_t* cell, std::ptrdiff_t offset,
                                     Lanes lanes) {
    const Cells cells = planes;
    const ByteMask mask = mask_of(lanes, 0);
    for (std::size_t plane = motion_planes; plane < byte_planes; ++plane)
        trade_bytes(cells.in(plane, cell), offset, mask);
    trade_words(&cells.energy(cell), offset, lanes);
    if (!cells.has(PartPlane)) return;
    trade_bytes(&cells.charge(cell), offset, mask);
    trade_bytes(&cells.lease(cell), offset, mask);
    trade_bytes(&cells.part(cell), offset, mask);
    if (cells.has(ColourPlane)) trade_words(&cells.colour(cell), offset, lanes);
}

// Trades the extras of the lanes that start at `from` with those of the cells a step away.
HWY_NOINLINE void trade_extras(const MotionContext& context, Point from, Point step, Lanes lanes) {
    const Cells& cells = context.cells;
    const Rect here{from.x + std::countr_zero(lanes), from.y, from.x + tile_width - std::countl_zero(lanes),
                    from.y + 1};
    const Rect there = Rect::at(here.first() + step, here.size());
    const int with_extras = (context.with_extras.holds_cell(from) ? 1 : 0) +
                            (context.with_extras.holds_cell(there.first()) ? 1 : 0) +
                            (context.with_extras.holds_cell(there.last()) ? 1 : 0);
    if (with_extras == 0) return;
    trade_other_planes(cells, cells.at(from), cells.offset(step), lanes);
    while (with_extras < 3 && lanes != 0) {
        const Point at = from + Point{take_next(lanes, true), 0};
        for (const Point end : {at, at + step}) {
            if (!context.with_extras.holds_cell(end) && cells.has_extras(cells.at(end)))
                context.with_extras.insert(Rect::of(end));
        }
    }
}

// Returns the lanes that a sweep meets before any of `stops`.
HWY_INLINE Lanes before_any(Lanes lanes, Lanes stops, bool rightward) {
    if (stops == 0) return lanes;
    return lanes &
           (rightward ? (stops & -stops) - 1 : ~Lanes{0} << (tile_width - 1 - std::countl_zero(stops)) << 1U);
}

// Returns the mean, rounded down. The sum must fit in a byte.
HWY_INLINE ByteVector mean(ByteVector a, ByteVector b) {
    return hn::ShiftRight<1>(hn::Add(a, b));
}

// A vector pays off for three cells or more. Fewer are quicker one at a time.
HWY_INLINE bool is_worth_a_vector(Lanes lanes) {
    lanes &= lanes - 1;
    return (lanes & (lanes - 1)) != 0;
}

// Scans the rows of one band. `Sign` is 1 if gravity points down the screen, and -1 if up.
template <int Sign>
class Scanner {
public:
    Scanner(const MotionContext& context, Rect band)
        : context_(context),
          band_(band),
          first_column_(band.left / tile_width),
          columns_((band.right - 1) / tile_width - first_column_ + 1),
          drops_(context.frame.tilt == 0 && context.frame.strength != 0),
          is_near_extras_(context.cells.has(HeatPlane) && context.with_extras.meets(band.grown(reach))),
          down_(context.down),
          plane_(context.cells.plane_stride),
          first_heavy_(context.first_heavy),
          last_open_(context.first_heavy - 1),
          last_loose_(context.first_solid - 1),
          start_(context.pull.start),
          gain_(context.pull.gain),
          flutter_(context.pull.flutter),
          rounding_(context.rounding),
          sink_chance_(context.pull.sink_chance),
          mingle_chance_(context.pull.mingle_chance) {}

    HWY_INLINE void scan_line(int y) {
        y_ = y;
        line_ = context_.cells.at({0, y});
        luck_ = context_.luck_of(y);
        bool any_heading = false;
        for (int index = 0; index < columns_; ++index) {
            Left& left = left_[static_cast<std::size_t>(index)];
            left = is_due(index) ? drop(x_of(index), owned(index)) : Left::Unknown;
            any_heading = any_heading || left == Left::Heading;
        }
        for (int sweep = 0; sweep < 2 && any_heading; ++sweep) {
            const bool rightward = context_.rightward == (sweep == 0);
            for (int turn = 0; turn < columns_; ++turn) {
                const int index = rightward ? turn : columns_ - 1 - turn;
                if (left_[static_cast<std::size_t>(index)] == Left::Heading)
                    fly(x_of(index), owned(index), rightward);
            }
        }
        for (int turn = 0; turn < columns_; ++turn) {
            const int index = context_.rightward ? turn : columns_ - 1 - turn;
            const Left left = left_[static_cast<std::size_t>(index)];
            if (left != Left::Nothing && (left != Left::Unknown || is_due(index)))
                act(x_of(index), owned(index));
        }
    }

private:
    // Says what remains to do in a tile's row after the drop.
    enum class Left : std::uint8_t { Unknown, Nothing, Resting, Heading };

    [[nodiscard]] HWY_INLINE int x_of(int index) const { return (first_column_ + index) * tile_width; }
    [[nodiscard]] HWY_INLINE bool is_due(int index) const {
        return context_.activity.is_due({first_column_ + index, y_ / tile_height});
    }
    // Returns the lanes that belong to the strip, and not to the flow.
    [[nodiscard]] HWY_INLINE Lanes owned(int index) const {
        Lanes lanes = ~Lanes{0};
        if (index == 0) lanes <<= band_.left % tile_width;
        if (index == columns_ - 1) lanes &= ~Lanes{0} >> (-band_.right & (tile_width - 1));
        return context_.carried == nullptr ? lanes : lanes & ~context_.carried->lanes({x_of(index), y_});
    }
    [[nodiscard]] HWY_INLINE Lanes* marks(int x) const { return &context_.marks.lanes({x, y_}); }
    [[nodiscard]] HWY_INLINE Mover mover(int x) const { return {context_, {x, y_}, luck_[x]}; }
    [[nodiscard]] HWY_INLINE static ByteVector downward(ByteVector speed) {
        return Sign > 0 ? speed : hn::Sub(hn::Zero(bytes), speed);
    }
    [[nodiscard]] HWY_INLINE ByteMask is_loose(ByteVector ids) const {
        return hn::AndNot(is_zero(ids), at_most(ids, last_loose_()));
    }

    [[nodiscard]] HWY_INLINE ByteMask is_heavy(ByteVector ids) const { return at_most(first_heavy_(), ids); }
    [[nodiscard]] HWY_INLINE ByteMask falls_fast(ByteVector ids) const {
        return hn::AndNot(is_in(context_.materials.slow(), ids),
                          hn::And(is_heavy(ids), at_most(ids, last_loose_())));
    }
    // Converts a stored speed across into one toward the low side of a tilt, or back again.
    [[nodiscard]] HWY_INLINE ByteVector downhill(ByteVector speed) const {
        return context_.rightward ? hn::Sub(hn::Zero(bytes), speed) : speed;
    }
    [[nodiscard]] HWY_INLINE ByteVector across_at(const std::uint8_t* cell) const {
        return downhill(hn::LoadU(bytes, cell + VelocityXPlane * plane_));
    }
    [[nodiscard]] HWY_INLINE ByteVector along_at(const std::uint8_t* cell) const {
        return downward(hn::LoadU(bytes, cell + VelocityYPlane * plane_));
    }

    // Does Cells::swap for the vector of cells that starts at `x`. The speed across may be left out if
    // neither side has any.
    HWY_INLINE void trade(int x, int across, int rows, ByteMask mask, bool across_too = true) const {
        std::uint8_t* const cell = line_ + x;
        const std::ptrdiff_t plane = plane_;
        const std::ptrdiff_t offset = rows * down_ + across;
        trade_bytes(cell, offset, mask);
        trade_bytes(cell + ShadePlane * plane, offset, mask);
        if (across_too) trade_bytes(cell + VelocityXPlane * plane, offset, mask);
        trade_bytes(cell + VelocityYPlane * plane, offset, mask);
        static_assert(VelocityYPlane + 1 == motion_planes);
        if (!is_near_extras_) return;
        if (const Lanes lanes = lanes_of(mask, 0); lanes != 0)
            trade_extras(context_, {x, y_}, {across, rows * Sign}, lanes);
    }

    HWY_INLINE void wake_moved(int x, Lanes lanes, int rows_down) const {
        const int other = y_ + rows_down * Sign;
        context_.activity.wake_moved({x + std::countr_zero(lanes), std::min(y_, other),
                                      x + tile_width - std::countl_zero(lanes), std::max(y_, other) + 1});
    }

    // Scattered gas would wait on memory for every plane that it carries, in its own row and the next.
    HWY_INLINE void prefetch_for_gas(int x) const {
        hwy::Prefetch(marks(x) - std::ptrdiff_t{Sign} * tile_height);
        std::uint8_t* const row = line_ + x - prefetch_rows * down_;
        Lanes gas = 0;
        for (std::size_t i = 0; i < tile_width; i += hn::Lanes(bytes)) {
            // Subtracting one wraps empty round, so that it counts as the heaviest.
            const auto at = [&](std::ptrdiff_t offset)
                                HWY_ATTR { return hn::Sub(hn::Load(bytes, row + i + offset), one_()); };
            const ByteVector lightest = hn::Min(at(0), hn::Min(at(down_), at(-down_)));
            gas |= lanes_of(hn::Not(at_most(last_open_(), lightest)), i);
        }
        if (gas == 0) return;
        const Cells& cells = context_.cells;
        for (std::size_t plane = ShadePlane; plane < byte_planes; ++plane)
            hwy::Prefetch(cells.in(plane, row));
        constexpr int energies_to_a_line = tile_width / sizeof(Energy);
        for (int lane = 0; lane < tile_width; lane += energies_to_a_line) {
            // To avoid a branch, a cache line with no gas is replaced by one that has some.
            const bool any = (gas >> lane & ((Lanes{1} << energies_to_a_line) - 1)) != 0;
            hwy::Prefetch(&cells.energy(row + (any ? lane : std::countr_zero(gas))));
        }
        if (!cells.has(PartPlane)) return;
        hwy::Prefetch(&cells.charge(row));
        hwy::Prefetch(&cells.part(row));
    }

    // Does Mover::drop for one row of one tile.
    HWY_INLINE Left drop(int x, Lanes own) const {
        const std::ptrdiff_t down = down_;
        const std::ptrdiff_t plane = plane_;
        Lanes* const marked = marks(x);
        const Lanes free = own & ~*marked;
        // Materials are prefetched further ahead, since they tell where else to look.
        hwy::Prefetch(line_ + x - 2 * prefetch_rows * down);
        if (is_near_extras_ && context_.with_extras.holds_cell({x, y_})) prefetch_for_gas(x);
        Lanes loose = 0;
        Lanes heading = 0;
        Lanes dropped = 0;
        Lanes unlucky = 0;
        Lanes thick = 0;
        int deepest = 0;
        for (std::size_t i = 0; i < tile_width; i += hn::Lanes(bytes)) {
            std::uint8_t* const cell = line_ + x + i;
            const ByteVector here = hn::Load(bytes, cell);
            ByteMask movable = is_loose(here);
            if (free != ~Lanes{0}) movable = hn::And(movable, mask_of(free, i));
            if (hn::AllFalse(bytes, movable)) continue;
            loose |= lanes_of(movable, i);
            const ByteMask straight = is_zero(hn::Load(bytes, cell + VelocityXPlane * plane));
            heading |= lanes_of(hn::AndNot(straight, movable), i);
            if (!drops_) continue;

            movable = hn::And(hn::And(movable, straight), at_most(first_heavy_(), here));
            const ByteVector below = hn::Load(bytes, cell + down);
            const ByteVector speed = downward(hn::Load(bytes, cell + VelocityYPlane * plane));
            const ByteMask falling =
                hn::AndNot(small_less(speed, hn::Zero(bytes)), hn::And(movable, is_zero(below)));
            const ByteMask sinking =
                hn::And(hn::And(movable, is_zero(speed)),
                        hn::AndNot(at_most(here, below), at_most(first_heavy_(), below)));
            if (!hn::AllFalse(bytes, falling)) {
                deepest = std::max(deepest, fall(x, i, falling, speed, marked));
                dropped |= lanes_of(falling, i);
            }
            if (!hn::AllFalse(bytes, sinking)) {
                // This does Mover::sink for thin liquids. Thicker ones are left to Mover itself.
                const ByteMask thin = is_in(context_.materials.thin_liquids(), below);
                const ByteMask fails =
                    hn::Or(mask_of(marked[Sign], i), at_most(sink_chance_(), luck_at(x, i)));
                const ByteMask sinks = hn::AndNot(fails, hn::And(sinking, thin));
                trade(x + static_cast<int>(i), 0, 1, sinks);
                const Lanes sunk = lanes_of(sinks, i);
                marked[0] |= sunk;
                marked[Sign] |= sunk;
                dropped |= sunk;
                deepest = std::max(deepest, 1);
                unlucky |= lanes_of(hn::And(sinking, thin), i);
                thick |= lanes_of(hn::AndNot(thin, sinking), i);
            }
        }
        if (loose == 0) return Left::Nothing;
        for (std::ptrdiff_t other = 1; other <= VelocityYPlane; ++other) {
            hwy::Prefetch(line_ + x + other * plane - prefetch_rows * down);
        }
        if (dropped != 0) {
            wake_moved(x, dropped, deepest);
        } else if (unlucky != 0) {
            context_.activity.keep_awake({x, y_});
        }
        while (thick != 0) mover(x + take_next(thick, true)).drop();
        if (heading != 0) return Left::Heading;
        return loose == dropped ? Left::Nothing : Left::Resting;
    }

    [[nodiscard]] HWY_INLINE ByteVector luck_at(int x, std::size_t lane) const {
        return hn::LoadU(bytes, luck_ + x + lane);
    }

    // Does Mover::fall for one vector. Returns the most rows that a cell fell.
    HWY_INLINE int fall(int x, std::size_t lane, ByteMask falling, ByteVector before, Lanes* marked) const {
        const std::ptrdiff_t down = down_;
        const std::ptrdiff_t plane = plane_;
        std::uint8_t* const cell = line_ + x + lane;
        ByteVector speed =
            hn::IfThenElse(is_zero(before), start_(), hn::Min(hn::Add(before, gain_()), top_speed_()));
        if (context_.any_slow) {
            const ByteMask slow = is_in(context_.materials.slow(), hn::Load(bytes, cell));
            speed = hn::IfThenElse(slow, hn::Min(speed, all(slow_speed)), speed);
        }
        const ByteVector wanted = hn::ShiftRight<4>(hn::Add(speed, rounding_()));
        ByteVector room = one_();
        ByteVector obstacles = hn::Zero(bytes);
        const std::uint8_t* lower = cell + down;
        for (int rows = 2; rows <= longest_move + 1; ++rows) {
            obstacles = hn::Or(obstacles, hn::Load(bytes, lower += down));
            room = hn::Sub(room, hn::VecFromMask(bytes, is_zero(obstacles)));
        }
        const ByteVector luck = luck_at(x, lane);
        const ByteMask bare = is_zero(hn::Load(bytes, cell - down));
        const ByteMask lone = hn::And(small_less(wanted, room), bare);
        speed = hn::Min(hn::Add(speed, hn::IfThenElseZero(lone, hn::And(luck, flutter_()))), top_speed_());
        bool bulges = false;
        if (const ByteMask held = hn::And(falling, small_less(hn::Add(room, room), wanted));
            !hn::AllFalse(bytes, held)) {
            speed = hn::IfThenElse(held, hn::AverageRound(speed, hn::ShiftLeft<4>(room)), speed);
            const ByteMask right = small_less(luck, hn::Zero(bytes));
            const ByteVector beside =
                hn::IfThenElse(right, hn::LoadU(bytes, cell - down + 1), hn::LoadU(bytes, cell - down - 1));
            const ByteVector push = hn::Add(all(bulge(0)), hn::And(luck, all(bulge(255) - bulge(0))));
            std::uint8_t* const across = cell + VelocityXPlane * plane;
            hn::Store(hn::IfThenElse(hn::AndNot(bare, hn::And(held, is_zero(beside))),
                                     hn::IfThenElse(right, push, hn::Sub(hn::Zero(bytes), push)),
                                     hn::Load(bytes, across)),
                      bytes, across);
            bulges = true;
        }
        hn::Store(downward(hn::IfThenElse(falling, speed, before)), bytes, cell + VelocityYPlane * plane);

        const ByteVector distance = hn::Min(room, wanted);
        alignas(64) std::array<std::uint8_t, tile_width> distances;
        hn::Store(distance, bytes, distances.data());
        int deepest = 0;
        for (Lanes unmoved = lanes_of(falling, 0); unmoved != 0;) {
            const std::uint8_t rows = distances[static_cast<std::size_t>(std::countr_zero(unmoved))];
            const ByteMask group = hn::And(falling, hn::Eq(distance, hn::Set(bytes, rows)));
            const Lanes members = lanes_of(group, 0);
            trade(x + static_cast<int>(lane), 0, rows, group, bulges);
            marked[rows * Sign] |= members << lane;
            unmoved &= ~members;
            deepest = std::max<int>(deepest, rows);
        }
        return deepest;
    }

    // The cells that head against the sweep take their turns.
    HWY_INLINE void fly(int x, Lanes own, bool rightward) const {
        Lanes lanes = 0;
        for (std::size_t i = 0; i < tile_width; i += hn::Lanes(bytes)) {
            const ByteVector speed = hn::Load(bytes, line_ + x + i + VelocityXPlane * plane_);
            lanes |= lanes_of(
                rightward ? small_less(speed, hn::Zero(bytes)) : small_less(hn::Zero(bytes), speed), i);
        }
        lanes &= own & ~*marks(x);
        if (lanes == 0) return;
        if (context_.frame.tilt != 0) return fly_tilted(x, lanes, rightward);
        while (lanes != 0) mover(x + take_next(lanes, rightward)).act();
    }

    // Whatever falls freely shares one speed and glides together, and whatever is packed slumps together.
    HWY_NOINLINE void fly_tilted(int x, Lanes lanes, bool rightward) const {
        std::optional<Lanes> hopeful;
        while (lanes != 0) {
            Lanes singles = alike_in_front(x, lanes, rightward);
            if (is_worth_a_vector(singles)) {
                const Lanes glided = glide(x, singles, rightward);
                lanes &= ~glided;
                singles &= ~glided;
                if (singles == 0) continue;
            }
            if (!hopeful) hopeful = rightward == context_.rightward ? may_slump(x) : 0;
            if (slump_in_front(x, lanes, *hopeful)) continue;
            mover(x + take_next(lanes, rightward)).act();
            for (singles = before_any(singles & lanes, lanes & *hopeful, rightward); singles != 0;) {
                lanes &= ~singles;
                mover(x + take_next(singles, rightward)).act();
            }
        }
    }

    // Returns the leading lanes, up to one that is a gas, is slow or has another speed. It may return none if
    // there are too few to matter.
    [[nodiscard]] HWY_INLINE Lanes alike_in_front(int x, Lanes lanes, bool rightward) const {
        Lanes rest = lanes;
        const std::uint8_t* const first = line_ + x + take_next(rest, rightward);
        if (rest == 0) return 0;
        // Where cells collide, hardly two have one speed.
        const std::uint8_t* const second = line_ + x + take_next(rest, rightward);
        if (first[VelocityXPlane * plane_] != second[VelocityXPlane * plane_]) return 0;
        const ByteVector across = hn::Set(bytes, first[VelocityXPlane * plane_]);
        const ByteVector along = hn::Set(bytes, first[VelocityYPlane * plane_]);
        Lanes same = 0;
        for (std::size_t i = 0; i < tile_width; i += hn::Lanes(bytes)) {
            const std::uint8_t* const cell = line_ + x + i;
            const ByteMask equal = hn::And(hn::Eq(hn::Load(bytes, cell + VelocityXPlane * plane_), across),
                                           hn::Eq(hn::Load(bytes, cell + VelocityYPlane * plane_), along));
            same |= lanes_of(hn::And(equal, falls_fast(hn::Load(bytes, cell))), i);
        }
        return before_any(lanes, lanes & ~same, rightward);
    }

    // Does Mover::glide for cells of one speed. It stops at the first whose path is blocked, since that cell
    // may end up in the way of the next. Returns the lanes that have moved.
    HWY_INLINE Lanes glide(int x, Lanes lanes, bool rightward) const {
        const std::uint8_t* const first = line_ + x + std::countr_zero(lanes);
        const Point before{static_cast<std::int8_t>(first[VelocityXPlane * plane_]),
                           static_cast<std::int8_t>(first[VelocityYPlane * plane_]) * Sign};
        const Point speed = speed_in_flight(context_.pull, before);
        const Glide path(context_, speed);
        if (before.y == 0 || !path.exists() || speed.x * before.x < 0) return 0;
        Lanes clear = 0;
        for (std::size_t i = 0; i < tile_width; i += hn::Lanes(bytes)) {
            const std::uint8_t* here = line_ + x + i;
            ByteVector obstacles = hn::Zero(bytes);
            for (int index = 0; index < path.length(); ++index) {
                obstacles = hn::Or(obstacles, hn::LoadU(bytes, here += path.stride(index)));
            }
            clear |= lanes_of(is_zero(obstacles), i);
        }
        const Lanes gliding = before_any(lanes, lanes & ~clear, rightward);
        if (gliding == 0) return 0;
        const Point step = path.step();
        for (std::size_t i = 0; i < tile_width; i += hn::Lanes(bytes)) {
            const ByteMask mask = mask_of(gliding, i);
            set_speeds(line_ + x + i, mask, VelocityXPlane, all(speed.x));
            set_speeds(line_ + x + i, mask, VelocityYPlane, all(speed.y * Sign));
            trade(x + static_cast<int>(i), step.x, step.y, mask);
        }
        context_.marks.set({x + step.x, y_ + step.y * Sign}, gliding);
        wake_moved(x, gliding, 0);
        wake_moved(x + step.x, gliding, step.y);
        return gliding;
    }

    // Guesses cheaply which cells can slump: those over a gap that is short, or that they will not leave.
    [[nodiscard]] HWY_INLINE Lanes may_slump(int x) const {
        Lanes lanes = 0;
        for (std::size_t i = 0; i < tile_width; i += hn::Lanes(bytes)) {
            const std::uint8_t* const cell = line_ + x + i;
            const ByteMask over_gap =
                hn::And(is_heavy(hn::Load(bytes, cell)), is_zero(hn::Load(bytes, cell + down_)));
            const ByteVector further =
                hn::Max(hn::Load(bytes, cell + 2 * down_), hn::Load(bytes, cell + 3 * down_));
            const ByteMask steep = at_most(across_at(cell), all(one_cell - 1));
            lanes |= lanes_of(hn::And(over_gap, hn::Or(steep, is_heavy(further))), i);
        }
        return lanes;
    }

    // Gives their turns to as many of the first `lanes` as can slump together, and takes them out. Those
    // found unable are taken out of `hopeful`. Returns false if neither has changed.
    HWY_INLINE bool slump_in_front(int x, Lanes& lanes, Lanes& hopeful) const {
        if (hopeful == 0) return false;
        Lanes run = before_any(lanes, lanes & ~hopeful, context_.rightward);
        if (!is_worth_a_vector(run)) return false;
        Lanes rest = run;
        const int first = take_next(rest, context_.rightward);
        const int lane = first & -static_cast<int>(hn::Lanes(bytes));
        run = run >> lane & ~Lanes{0} >> (tile_width - hn::Lanes(bytes));
        const Lanes unable = slump(x + lane, run, line_[x + first + VelocityYPlane * plane_] == 0);
        hopeful &= ~(unable << lane);
        lanes &= ~(before_any(run, unable, context_.rightward) << lane);
        return true;
    }

    // Does Mover::fly under a tilt for one vector of cells. They must all set off from rest, or else all keep
    // to their own columns, like a mass that slides down a wall. Returns the cells that need any other rule,
    // and stops before the first of them.
    HWY_NOINLINE Lanes slump(int x, Lanes run, bool sets_off) const {
        const Pull& pull = context_.pull;
        const std::ptrdiff_t down = down_;
        const int side = sign_of(context_.frame.tilt);
        const ByteVector none = hn::Zero(bytes);
        std::uint8_t* const cell = line_ + x;

        ByteVector across = across_at(cell);
        ByteVector along = along_at(cell);
        ByteMask going =
            hn::And(mask_of(run & ~(*marks(x) >> (x % tile_width)), 0), falls_fast(hn::Load(bytes, cell)));
        going = hn::AndNot(is_in(context_.materials.bouncy(), hn::Load(bytes, cell)), going);
        ByteVector sideways = none;  // cells that it would cross if it could
        int shift = 0;               // cells that all do cross, after one down
        if (sets_off) {
            going = hn::And(going, is_zero(hn::Or(across, along)));
            across = all(side * pull.start_across);
            along = start_();
            shift = side * context_.cells_at(side * pull.start_across);
        } else {
            // This does speed_in_flight for the cells that head down and downhill.
            going = hn::AndNot(small_less(across, none), hn::And(going, small_less(none, along)));
            const ByteMask gains = small_less(across, all(pull.top_speed_across));
            across = hn::Min(hn::Add(across, hn::IfThenElseZero(gains, all(side * pull.gain_across))),
                             top_speed_());
            along = hn::Min(hn::Add(along, gain_()), top_speed_());
            sideways = hn::ShiftRight<4>(hn::Add(across, rounding_()));
        }
        const ByteVector wanted = hn::ShiftRight<4>(hn::Add(along, rounding_()));
        const ByteVector first_steps =
            hn::Or(hn::Load(bytes, cell + down), hn::LoadU(bytes, cell + down + shift));
        going = hn::AndNot(is_zero(wanted), hn::And(going, is_zero(first_steps)));
        // A gentle cell is too slow to plunge or splash.
        const ByteVector fastest = all(context_.any_liquid ? least_plunge - 1 : top_speed);
        static_assert(least_plunge <= least_splash);
        const Lanes gentle = lanes_of(at_most(hn::Max(across, along), fastest), 0);
        const Lanes straight = lanes_of(is_zero(sideways), 0);
        // A glider whose path is clear meets nothing.
        const Lanes gliders = sets_off ? 0 : straight;

        std::array<Lanes, longest_move + 1> ends;  // by rows fallen
        int deepest = 0;
        Lanes able = 0;
        Lanes colliding = 0;
        for (ByteVector lean = sideways; !hn::AllFalse(bytes, going);
             lean = hn::Add(lean, hn::Add(sideways, sideways))) {
            const std::uint8_t* const here = cell + shift + ++deepest * down;
            const ByteVector below = hn::LoadU(bytes, here + down);
            // Once `lean` passes `wanted`, Mover::travel would have tried to cross on the way.
            going = hn::And(going, at_most(lean, wanted));
            const ByteMask early = small_less(all(deepest), wanted);
            const ByteMask goes_on = hn::And(early, is_zero(below));
            const Lanes ending = lanes_of(hn::AndNot(goes_on, going), 0);
            going = hn::And(going, goes_on);
            ends[static_cast<std::size_t>(deepest)] = ending;
            if (ending == 0) continue;

            const Lanes arrived = lanes_of(hn::Not(early), 0);
            const Lanes blocked = lanes_of(is_heavy(below), 0);
            const Lanes on_falling = lanes_of(
                hn::AndNot(small_less(across_at(here + down), none), small_less(none, along_at(here + down))),
                0);
            const Lanes hemmed = lanes_of(is_heavy(hn::LoadU(bytes, here + side)), 0) |
                                 (side > 0 ? ending >> 1U : ending << 1U);
            const Lanes glides = gliders & arrived;
            const Lanes collides =
                gentle & (straight | hemmed) & ((blocked & on_falling) | (arrived & ~blocked));
            able |= ending & (glides | collides);
            colliding |= ending & ~glides;
        }
        const Lanes moving = before_any(run, run & ~able, context_.rightward);
        if (moving == 0) return run & ~able;

        set_speeds(cell, mask_of(moving, 0), VelocityXPlane, downhill(across));
        set_speeds(cell, mask_of(moving, 0), VelocityYPlane, downward(along));
        for (int rows = 1; rows <= deepest; ++rows) {
            const Lanes group = ends[static_cast<std::size_t>(rows)] & moving;
            if (group == 0) continue;
            trade(x, shift, rows, mask_of(group, 0));
            context_.marks.set({x + shift, y_ + rows * Sign}, group);
            if ((group & colliding) != 0)
                collide(cell + rows * down + shift, mask_of(group & colliding, 0), across, along);
        }
        wake_moved(x, moving, deepest);
        if (shift != 0) wake_moved(x + shift, moving, deepest);
        return run & ~able;
    }

    HWY_INLINE void set_speeds(std::uint8_t* cell, ByteMask mask, Plane plane, ByteVector speeds) const {
        std::uint8_t* const stored = cell + plane * plane_;
        hn::StoreU(hn::IfThenElse(mask, speeds, hn::LoadU(bytes, stored)), bytes, stored);
    }

    // Does Mover::hit_side and Mover::land for cells that have slumped to one row, onto cells that also fall.
    HWY_INLINE void collide(std::uint8_t* cell, ByteMask mask, ByteVector across, ByteVector along) const {
        const std::uint8_t* const under = cell + down_;
        const std::uint8_t* const beside = cell + (context_.rightward ? -1 : 1);
        const ByteMask lands = hn::And(mask, is_heavy(hn::LoadU(bytes, under)));
        const ByteMask hits = is_heavy(hn::LoadU(bytes, beside));
        set_speeds(cell, lands, VelocityYPlane, downward(hn::Min(along, mean(along, along_at(under)))));
        const ByteVector below = across_at(under);
        // Each speed depends on the one ahead, so this iterates to a fixed point. Every round settles at
        // least one more cell, and a few rounds usually do.
        for (ByteVector last = across;;) {
            const ByteVector stored = hn::LoadU(bytes, beside + VelocityXPlane * plane_);
            const ByteMask leads = context_.rightward ? small_less(stored, hn::Zero(bytes))
                                                      : small_less(hn::Zero(bytes), stored);
            const ByteVector slowed = hn::Min(across, mean(across, downhill(stored)));
            ByteVector speed = hn::IfThenElse(hits, hn::IfThenElseZero(leads, slowed), across);
            speed = hn::IfThenElse(lands, mean(speed, mean(speed, below)), speed);
            if (hn::AllFalse(bytes, hn::AndNot(hn::Eq(speed, last), mask))) return;
            set_speeds(cell, mask, VelocityXPlane, downhill(speed));
            last = speed;
        }
    }

    HWY_INLINE void act(int x, Lanes own) const {
        const bool rightward = context_.rightward;
        const auto next_to = [&](Lanes lanes) { return (rightward ? lanes << 1U : lanes >> 1U) & own; };
        Lanes lanes = restless(x) & own & ~*marks(x);
        if (lanes == 0) return;
        Lanes hopeful = context_.frame.tilt != 0 ? may_slump(x) & lanes : 0;
        // The place that a cell leaves may tempt the next one, which for a slump must be known beforehand.
        if (hopeful != 0) lanes |= next_to(hopeful) & loose_lanes(x) & ~*marks(x);
        while (lanes != 0) {
            if (slump_in_front(x, lanes, hopeful)) continue;
            const int lane = take_next(lanes, rightward);
            const MaterialId before = line_[x + lane];
            mover(x + lane).act();
            if (line_[x + lane] != before) lanes |= next_to(Lanes{1} << lane);
        }
    }

    [[nodiscard]] HWY_INLINE Lanes loose_lanes(int x) const {
        Lanes lanes = 0;
        for (std::size_t i = 0; i < tile_width; i += hn::Lanes(bytes))
            lanes |= lanes_of(is_loose(hn::Load(bytes, line_ + x + i)), i);
        return lanes;
    }

    // Returns every cell for which Mover::act might do something, and a few more.
    [[nodiscard]] HWY_INLINE Lanes restless(int x) const {
        // A cell that could do no more than keep its tile awake is not needed once another has.
        const bool needs_luck = drops_ && context_.activity.woken().contains(Tile::of({x, y_}));
        Lanes lanes = 0;
        for (std::size_t i = 0; i < tile_width; i += hn::Lanes(bytes)) {
            const std::uint8_t* const cell = line_ + x + i;
            const ByteVector here = hn::Load(bytes, cell);
            const ByteVector below = hn::Load(bytes, cell + down_);
            const ByteVector lightest =
                hn::Min(below, hn::Min(hn::LoadU(bytes, cell - 1), hn::LoadU(bytes, cell + 1)));
            ByteMask content = at_most(here, lightest);
            if (!drops_) content = hn::And(content, at_most(here, hn::Load(bytes, cell - down_)));
            if (needs_luck) {
                const ByteMask sinks =
                    hn::AndNot(at_most(here, below), is_in(context_.materials.thin_liquids(), below));
                const ByteMask waits = hn::Or(sinks, at_most(mingle_chance_(), luck_at(x, i)));
                content = hn::Or(content, hn::And(waits, at_most(first_heavy_(), lightest)));
            }
            const ByteMask may_rise =
                hn::AndNot(at_most(first_heavy_(), here), is_zero(hn::Load(bytes, cell - down_)));
            const ByteMask still = is_zero(hn::Or(hn::Load(bytes, cell + VelocityXPlane * plane_),
                                                  hn::Load(bytes, cell + VelocityYPlane * plane_)));
            lanes |= lanes_of(hn::AndNot(hn::AndNot(may_rise, hn::And(content, still)), is_loose(here)), i);
        }
        return lanes;
    }

    const MotionContext& context_;
    const Rect band_;
    const int first_column_;
    const int columns_;
    const bool drops_;
    const bool is_near_extras_;
    const std::ptrdiff_t down_;
    const std::ptrdiff_t plane_;
    const Splat first_heavy_, last_open_, last_loose_, start_, gain_, flutter_, rounding_, sink_chance_,
        mingle_chance_;
    const Splat one_{1}, top_speed_{top_speed};

    int y_ = 0;
    std::uint8_t* line_ = nullptr;
    const std::uint8_t* luck_ = nullptr;
    std::array<Left, limits::world_side / tile_width> left_{};
};

void scan_band(const MotionContext& context, Rect band) {
    if (context.sign > 0) {
        Scanner<1> scanner(context, band);
        for (int y = band.bottom - 1; y >= band.top; --y) scanner.scan_line(y);
    } else {
        Scanner<-1> scanner(context, band);
        for (int y = band.top; y < band.bottom; ++y) scanner.scan_line(y);
    }
}

}  // namespace

BandKernel kernel() {
    return scan_band;
}

const char* kernel_name() {
    return hwy::TargetName(HWY_TARGET);
}

}  // namespace scree::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace scree {

HWY_EXPORT(kernel);
HWY_EXPORT(kernel_name);

BandKernel vector_kernel() {
    return HWY_DYNAMIC_DISPATCH(kernel)();
}

std::string_view vector_kernel_name() {
    return HWY_DYNAMIC_DISPATCH(kernel_name)();
}

}  // namespace scree
#endif
