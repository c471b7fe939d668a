// Highway compiles this file once for each instruction set, and picks one at run time.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "motion/vector_kernel.cpp"
#include <hwy/foreach_target.h>  // must precede highway.h
//
#include <hwy/cache_control.h>
#include <hwy/highway.h>

#include <bitset>

#include "kernels.hpp"
#include "mover.hpp"
#include "vectors-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace scree::HWY_NAMESPACE {
namespace {

// A strip is too narrow for the processor to see that its rows follow one another.
constexpr int prefetch_rows = 4;

// One row of one tile.
class TileRow {
public:
    TileRow(const Field& field, StripLine strip, int column, const std::uint8_t* luck)
        : field_(field),
          start_{column * tile_width, strip.line},
          row_(field.cells.at(start_)),
          luck_(luck + start_.x),
          own_(~Lanes{0} << std::max(strip.first - start_.x, 0) &
               ~Lanes{0} >> std::max(start_.x + tile_width - strip.last, 0)) {}

    [[nodiscard]] HWY_INLINE bool is_due() const { return field_.activity.is_due(Tile::of(start_)); }

    struct Left {
        bool any = false;      // loose cells that have yet to have their turn
        bool heading = false;  // some of them with speed across
    };

    // Mover::drop for every cell.
    [[nodiscard]] HWY_INLINE Left drop() const {
        hwy::Prefetch(row_ - prefetch_rows * field_.down);
        Lanes loose = 0;
        for (std::size_t i = 0; i < tile_width; i += hn::Lanes(bytes)) {
            loose |= lanes_of(hn::Lt(hn::Sub(load(i), all(1)), all(field_.first_solid - 1)), i);
        }
        loose &= unmarked();
        if (loose == 0) return {};
        for (std::size_t plane = 1; plane < plane_count; ++plane) {
            hwy::Prefetch(field_.cells.in(plane, row_) - prefetch_rows * field_.down);
        }

        Lanes heading = 0;
        Lanes falling = 0;
        Lanes sinking = 0;
        for (std::size_t i = 0; i < tile_width; i += hn::Lanes(bytes)) {
            const ByteVector here = load(i);
            const ByteVector below = load(i, field_.down);
            const ByteVector speed = down_speed(i);
            const ByteMask heavy = hn::Gt(here, all(field_.first_heavy - 1));
            heading |= lanes_of(hn::Not(is_zero(load(i, field_.across_speed))), i);
            falling |= lanes_of(hn::AndNot(hn::TestBit(speed, all(128)), hn::And(heavy, is_zero(below))), i);
            const ByteMask on_lighter = hn::And(hn::Lt(below, here), hn::Gt(below, all(field_.first_heavy - 1)));
            sinking |= lanes_of(hn::And(on_lighter, is_zero(speed)), i);
        }
        heading &= loose;
        if (field_.frame.tilt == 0 && field_.frame.strength != 0) {
            falling &= loose & ~heading;
            sinking &= loose & ~heading;
            if (falling != 0) fall(falling);
            if (sinking != 0) sink(sinking);
            loose &= ~falling;
        }
        return {loose != 0, heading != 0};
    }

    // The cells that head against the sweep take their turns.
    HWY_INLINE void fly(bool rightward) const {
        Lanes lanes = 0;
        for (std::size_t i = 0; i < tile_width; i += hn::Lanes(bytes)) {
            const ByteVector speed = load(i, field_.across_speed);
            const ByteMask leftward = hn::TestBit(speed, all(128));
            lanes |= lanes_of(rightward ? leftward : hn::Not(hn::Or(leftward, is_zero(speed))), i);
        }
        for (lanes &= unmarked(); lanes != 0;) mover(take_next(lanes, rightward)).act();
    }

    HWY_INLINE void act() const {
        const bool rightward = field_.rightward;
        for (Lanes lanes = restless(); lanes != 0;) {
            const int lane = take_next(lanes, rightward);
            const MaterialId before = row_[lane];
            mover(lane).act();
            // The place that a cell leaves may tempt the next one.
            const Lanes bit = Lanes{1} << lane;
            if (row_[lane] != before) lanes |= (rightward ? bit << 1U : bit >> 1U) & own_;
        }
    }

private:
    [[nodiscard]] HWY_INLINE ByteVector load(std::size_t lane, std::ptrdiff_t offset = 0) const {
        return hn::LoadU(bytes, row_ + lane + offset);
    }
    [[nodiscard]] HWY_INLINE ByteVector downward(ByteVector speed) const {
        return field_.sign > 0 ? speed : hn::Sub(hn::Zero(bytes), speed);
    }
    [[nodiscard]] HWY_INLINE ByteVector down_speed(std::size_t lane) const {
        return downward(load(lane, field_.down_speed));
    }
    [[nodiscard]] HWY_INLINE ByteMask is_lucky(std::size_t lane, int chance) const {
        return hn::Lt(hn::LoadU(bytes, luck_ + lane), all(chance));
    }
    [[nodiscard]] HWY_INLINE Lanes& marks(int rows_down) const {
        return field_.marks.lanes({start_.x, start_.y + rows_down * field_.sign});
    }
    [[nodiscard]] HWY_INLINE Lanes unmarked() const { return own_ & ~marks(0); }
    [[nodiscard]] HWY_INLINE Mover mover(int lane) const { return {field_, {start_.x + lane, start_.y}, luck_[lane]}; }

