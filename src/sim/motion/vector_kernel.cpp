// Highway compiles this file once for each instruction set, and picks one at run time.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "motion/vector_kernel.cpp"
#include <hwy/foreach_target.h>  // must precede highway.h

#include <hwy/cache_control.h>
#include <hwy/highway.h>

#include <bit>

#include "kernels.hpp"
#include "rules.hpp"

HWY_BEFORE_NAMESPACE();
namespace scree::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Bytes = hn::CappedTag<std::uint8_t, tile_width>;
constexpr Bytes bytes;

static_assert(std::endian::native == std::endian::little, "mask bits are read as one word");

// A strip is too narrow for the processor to see that its rows follow one another.
constexpr int prefetch_rows = 6;

template <class Mask>
HWY_INLINE Lanes lanes_of(Mask mask, std::size_t first_lane) {
    Lanes bits = 0;
    hn::StoreMaskBits(bytes, mask, reinterpret_cast<std::uint8_t*>(&bits));
    return bits << first_lane;
}

HWY_INLINE auto mask_of(Lanes lanes, std::size_t first_lane) {
    const Lanes bits = lanes >> first_lane;
    return hn::LoadMaskBits(bytes, reinterpret_cast<const std::uint8_t*>(&bits));
}

// The lanes of the tile row at `start` that belong to the strip.
HWY_INLINE Lanes inside(StripRow row, Point start) {
    return ~Lanes{0} << std::max(row.left - start.x, 0) &
           ~Lanes{0} >> std::max(start.x + tile_width - row.right, 0);
}

// Mover::fall for one tile row. Returns whether any loose cell is left in it.
HWY_INLINE bool fall(const Field& field, Point start, Lanes own) {
    const Cells cells = field.cells;
    std::uint8_t* const row = cells.at(start);
    const auto first_heavy = hn::Set(bytes, field.materials.first_heavy());
    const auto first_solid = hn::Set(bytes, field.materials.first_solid());
    const auto empty = hn::Zero(bytes);
    Lanes loose = 0;
    Lanes falling = 0;
    for (std::size_t i = 0; i < tile_width; i += hn::Lanes(bytes)) {
        const auto here = hn::Load(bytes, row + i);
        const auto movable = hn::AndNot(hn::Eq(here, empty), hn::Lt(here, first_solid));
        const auto unsupported = hn::Eq(hn::Load(bytes, row + cells.row_stride + i), empty);
        loose |= lanes_of(movable, i);
        falling |= lanes_of(hn::AndNot(hn::Lt(here, first_heavy), hn::And(movable, unsupported)), i);
    }
    const Lanes free = own & ~field.marks.lanes(start);
    falling &= free;
    hwy::Prefetch(row - prefetch_rows * cells.row_stride);
    if (falling != 0) {
        for (std::size_t plane = 0; plane < plane_count; ++plane) {
            if (!plane_list[plane].travels) continue;
            std::uint8_t* const from = cells.in(plane, row);
            std::uint8_t* const to = from + cells.row_stride;
            hwy::Prefetch(from - prefetch_rows * cells.row_stride);
            for (std::size_t i = 0; i < tile_width; i += hn::Lanes(bytes)) {
                const auto mask = mask_of(falling, i);
                const auto upper = hn::Load(bytes, from + i);
                const auto lower = hn::Load(bytes, to + i);
                hn::Store(hn::IfThenElse(mask, lower, upper), bytes, from + i);
                hn::Store(hn::IfThenElse(mask, upper, lower), bytes, to + i);
            }
        }
        field.marks.lanes({start.x, start.y + 1}) |= falling;
        field.activity.stir({start.x + std::countr_zero(falling), start.y,
                             start.x + tile_width - std::countl_zero(falling), start.y + 2});
    }
    return (loose & free & ~falling) != 0;
}

// Every cell that Mover::flow might move, and a few more: those with something lighter below or beside
// them, and gases with room above.
HWY_INLINE Lanes restless(const Field& field, Point start) {
    const std::uint8_t* const row = field.cells.at(start);
    const std::ptrdiff_t stride = field.cells.row_stride;
    const auto first_heavy = hn::Set(bytes, field.materials.first_heavy());
    const auto first_solid = hn::Set(bytes, field.materials.first_solid());
    Lanes lanes = 0;
    for (std::size_t i = 0; i < tile_width; i += hn::Lanes(bytes)) {
        const auto here = hn::Load(bytes, row + i);
        const auto above = hn::Load(bytes, row + i - stride);
        const auto lightest = hn::Min(hn::Load(bytes, row + i + stride),
                                      hn::Min(hn::LoadU(bytes, row + i - 1), hn::LoadU(bytes, row + i + 1)));
        const auto both_open = hn::Lt(hn::Max(here, above), first_heavy);
        const auto may_rise =
            hn::AndNot(hn::Or(hn::Eq(here, above), hn::Eq(here, hn::Zero(bytes))), both_open);
        lanes |= lanes_of(hn::Or(hn::And(hn::Lt(lightest, here), hn::Lt(here, first_solid)), may_rise), i);
    }
    return lanes & ~field.marks.lanes(start);
}

HWY_INLINE void flow(const Field& field, Point start, Lanes own) {
    const std::uint8_t* const row = field.cells.at(start);
    for (Lanes lanes = restless(field, start) & own; lanes != 0;) {
        const int lane = field.rightward ? std::countr_zero(lanes) : tile_width - 1 - std::countl_zero(lanes);
        const Lanes bit = Lanes{1} << lane;
        const MaterialId before = row[lane];
        Mover(field, {start.x + lane, start.y}).flow();
        lanes ^= bit;
        // The place that a cell leaves may tempt the next one.
        if (row[lane] != before) lanes |= (field.rightward ? bit << 1U : bit >> 1U) & own;
    }
}

void scan_row(const Field& field, StripRow row) {
    const int tile_row = Tile::of({0, row.y}).row;
    const int first_column = Tile::of({row.left, 0}).column;
    const int count = Tile::of({row.right - 1, 0}).column - first_column + 1;
    unsigned finished = 0;  // a bit for each tile in which every loose cell has fallen
    for (int i = 0; i < count; ++i) {
        const int column = first_column + i;
        const Point start{column * tile_width, row.y};
        if (field.activity.is_due({column, tile_row}) && !fall(field, start, inside(row, start))) {
            finished |= 1U << i;
        }
    }
    for (int turn = 0; turn < count; ++turn) {
        const int i = field.rightward ? turn : count - 1 - turn;
        const int column = first_column + i;
        const Point start{column * tile_width, row.y};
        if ((finished >> i & 1U) == 0 && field.activity.is_due({column, tile_row})) {
            flow(field, start, inside(row, start));
        }
    }
}

}  // namespace

RowKernel kernel() {
    return scan_row;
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

RowKernel vector_kernel() {
    return HWY_DYNAMIC_DISPATCH(kernel)();
}

std::string_view vector_kernel_name() {
    return HWY_DYNAMIC_DISPATCH(kernel_name)();
}

}  // namespace scree
#endif
