// Highway compiles this file once for each instruction set, and picks one at run time.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "heat/conduction.cpp"
#include <hwy/foreach_target.h>  // must precede highway.h
//
#include <hwy/highway.h>

#include "conduction.hpp"
#include "vectors-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace scree::HWY_NAMESPACE {
namespace {

// Less than this does not flow, so that a world reaches balance and sleeps: 1/80 of a degree in iron.
constexpr float least_flow = 56;

constexpr hn::CappedTag<float, 8> floats;
constexpr hn::CappedTag<Energy, 8> energies;
using EnergyVector = hn::Vec<decltype(energies)>;

// One row of a tile, with a cell of border at each end.
struct Row {
    static constexpr std::size_t first = 8;  // where the tile's own cells start
    using Values = std::array<float, first + tile_width + 8>;
    alignas(32) Values warmth{};
    alignas(32) Values conductance{};
    alignas(32) Values most_conductance{};
    Lanes unsettled = 0;
};

template <class Mask>
HWY_INLINE Lanes wide_lanes_of(Mask mask, std::size_t first_lane) {
    Lanes bits = 0;
    hn::StoreMaskBits(energies, mask, reinterpret_cast<std::uint8_t*>(&bits));
    return bits << first_lane;
}

// Into the first cell. Each side of a face works out the same amount, so none is made or lost.
HWY_INLINE EnergyVector flow(const Row& row, std::size_t i, const Row& other, std::size_t j) {
    const auto conductance = hn::Min(
        hn::Max(hn::LoadU(floats, &row.conductance[i]), hn::LoadU(floats, &other.conductance[j])),
        hn::Min(hn::LoadU(floats, &row.most_conductance[i]), hn::LoadU(floats, &other.most_conductance[j])));
    const auto amount =
        hn::Mul(hn::Sub(hn::LoadU(floats, &other.warmth[j]), hn::LoadU(floats, &row.warmth[i])), conductance);
    return hn::ConvertTo(energies,
                         hn::IfThenZeroElse(hn::Lt(hn::Abs(amount), hn::Set(floats, least_flow)), amount));
}

HWY_INLINE Lanes volatile_cells(const World& world, const MaterialId* ids) {
    Lanes lanes = 0;
    for (std::size_t i = 0; i < tile_width; i += hn::Lanes(bytes))
        lanes |= lanes_of(is_in(world.materials().thermals().volatiles(), hn::Load(bytes, ids + i)), i);
    return lanes;
}

// Most of a row is one material: that is done a vector at a time, and the other cells one by one.
HWY_INLINE void read(const World& world, int left, int y, bool pressed, Row& row) {
    const Thermals& thermals = world.materials().thermals();
    const auto air_warmth = static_cast<float>(world.settings().ambient - room_temperature);
    const MaterialId* const ids = world.grid.row(MaterialPlane, y) + left;
    const MaterialId* const ofs = world.grid.row(OfPlane, y) + left;
    const Energy* const stored = world.grid.energies(y) + left;

    // Otherwise the `of` plane need not be fetched from memory.
    const bool any_melt = world.present.meets(thermals.melts());
    const MaterialId common = ids[0] == ids[tile_width / 2] ? ids[0] : ids[tile_width - 1];
    const Thermal usual = thermals[{common}];
    Lanes others = 0;
    for (std::size_t i = 0; i < tile_width; i += hn::Lanes(bytes)) {
        others |= lanes_of(hn::Ne(hn::Load(bytes, ids + i), all(common)), i);
        if (any_melt) others |= lanes_of(hn::Not(is_zero(hn::Load(bytes, ofs + i))), i);
    }
    const Energy least = common == empty_id ? -1 : usual.least;
    const Energy most = common == empty_id ? 1 : usual.most;
    Lanes settled = 0;
    for (std::size_t i = 0; i < tile_width; i += hn::Lanes(floats)) {
        const EnergyVector energy = hn::Load(energies, stored + i);
        const auto free = hn::Mul(hn::ConvertTo(floats, energy), hn::Set(floats, usual.warmth_per_energy));
        const auto warmth =
            hn::Min(hn::Max(free, hn::Set(floats, usual.coolest)), hn::Set(floats, usual.warmest));
        hn::Store(hn::Add(warmth, hn::Set(floats, common == empty_id ? air_warmth : 0)), floats,
                  &row.warmth[Row::first + i]);
        hn::Store(hn::Set(floats, usual.conductance), floats, &row.conductance[Row::first + i]);
        hn::Store(hn::Set(floats, usual.most_conductance), floats, &row.most_conductance[Row::first + i]);
        settled |= wide_lanes_of(
            hn::And(hn::Gt(energy, hn::Set(energies, least)), hn::Lt(energy, hn::Set(energies, most))), i);
    }
    row.unsettled = ~settled | others;
    for (int border = 0; others != 0 || border < 2; others &= others - 1) {
        const int x = others != 0 ? std::countr_zero(others) : border++ * (tile_width + 1) - 1;
        const auto index = static_cast<std::size_t>(x + int{Row::first});
        const Thermal& thermal = thermals[{ids[x], any_melt ? ofs[x] : empty_id}];
        row.warmth[index] = thermal.warmth(stored[x]) + (ids[x] == empty_id ? air_warmth : 0);
        row.conductance[index] = thermal.conductance;
        row.most_conductance[index] = thermal.most_conductance;
    }
    const auto shift_boiling = [&](int x) HWY_ATTR {
        const int pressure = world.size().contains({left + x, y}) ? world.air.felt_at({left + x, y}) : 0;
        const float shift = boiling_shift(pressure);
        if (shift == 0) return;
        const Thermal& thermal = thermals[{ids[x], ofs[x]}];
        // Most water is far from boiling at any pressure.
        if (thermal.boils && static_cast<float>(stored[x]) * thermal.warmth_per_energy <
                                 thermal.warmest + std::min(shift, 0.F))
            return;
        row.warmth[static_cast<std::size_t>(x + int{Row::first})] = thermal.shifted(shift).warmth(stored[x]);
        if (x >= 0 && x < tile_width) row.unsettled |= Lanes{1} << x;
    };
    for (Lanes lanes = pressed ? volatile_cells(world, ids) : 0; lanes != 0; lanes &= lanes - 1)
        shift_boiling(std::countr_zero(lanes));
    for (const int x : {-1, tile_width}) {
        if (pressed && thermals.volatiles().contains(ids[x])) shift_boiling(x);
    }

    // Beyond a solid edge nothing conducts; beyond an open one there is air.
    if (world.settings().edges == Edges::Open) return;
    const bool outside = y < 0 || y >= world.size().height;
    const std::size_t past_right = Row::first + static_cast<std::size_t>(world.size().width - left);
    for (std::size_t i = outside ? 0 : past_right; i <= Row::first + tile_width; ++i)
        row.most_conductance[i] = 0;
    if (left == 0) row.most_conductance[Row::first - 1] = 0;
}

HWY_INLINE bool is_cold(const World& world, Rect area, bool pressed) {
    IdSet unstable = world.materials().thermals().unstable_in_a_room();
    if (pressed) unstable.insert(world.materials().thermals().volatiles());
    for (int y = area.top - 1; y <= area.bottom; ++y) {
        const Energy* const stored = world.grid.energies(y) + area.left;
        EnergyVector any = hn::Set(energies, stored[-1] | stored[tile_width]);
        for (std::size_t i = 0; i < tile_width; i += hn::Lanes(energies))
            any = hn::Or(any, hn::Load(energies, stored + i));
        if (!hn::AllTrue(energies, hn::Eq(any, hn::Zero(energies)))) return false;
        const MaterialId* const ids = world.grid.row(MaterialPlane, y) + area.left;
        if (unstable.contains(ids[-1]) || unstable.contains(ids[tile_width])) return false;
        for (std::size_t i = 0; i < tile_width; i += hn::Lanes(bytes)) {
            if (!hn::AllFalse(bytes, is_in(unstable, hn::Load(bytes, ids + i)))) return false;
        }
    }
    return world.settings().ambient == room_temperature;
}

}  // namespace

