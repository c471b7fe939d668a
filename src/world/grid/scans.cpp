#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "grid/scans.cpp"
#include <hwy/foreach_target.h>  // must precede highway.h
//
#include "scans.hpp"
#include "vectors-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace scree::HWY_NAMESPACE {
namespace {

template <class LanesOf>
HWY_INLINE TileCells scan_rows(const World& world, Tile tile, Plane plane, LanesOf lanes_in_row) {
    const Rect area = tile.cells_in(world.size());
    const Lanes inside = ~Lanes{0} >> (tile_width - area.width());
    TileCells found{{area.left, area.top}};
    const std::uint8_t* row = world.grid.row(plane, area.top) + area.left;
    const std::ptrdiff_t stride = world.grid.row(plane, 1) - world.grid.row(plane, 0);
    for (Lanes& lanes : std::span(found.rows).first(static_cast<std::size_t>(area.height()))) {
        prefetch_row(row + tile_width);  // The tile to the right is likely to be next.
        lanes = lanes_in_row(std::exchange(row, row + stride)) & inside;
    }
    return found;
}

TileCells find_in_tile(const World& world, Tile tile, const IdSet& materials) {
    return scan_rows(world, tile, MaterialPlane,
                     [&](const MaterialId* ids) HWY_ATTR { return lanes_in(materials, ids); });
}

RowsAround find_around(const World& world, Point corner, const IdSet& materials) {
    RowsAround rows{};
    for (int y = corner.y - 1; Lanes & row : rows)
        row = lanes_in(materials, world.grid.row(MaterialPlane, y++) + corner.x);
    return rows;
}

TileCells find_bits_in_tile(const World& world, Tile tile, Plane plane, std::uint8_t bits) {
    return scan_rows(world, tile, plane, [&](const std::uint8_t* row) HWY_ATTR {
        Lanes without = 0;
        for (std::size_t x = 0; x < tile_width; x += hn::Lanes(bytes))
            without |= lanes_of(is_zero(hn::And(hn::LoadU(bytes, row + x), all(bits))), x);
        return ~without;
    });
}

std::optional<TileCells> age_in_tile(World& world, Tile tile, int resting) {
    const Rect area = tile.cells_in(world.size());
    const Lanes inside = ~Lanes{0} >> (tile_width - area.width());
    const Cells cells = world.grid.cells();
    const IdSet& wires = world.materials().wiring().wires;
    TileCells others{{area.left, area.top}};
    Lanes any = 0;
    for (int y = area.top; y < area.bottom; ++y) {
        const MaterialId* const ids = cells.at({area.left, y});
        std::uint8_t* const charges = &cells.charge(ids);
        __builtin_prefetch(charges + tile_width);
        const Lanes charged = ~lanes_with(0, charges) & inside;
        if (charged == 0) continue;
        any |= charged;
        __builtin_prefetch(ids + tile_width);
        Lanes aged = 0;
        for (std::size_t x = 0; x < tile_width; x += hn::Lanes(bytes)) {
            const ByteVector before = hn::LoadU(bytes, charges + x);
            const ByteVector count = hn::And(before, all(charge::age_bits));  // 1 more than the age
            const ByteMask rests = hn::And(hn::And(mask_of(charged, x), small_less(all(resting), count)),
                                           is_in(wires, hn::LoadU(bytes, ids + x)));
            const ByteVector after =
                hn::IfThenElse(small_less(all(charge::live_for - charge::moments_a_tick), count),
                               hn::IfThenElseZero(hn::TestBit(before, all(charge::held)), before),
                               hn::Add(before, all(charge::moments_a_tick)));
            hn::StoreU(hn::IfThenElse(rests, after, before), bytes, charges + x);
            aged |= lanes_of(rests, x);
        }
        others.rows[static_cast<std::size_t>(y - area.top)] = charged & ~aged;
    }
    if (any == 0) return std::nullopt;
    return others;
}

}  // namespace
}  // namespace scree::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace scree {

HWY_EXPORT(find_in_tile);
HWY_EXPORT(find_bits_in_tile);
HWY_EXPORT(find_around);
HWY_EXPORT(age_in_tile);

RowsAround rows_around(const World& world, Tile tile, const IdSet& materials, Point shift) {
    return HWY_DYNAMIC_DISPATCH(find_around)(world, tile.cells().first() + shift, materials);
}

TileCells cells_with_bits(const World& world, Tile tile, Plane plane, std::uint8_t bits) {
    return HWY_DYNAMIC_DISPATCH(find_bits_in_tile)(world, tile, plane, bits);
}

TileCells cells_among(const World& world, Tile tile, const IdSet& materials) {
    return HWY_DYNAMIC_DISPATCH(find_in_tile)(world, tile, materials);
}

std::optional<TileCells> age_resting_wires(World& world, Tile tile, int resting) {
    return HWY_DYNAMIC_DISPATCH(age_in_tile)(world, tile, resting);
}

}  // namespace scree
#endif
