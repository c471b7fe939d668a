#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "scans.cpp"
#include <hwy/foreach_target.h>  // must precede highway.h
//
#include "scans.hpp"
#include "vectors-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace scree::HWY_NAMESPACE {
namespace {

TileCells find_in_tile(const World& world, Tile tile, const IdSet& materials) {
    const Rect area = tile.cells().clipped(Rect::of(world.size()));
    const Lanes inside = ~Lanes{0} >> (tile_width - area.width());
    TileCells found{{area.left, area.top}};
    for (int y = area.top; y < area.bottom; ++y) {
        const MaterialId* const ids = world.grid.row(MaterialPlane, y) + area.left;
        found.rows[static_cast<std::size_t>(y - area.top)] = lanes_in(materials, ids) & inside;
    }
    return found;
}

std::optional<TileCells> age_in_tile(World& world, Tile tile, int resting) {
    const Rect area = tile.cells().clipped(Rect::of(world.size()));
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
                hn::IfThenZeroElse(small_less(all(charge::live_for - charge::moments_a_tick), count),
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
HWY_EXPORT(age_in_tile);

TileCells cells_among(const World& world, Tile tile, const IdSet& materials) {
    return HWY_DYNAMIC_DISPATCH(find_in_tile)(world, tile, materials);
}

std::optional<TileCells> age_resting_wires(World& world, Tile tile, int resting) {
    return HWY_DYNAMIC_DISPATCH(age_in_tile)(world, tile, resting);
}

}  // namespace scree
#endif
