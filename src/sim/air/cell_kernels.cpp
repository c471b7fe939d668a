// Highway compiles this file once for each instruction set, and picks one at run time.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "air/cell_kernels.cpp"
#include <hwy/foreach_target.h>  // must precede highway.h
//
#include <hwy/highway.h>

#include "cell_kernels.hpp"
#include "motion/field.hpp"
#include "vectors-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace scree::HWY_NAMESPACE {
namespace {

// A degree: less would only keep more of the world awake.
constexpr Energy least_carried = 2048;

// Moves `share` 32nds of the heat in one row of a block, between those cells that are joined and empty.
HWY_INLINE bool carry_row(const Cells& cells, const Energy* before, const std::uint8_t* from,
                          const std::uint8_t* to, Lanes joined, int share) {
    const hn::CappedTag<Energy, block_side> four;
    const hn::Rebind<std::uint8_t, decltype(four)> four_ids;
    bool moved = false;
    for (std::size_t x = 0; x < block_side; x += hn::Lanes(four), joined >>= hn::Lanes(four)) {
        const auto ids =
            hn::PromoteTo(four, hn::Or(hn::LoadU(four_ids, from + x), hn::LoadU(four_ids, to + x)));
        const auto heat = hn::LoadU(four, before + x);
        const auto passes =
            hn::And(hn::And(hn::Eq(ids, hn::Zero(four)), hn::Gt(hn::Abs(heat), hn::Set(four, least_carried))),
                    hn::LoadMaskBits(four, reinterpret_cast<const std::uint8_t*>(&joined)));
        if (hn::AllFalse(four, passes)) continue;
        const auto part = hn::IfThenElseZero(passes, hn::Mul(hn::ShiftRight<5>(heat), hn::Set(four, share)));
        const auto sum = hn::Add(hn::LoadU(four, &cells.energy(to) + x), part);
        hn::StoreU(hn::Sub(hn::LoadU(four, &cells.energy(from) + x), part), four, &cells.energy(from) + x);
        hn::StoreU(hn::Clamp(sum, hn::Set(four, -most_energy), hn::Set(four, most_energy)), four,
                   &cells.energy(to) + x);
        moved = true;
    }
    return moved;
}

// `before` is the block's heat as it was, in rows of a tile's width.
HWY_INLINE bool carry_block(const Air& air, const Cells& cells, Point block, const Energy* before) {
    constexpr int whole = 32;
    constexpr int most_share = 28;
    const Point flow = air.flow_at(block);
    const Point shares{std::abs(flow.x) / (flow_of_unit_wind * block_side / 2 / whole),
                       std::abs(flow.y) / (flow_of_unit_wind * block_side / 2 / whole)};
    const int both = std::max(shares.x + shares.y, most_share);
    bool moved = false;
    for (const auto& [way, share] :
         {std::pair{Point{sign_of(flow.x), 0}, shares.x}, {Point{0, sign_of(flow.y)}, shares.y}}) {
        const unsigned joins = way.x != 0 ? Air::joins_right : Air::joins_down;
        if (share == 0 ||
            (air.faces[air.index(block + Point{std::min(way.x, 0), std::min(way.y, 0)})] & joins) == 0)
            continue;
        const Lanes joined = air.rooms[air.index(block)].region & air.rooms[air.index(block + way)].region;
        for (int y = 0; y < block_side; ++y) {
            const std::uint8_t* const ids = cells.at(block * block_side + Point{0, y});
            moved |= carry_row(cells, before + y * tile_width, ids, ids + cells.offset(way * block_side),
                               joined >> (y * block_side), share * most_share / both);
        }
    }
    return moved;
}

}  // namespace

std::array<Lanes, tile_height> unsealed_air_cells(const World& world, Tile tile) {
    const Rect area = tile.cells().clipped(Rect::of(world.size()));
    std::array<Lanes, tile_height> rows{};
    for (int y = area.top; y < area.bottom; ++y) {
        const MaterialId* const ids = world.grid.row(MaterialPlane, y) + area.left;
        Lanes sealed = 0;
        for (std::size_t i = 0; i < tile_width; i += hn::Lanes(bytes))
            sealed |= lanes_of(is_in(world.materials().wiring().seals, hn::Load(bytes, ids + i)), i);
        rows[static_cast<std::size_t>(y - area.top)] = ~sealed & ~Lanes{0} >> (tile_width - area.width());
    }
    return rows;
}