    HWY_INLINE static int take_next(Lanes& lanes, bool rightward) {
        const int lane = rightward ? std::countr_zero(lanes) : tile_width - 1 - std::countl_zero(lanes);
        lanes ^= Lanes{1} << lane;
        return lane;
    }

    HWY_INLINE void stir(Lanes lanes, int rows_down) const {
        const int other = start_.y + rows_down * field_.sign;
        field_.activity.stir({start_.x + std::countr_zero(lanes), std::min(start_.y, other),
                              start_.x + tile_width - std::countl_zero(lanes), std::max(start_.y, other) + 1});
    }

    // Both cells have no speed across, or trade it too.
    HWY_INLINE void trade(std::size_t lane, ByteMask mask, int rows_down, bool across_too) const {
        const Cells cells = field_.cells;
        const std::ptrdiff_t offset = rows_down * field_.down;
        std::uint8_t* const row = row_ + lane;
        for (std::size_t plane = 0; plane < plane_count; ++plane) {
            if (!plane_list[plane].travels || (plane == VelocityXPlane && !across_too)) continue;
            std::uint8_t* const from = cells.in(plane, row);
            const ByteVector upper = hn::Load(bytes, from);
            const ByteVector lower = hn::Load(bytes, from + offset);
            hn::Store(hn::IfThenElse(mask, lower, upper), bytes, from);
            hn::Store(hn::IfThenElse(mask, upper, lower), bytes, from + offset);
        }
    }

    // Mover::fall.
    HWY_INLINE void fall(Lanes lanes) const {
        const Pull& pull = field_.pull;
        int deepest = 0;
        for (std::size_t i = 0; i < tile_width; i += hn::Lanes(bytes)) {
            const ByteMask falling = mask_of(lanes, i);
            Lanes unmoved = lanes_of(falling, 0);
            if (unmoved == 0) continue;
            const ByteVector before = down_speed(i);
            ByteVector speed = hn::IfThenElse(is_zero(before), all(pull.start),
                                              hn::Min(hn::Add(before, all(pull.gain)), all(top_speed)));
            const ByteVector wanted = hn::ShiftRight<4>(hn::Add(speed, all(field_.rounding)));
            ByteVector room = all(1);
            ByteVector obstacles = hn::Zero(bytes);
            for (int rows = 2; rows <= longest_move + 1; ++rows) {
                obstacles = hn::Or(obstacles, load(i, rows * field_.down));
                room = hn::Sub(room, hn::VecFromMask(bytes, is_zero(obstacles)));
            }
            const ByteVector luck = hn::LoadU(bytes, luck_ + i);
            const ByteVector strayed = hn::Min(hn::Add(speed, hn::And(luck, all(pull.flutter))), all(top_speed));
            const ByteMask bare = is_zero(load(i, -field_.down));
            const ByteMask held = hn::And(falling, hn::Lt(room, wanted));
            speed = hn::IfThenElse(hn::And(hn::Gt(room, wanted), bare), strayed, speed);
            const bool any_held = !hn::AllFalse(bytes, held);
            if (any_held) {
                speed = hn::IfThenElse(held, hn::AverageRound(speed, hn::ShiftLeft<4>(room)), speed);
                const ByteMask right = hn::TestBit(luck, all(128));
                const ByteVector beside = hn::IfThenElse(right, load(i, 1 - field_.down), load(i, -1 - field_.down));
                const ByteVector push = hn::Add(all(bulge(0)), hn::And(luck, all(bulge(255) - bulge(0))));
                hn::Store(hn::IfThenElse(hn::AndNot(bare, hn::And(held, is_zero(beside))),
                                         hn::IfThenElse(right, push, hn::Sub(hn::Zero(bytes), push)),
                                         load(i, field_.across_speed)),
                          bytes, row_ + i + field_.across_speed);
            }
            hn::Store(downward(hn::IfThenElse(falling, speed, before)), bytes, row_ + i + field_.down_speed);

            const ByteVector distance = hn::Min(room, wanted);
            alignas(64) std::array<std::uint8_t, tile_width> distances;
            hn::Store(distance, bytes, distances.data());
            while (unmoved != 0) {
                const int rows = distances[static_cast<std::size_t>(std::countr_zero(unmoved))];
                const ByteMask group = hn::And(falling, hn::Eq(distance, all(rows)));
                const Lanes members = lanes_of(group, 0);
                trade(i, group, rows, any_held);
                marks(rows) |= members << i;
                unmoved &= ~members;
                deepest = std::max(deepest, rows);
            }
        }
        stir(lanes, deepest);
    }