void measure(const World& world, Flows& flows) {
    const Rect area = flows.tile.cells().clipped(Rect::of(world.size()));
    const bool pressed = world.air.near_pressure.contains(flows.tile);
    flows.cold = is_cold(world, area, pressed);
    if (flows.cold) return;
    flows.flowing = {area.right, area.bottom, area.left, area.top};
    std::array<Row, 2> rows;
    alignas(32) std::array<Energy, tile_width> from_above{};
    read(world, area.left, area.top - 1, pressed, rows[0]);
    read(world, area.left, area.top, pressed, rows[1]);
    for (std::size_t i = 0; i < tile_width; i += hn::Lanes(floats)) {
        hn::Store(flow(rows[1], Row::first + i, rows[0], Row::first + i), energies, &from_above[i]);
    }
    const Lanes inside = ~Lanes{0} >> (tile_width - area.width());
    for (int y = area.top; y < area.bottom; ++y) {
        const auto index = static_cast<std::size_t>(y - area.top);
        const Row& here = rows[(index + 1) % 2];
        Row& below = rows[index % 2];
        read(world, area.left, y + 1, pressed, below);
        Lanes still = 0;
        for (std::size_t i = 0; i < tile_width; i += hn::Lanes(floats)) {
            const std::size_t at = Row::first + i;
            const EnergyVector above = hn::Load(energies, &from_above[i]);
            const EnergyVector downward = flow(below, at, here, at);
            const EnergyVector left = flow(here, at, here, at - 1);
            const EnergyVector right = flow(here, at, here, at + 1);
            hn::Store(hn::Add(hn::Sub(above, downward), hn::Add(left, right)), energies,
                      &flows.gains[index][i]);
            hn::Store(downward, energies, &from_above[i]);
            still |= wide_lanes_of(
                hn::Eq(hn::Or(hn::Or(above, downward), hn::Or(left, right)), hn::Zero(energies)), i);
        }
        const Lanes flowing = ~still & inside;
        flows.restless[index] = flowing | (here.unsettled & inside);
        if (flowing == 0) continue;
        flows.flowing = flows.flowing.joined({area.left + std::countr_zero(flowing), y,
                                              area.left + tile_width - std::countl_zero(flowing), y + 1});
    }
}