std::array<Lanes, tile_height> loose_air_cells(const World& world, Tile tile) {
    const Rect area = tile.cells().clipped(Rect::of(world.size()));
    const ByteVector last_loose = all(world.materials().first_solid() - 1);
    std::array<Lanes, tile_height> rows{};
    for (int y = area.top; y < area.bottom; ++y) {
        for (std::size_t i = 0; i < tile_width; i += hn::Lanes(bytes)) {
            const ByteVector ids = hn::Load(bytes, world.grid.row(MaterialPlane, y) + area.left + i);
            rows[static_cast<std::size_t>(y - area.top)] |=
                lanes_of(hn::AndNot(is_zero(ids), at_most(ids, last_loose)), i);
        }
    }
    return rows;
}

bool tile_feels_pressure(const World& world, Tile tile) {
    const Rect area = tile.cells().grown({16, block_side});
    for (int y = area.top; y < area.bottom; ++y) {
        for (int x = area.left; x < area.right; x += static_cast<int>(hn::Lanes(bytes))) {
            const ByteVector ids = hn::LoadU(bytes, world.grid.row(MaterialPlane, y) + x);
            if (!hn::AllTrue(bytes, is_zero(ids)) &&
                !hn::AllFalse(bytes, is_in(world.materials().wiring().feels_pressure, ids)))
                return true;
        }
    }
    return false;
}

bool carry_tile_heat(World& world, Tile tile) {
    const hn::CappedTag<Energy, 8> wide;
    const Cells cells = world.grid.cells();
    const Rect area = tile.cells();
    // From a copy, or heat would run on from block to block in the direction of the scan.
    alignas(32) std::array<std::array<Energy, tile_width>, tile_height> before;
    std::array<Lanes, tile_blocks.height> warm{};
    for (std::size_t y = 0; y < tile_height; ++y) {
        const Energy* const energies = world.grid.energies(area.top + static_cast<int>(y)) + area.left;
        for (std::size_t x = 0; x < tile_width; x += hn::Lanes(wide)) {
            const auto heat = hn::Load(wide, energies + x);
            hn::Store(heat, wide, &before[y][x]);
            Lanes bits = 0;
            hn::StoreMaskBits(wide, hn::Gt(hn::Abs(heat), hn::Set(wide, least_carried)),
                              reinterpret_cast<std::uint8_t*>(&bits));
            warm[y / block_side] |= bits << x;
        }
    }
    bool moved = false;
    for (std::size_t y = 0; y < tile_height; y += block_side) {
        for (std::size_t x = 0; x < tile_width; x += block_side) {
            if ((warm[y / block_side] >> x & 15U) == 0) continue;
            moved |= carry_block(world.air, cells,
                                 block_of(area.first() + Point{static_cast<int>(x), static_cast<int>(y)}),
                                 &before[y][x]);
        }
    }
    return moved;
}

}  // namespace scree::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace scree {

HWY_EXPORT(unsealed_air_cells);
HWY_EXPORT(loose_air_cells);
HWY_EXPORT(tile_feels_pressure);
HWY_EXPORT(carry_tile_heat);

std::array<Lanes, tile_height> air_cells::loose_cells(const World& world, Tile tile) {
    return HWY_DYNAMIC_DISPATCH(loose_air_cells)(world, tile);
}

bool air_cells::feels_pressure(const World& world, Tile tile) {
    return HWY_DYNAMIC_DISPATCH(tile_feels_pressure)(world, tile);
}

bool air_cells::carry_heat(World& world, Tile tile) {
    return HWY_DYNAMIC_DISPATCH(carry_tile_heat)(world, tile);
}

std::array<Lanes, tile_height> air_cells::unsealed_cells(const World& world, Tile tile) {
    return HWY_DYNAMIC_DISPATCH(unsealed_air_cells)(world, tile);
}

}  // namespace scree
#endif
