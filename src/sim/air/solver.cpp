// Plain loops, which the compiler vectorises for each instruction set that Highway compiles this file for.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "air/solver.cpp"
#include <hwy/foreach_target.h>  // must precede highway.h
//
#include <hwy/highway.h>

#include "motion/field.hpp"
#include "solver.hpp"
#include "vectors-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace scree::HWY_NAMESPACE {
namespace {

// The scheme is stable while 8 / stiffness + 16 / smoothing + 8 * fastest_carry / 256 is below 4.
constexpr int stiffness = 4;       // sound goes half a block a step
constexpr int smoothing = 32;      // damps ripples a block or two long, which would travel at the wrong speed
constexpr int fastest_carry = 40;  // in 1/256 of a block a step
constexpr int drag = 256;
// A shock wave spends itself far sooner than a wind does.
constexpr int gale = 4 * flow_of_unit_wind;
constexpr int shock_drag = 16;
// Taken from every flow, so that the air comes to an exact rest.
constexpr int friction = 8;
constexpr int fading_steps = 128;

using BlockRow = std::array<std::int32_t, tile_blocks.width>;

// The flow through a face, given those of the faces before, after and beside it.
HWY_INLINE int next_flow(int flow, int before, int after, int left, int right, int across, int push) {
    const auto carried = [&](int by, int from_behind, int from_ahead) HWY_ATTR {
        const int speed = std::min(std::abs(by) / 128, fastest_carry);
        return speed * ((by > 0 ? from_behind : from_ahead) - flow);
    };
    int next = flow + push + (carried(flow, before, after) + carried(across, left, right)) / 256;
    const int whole = std::abs(next);
    const int loss = whole / drag + std::max(whole - gale, 0) / shock_drag + friction;
    const int size = std::min(std::max(whole - loss, 0), most_flow);
    return next < 0 ? -size : size;
}

// A degree: less would only keep more of the world awake.
constexpr Energy least_carried = 2048;

// Moves `share` 32nds of the heat in one row of a block, between those cells that are joined and empty.
HWY_INLINE bool carry_row(const Cells& cells, const std::uint8_t* from, const std::uint8_t* to, Lanes joined,
                          int share) {
    const hn::CappedTag<Energy, block_side> four;
    const hn::Rebind<std::uint8_t, decltype(four)> four_ids;
    bool moved = false;
    for (std::size_t x = 0; x < block_side; x += hn::Lanes(four), joined >>= hn::Lanes(four)) {
        const auto ids =
            hn::PromoteTo(four, hn::Or(hn::LoadU(four_ids, from + x), hn::LoadU(four_ids, to + x)));
        const auto heat = hn::LoadU(four, &cells.energy(from) + x);
        const auto passes =
            hn::And(hn::And(hn::Eq(ids, hn::Zero(four)), hn::Gt(hn::Abs(heat), hn::Set(four, least_carried))),
                    hn::LoadMaskBits(four, reinterpret_cast<const std::uint8_t*>(&joined)));
        if (hn::AllFalse(four, passes)) continue;
        const auto part = hn::IfThenElseZero(passes, hn::Mul(hn::ShiftRight<5>(heat), hn::Set(four, share)));
        const auto sum = hn::Add(hn::LoadU(four, &cells.energy(to) + x), part);
        hn::StoreU(hn::Sub(heat, part), four, &cells.energy(from) + x);
        hn::StoreU(hn::Clamp(sum, hn::Set(four, -most_energy), hn::Set(four, most_energy)), four,
                   &cells.energy(to) + x);
        moved = true;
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
    constexpr int most_share = 24;  // out of 32, along each axis
    const Air& air = world.air;
    const Cells cells = world.grid.cells();
    bool moved = false;
    for (Point first = block_of(tile.cells().first()); first.y < (tile.row + 1) * tile_blocks.height;
         ++first.y) {
        std::uint8_t* const top = cells.at(first * block_side);
        Lanes warm = 0;
        const hn::CappedTag<Energy, 8> wide;
        for (std::size_t x = 0; x < tile_width; x += hn::Lanes(wide)) {
            auto most = hn::Zero(wide);
            for (int y = 0; y < block_side; ++y)
                most = hn::Max(most, hn::Abs(hn::Load(wide, &cells.energy(top + y * cells.row_stride) + x)));
            Lanes bits = 0;
            hn::StoreMaskBits(wide, hn::Gt(most, hn::Set(wide, least_carried)),
                              reinterpret_cast<std::uint8_t*>(&bits));
            warm |= bits << x;
        }
        if (warm == 0) continue;
        for (Point block = first; block.x < first.x + tile_blocks.width; ++block.x) {
            std::uint8_t* const corner = cells.at(block * block_side);
            if ((warm >> (block.x - first.x) * block_side & 15U) == 0) continue;
            const Point flow = air.flow_at(block);
            for (const auto& [way, part] :
                 {std::pair{Point{sign_of(flow.x), 0}, flow.x}, {Point{0, sign_of(flow.y)}, flow.y}}) {
                const int share =
                    std::min(std::abs(part) / (flow_of_unit_wind * block_side / 2 / 32), most_share);
                const unsigned joins = way.x != 0 ? Air::joins_right : Air::joins_down;
                if (share == 0 ||
                    (air.faces[air.index(block + Point{std::min(way.x, 0), std::min(way.y, 0)})] & joins) ==
                        0)
                    continue;
                const Lanes joined =
                    air.rooms[air.index(block)].region & air.rooms[air.index(block + way)].region;
                for (int y = 0; y < block_side; ++y) {
                    std::uint8_t* const ids = corner + y * cells.row_stride;
                    moved |= carry_row(cells, ids, ids + cells.offset(way * block_side),
                                       joined >> (y * block_side), share);
                }
            }
        }
    }
    return moved;
}

void accelerate_air(Air& air, Tile tile) {
    const std::ptrdiff_t row = air.stride();
    for (Point first = block_of(tile.cells().first()); first.y < (tile.row + 1) * tile_blocks.height;
         ++first.y) {
        const std::int32_t* const p = air.at(AirPressure, first);
        const std::int32_t* const u = air.at(AirRight, first);
        const std::int32_t* const v = air.at(AirDown, first);
        BlockRow faces;
        std::copy_n(&air.faces[air.index(first)], faces.size(), faces.begin());
        BlockRow right;
        BlockRow down;
        for (std::size_t x = 0; x < right.size(); ++x) {
            const auto i = static_cast<std::ptrdiff_t>(x);
            const auto outflow = [&](std::ptrdiff_t at)
                                     HWY_ATTR { return u[at] - u[at - 1] + v[at] - v[at - row]; };
            const auto push = [&](std::ptrdiff_t to) HWY_ATTR {
                return (p[i] - p[to]) / stiffness + (outflow(to) - outflow(i)) / smoothing;
            };
            right[x] = next_flow(u[i], u[i - 1], u[i + 1], u[i - row], u[i + row],
                                 (v[i] + v[i + 1] + v[i - row] + v[i + 1 - row]) / 4, push(i + 1)) &
                       -(faces[x] & Air::joins_right);
            down[x] = next_flow(v[i], v[i - row], v[i + row], v[i - 1], v[i + 1],
                                (u[i] + u[i + row] + u[i - 1] + u[i - 1 + row]) / 4, push(i + row)) &
                      -((faces[x] & Air::joins_down) / Air::joins_down);
        }
        std::ranges::copy(right, air.at(Air::next_right, first));
        std::ranges::copy(down, air.at(Air::next_down, first));
    }
}

air_solver::Outcome move_tile_air(Air& air, Tile tile, bool open_edges) {
    const std::ptrdiff_t row = air.stride();
    const int vents = open_edges ? Air::meets_edge : 0;
    int changes = 0;
    int unit_changes = 0;
    int still_fading = 0;
    int most_pressure = 0;
    int strongest = 0;
    for (Point first = block_of(tile.cells().first()); first.y < (tile.row + 1) * tile_blocks.height;
         ++first.y) {
        const std::int32_t* const u = air.at(Air::next_right, first);
        const std::int32_t* const v = air.at(Air::next_down, first);
        const std::int32_t* const old_u = air.at(AirRight, first);
        const std::int32_t* const old_v = air.at(AirDown, first);
        const std::int32_t* const p = air.at(AirPressure, first);
        const std::int32_t* const owed = air.at(AirFading, first);
        BlockRow faces;
        std::copy_n(&air.faces[air.index(first)], faces.size(), faces.begin());
        BlockRow pressure;
        BlockRow fading;
        for (std::size_t x = 0; x < pressure.size(); ++x) {
            const auto i = static_cast<std::ptrdiff_t>(x);
            const int faded = owed[i] / fading_steps + std::min(std::max(owed[i], -friction), friction);
            int next = p[i] - (u[i] - u[i - 1] + v[i] - v[i - row]) - faded;
            // Half is about what lets a wave leave without an echo.
            next = (faces[x] & vents) != 0 ? next / 2 : next;
            pressure[x] = std::min(std::max(next, -most_air), most_air);
            fading[x] = owed[i] - faded;
            changes |= (pressure[x] ^ p[i]) | (u[i] ^ old_u[i]) | (v[i] ^ old_v[i]) | faded;
            unit_changes |= pressure[x] / air_unit ^ p[i] / air_unit;
            still_fading |= fading[x];
            most_pressure = std::max(most_pressure, std::abs(pressure[x]));
            strongest = std::max(strongest, std::max(std::max(std::abs(u[i]), std::abs(u[i - 1])),
                                                     std::max(std::abs(v[i]), std::abs(v[i - row]))));
        }
        std::ranges::copy(pressure, air.at(AirPressure, first));
        std::ranges::copy(fading, air.at(AirFading, first));
        std::copy_n(u, pressure.size(), air.at(AirRight, first));
        std::copy_n(v, pressure.size(), air.at(AirDown, first));
    }
    return {changes != 0, unit_changes != 0, (changes | still_fading | strongest) != 0, most_pressure,
            strongest};
}

}  // namespace scree::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace scree {

HWY_EXPORT(unsealed_air_cells);
HWY_EXPORT(loose_air_cells);
HWY_EXPORT(tile_feels_pressure);
HWY_EXPORT(carry_tile_heat);
HWY_EXPORT(accelerate_air);
HWY_EXPORT(move_tile_air);

std::array<Lanes, tile_height> air_solver::loose_cells(const World& world, Tile tile) {
    return HWY_DYNAMIC_DISPATCH(loose_air_cells)(world, tile);
}

bool air_solver::feels_pressure(const World& world, Tile tile) {
    return HWY_DYNAMIC_DISPATCH(tile_feels_pressure)(world, tile);
}

bool air_solver::carry_heat(World& world, Tile tile) {
    return HWY_DYNAMIC_DISPATCH(carry_tile_heat)(world, tile);
}

std::array<Lanes, tile_height> air_solver::unsealed_cells(const World& world, Tile tile) {
    return HWY_DYNAMIC_DISPATCH(unsealed_air_cells)(world, tile);
}

void air_solver::accelerate(Air& air, Tile tile) {
    HWY_DYNAMIC_DISPATCH(accelerate_air)(air, tile);
}

air_solver::Outcome air_solver::move_air(Air& air, Tile tile, bool open_edges) {
    return HWY_DYNAMIC_DISPATCH(move_tile_air)(air, tile, open_edges);
}

}  // namespace scree
#endif