    // Mover::sink, which is left to do the work itself for all but thin liquids.
    HWY_INLINE void sink(Lanes lanes) const {
        const Lanes free = lanes & ~marks(1);
        Lanes thin = 0;
        Lanes sunk = 0;
        for (std::size_t i = 0; i < tile_width; i += hn::Lanes(bytes)) {
            const ByteMask is_thin = is_in(field_.materials.thin_liquids(), load(i, field_.down));
            const ByteMask sinks = hn::And(hn::And(is_thin, mask_of(free, i)), is_lucky(i, field_.pull.sink_chance));
            trade(i, sinks, 1, true);
            thin |= lanes_of(is_thin, i);
            sunk |= lanes_of(sinks, i);
        }
        if (sunk != 0) {
            marks(0) |= sunk;
            marks(1) |= sunk;
            stir(sunk, 1);
        } else if ((lanes & thin) != 0) {
            field_.activity.keep_awake(start_);
        }
        for (lanes &= ~thin; lanes != 0;) mover(take_next(lanes, true)).drop();
    }

    // Every cell for which Mover::act might do something, and a few more.
    [[nodiscard]] HWY_INLINE Lanes restless() const {
        const ByteVector last_open = all(field_.first_heavy - 1);
        // A cell that could do no more than keep its tile awake is not needed once another has.
        const bool needs_luck = field_.frame.tilt == 0 && field_.activity.stirred().contains(Tile::of(start_));
        Lanes lanes = 0;
        for (std::size_t i = 0; i < tile_width; i += hn::Lanes(bytes)) {
            const ByteVector here = load(i);
            const ByteVector below = load(i, field_.down);
            const ByteVector lightest = hn::Min(below, hn::Min(load(i, -1), load(i, 1)));
            ByteMask tempted = hn::Lt(lightest, here);
            if (needs_luck) {
                const ByteMask waits = hn::Or(is_in(field_.materials.thin_liquids(), hn::IfThenElseZero(hn::Lt(below, here), below)),
                                              hn::AndNot(is_lucky(i, field_.pull.mingle_chance), hn::Gt(lightest, last_open)));
                tempted = hn::AndNot(waits, tempted);
            }
            const ByteMask may_rise = hn::AndNot(hn::Gt(here, last_open), is_zero(load(i, -field_.down)));
            const ByteMask still = is_zero(hn::Or(load(i, field_.across_speed), load(i, field_.down_speed)));
            const ByteMask loose = hn::Lt(hn::Sub(here, all(1)), all(field_.first_solid - 1));
            lanes |= lanes_of(hn::And(loose, hn::Or(hn::Or(tempted, may_rise), hn::Not(still))), i);
        }
        return lanes & unmarked();
    }

    const Field& field_;
    Point start_;
    std::uint8_t* row_;
    const std::uint8_t* luck_;
    Lanes own_;  // the lanes that belong to the strip
};

void scan_line(const Field& field, StripLine strip) {
    const std::uint8_t* const luck = field.luck_of(strip.line);
    const int first_column = strip.first / tile_width;
    const int count = (strip.last - 1) / tile_width - first_column + 1;
    const auto tile_row = [&](int index) { return TileRow(field, strip, first_column + index, luck); };
    const auto in_turn = [&](int turn, bool rightward) { return rightward ? turn : count - 1 - turn; };

    std::bitset<limits::world_side / tile_width> finished;
    std::bitset<limits::world_side / tile_width> heading;
    for (int index = 0; index < count; ++index) {
        const TileRow row = tile_row(index);
        if (!row.is_due()) continue;
        const TileRow::Left left = row.drop();
        finished[static_cast<std::size_t>(index)] = !left.any;
        heading[static_cast<std::size_t>(index)] = left.heading;
    }
    for (const bool rightward : {field.rightward, !field.rightward}) {
        for (int turn = 0; turn < count && heading.any(); ++turn) {
            const int index = in_turn(turn, rightward);
            if (heading[static_cast<std::size_t>(index)]) tile_row(index).fly(rightward);
        }
    }
    for (int turn = 0; turn < count; ++turn) {
        const int index = in_turn(turn, field.rightward);
        if (finished[static_cast<std::size_t>(index)]) continue;
        if (const TileRow row = tile_row(index); row.is_due()) row.act();
    }
}

}  // namespace

LineKernel kernel() {
    return scan_line;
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

LineKernel vector_kernel() {
    return HWY_DYNAMIC_DISPATCH(kernel)();
}

std::string_view vector_kernel_name() {
    return HWY_DYNAMIC_DISPATCH(kernel_name)();
}

}  // namespace scree
#endif