// Empty space loses this share of its heat each tick, and all of the last half degree.
Rect settle_empty(World& world, Flows& flows) {
    constexpr int relaxation = 32;
    constexpr Energy least_kept = 1024;
    const Rect area = flows.tile.cells().clipped(Rect::of(world.size()));
    const Cells cells = world.grid.cells();
    Rect changed = flows.flowing;
    for (int y = area.top; y < area.bottom; ++y) {
        const auto index = static_cast<std::size_t>(y - area.top);
        const MaterialId* const ids = cells.at({area.left, y});
        Lanes empty = 0;
        for (std::size_t i = 0; i < tile_width; i += hn::Lanes(bytes))
            empty |= lanes_of(is_zero(hn::Load(bytes, ids + i)), i);
        empty &= flows.restless[index];
        flows.restless[index] ^= empty;
        Energy* const stored = &cells.energy(ids);
        Lanes cooled = 0;
        for (std::size_t i = 0; i < tile_width && empty >> i != 0; i += hn::Lanes(energies)) {
            const Lanes bits = empty >> i;
            const auto mask = hn::LoadMaskBits(energies, reinterpret_cast<const std::uint8_t*>(&bits));
            const EnergyVector before = hn::Load(energies, stored + i);
            const EnergyVector sum = hn::Add(before, hn::Load(energies, &flows.gains[index][i]));
            const EnergyVector size = hn::Abs(sum);
            const EnergyVector kept = hn::IfThenZeroElse(
                hn::Lt(size, hn::Set(energies, least_kept)),
                hn::Sub(size, hn::ShiftRight<std::countr_zero(unsigned{relaxation})>(size)));
            hn::Store(hn::IfThenElse(
                          mask, hn::IfThenElse(hn::Lt(sum, hn::Zero(energies)), hn::Neg(kept), kept), before),
                      energies, stored + i);
            cooled |= wide_lanes_of(hn::AndNot(hn::Eq(sum, hn::Zero(energies)), mask), i);
        }
        if (cooled != 0)
            changed = changed.joined({area.left + std::countr_zero(cooled), y,
                                      area.left + tile_width - std::countl_zero(cooled), y + 1});
    }
    return changed;
}

}  // namespace scree::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace scree {

HWY_EXPORT(measure);
HWY_EXPORT(settle_empty);

Rect apply_flows_to_empty_cells(World& world, Flows& flows) {
    return HWY_DYNAMIC_DISPATCH(settle_empty)(world, flows);
}

void measure_flows(const World& world, Flows& flows) {
    HWY_DYNAMIC_DISPATCH(measure)(world, flows);
}

}  // namespace scree
#endif
