// Highway compiles this file once for each instruction set, and picks one at run time.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "heat/conduction.cpp"
#include <hwy/foreach_target.h>  // must precede highway.h
//
#include <hwy/highway.h>

#include "conduction.hpp"
#include "grid/vectors-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace scree::HWY_NAMESPACE {
namespace {

// Less energy than this does not flow, so that a world reaches balance and sleeps. It is 1/80 of a degree in
// iron.
constexpr float least_flow = 56;

constexpr hn::RebindToFloat<decltype(words)> floats;

// Holds one row of a tile, with a cell of border at each end.
struct Row {
    static constexpr std::size_t first = 16;  // where the tile's own cells start
    using Values = std::array<float, first + tile_width + 16>;
    alignas(64) Values warmth;
    alignas(64) Values conductance;
    alignas(64) Values most_conductance;
    Lanes unsettled;
};

// Returns the energy that flows into `row[i]` from `other[j]`, by an explicit Euler step. Both sides of a
// face compute the same amount, so none is made or lost.
HWY_INLINE WordVector flow(const Row& row, std::size_t i, const Row& other, std::size_t j) {
    const auto conductance = hn::Min(
        hn::Max(hn::LoadU(floats, &row.conductance[i]), hn::LoadU(floats, &other.conductance[j])),
        hn::Min(hn::LoadU(floats, &row.most_conductance[i]), hn::LoadU(floats, &other.most_conductance[j])));
    const auto amount =
        hn::Mul(hn::Sub(hn::LoadU(floats, &other.warmth[j]), hn::LoadU(floats, &row.warmth[i])), conductance);
    return hn::ConvertTo(words,
                         hn::IfThenZeroElse(hn::Lt(hn::Abs(amount), hn::Set(floats, least_flow)), amount));
}

// Turns the energies of a tile's rows into warmths and conductances.
class Reader {
public:
    HWY_INLINE Reader(const World& world, Tile tile, bool any_melt)
        : world_(world),
          thermals_(world.materials().thermals()),
          left_(tile.cells().left),
          pressed_(world.air.near_pressure.contains(tile)),
          any_melt_(any_melt),
          air_warmth_(static_cast<float>(world.settings().ambient - room_temperature)),
          ids_(world.grid.row(MaterialPlane, 0) + left_),
          ofs_(world.grid.row(OfPlane, 0) + left_),
          energies_(world.grid.energies(0) + left_),
          stride_(world.grid.energies(1) - world.grid.energies(0)) {}

    // Most of a row is one material, which is read a vector at a time. The other cells are read one by one.
    HWY_INLINE void read(int y, Row& row) const {
        const MaterialId* const ids = ids_ + y * stride_;
        const Energy* const stored = energies_ + y * stride_;
        // The tile to the right is likely to be next.
        prefetch_row(ids + 2 * tile_width);
        prefetch_row(stored + tile_width);

        MaterialId common = empty_id;
        Lanes others = ~lanes_with(empty_id, ids);
        if (std::popcount(others) > tile_width / 2) {
            common = ids[0] == ids[tile_width / 2] ? ids[0] : ids[tile_width - 1];
            others = ~lanes_with(common, ids);
        }
        const Lanes melts = any_melt_ && (common | others) != 0 ? lanes_in(thermals_.melts(), ids) : 0;
        others |= melts;
        Lanes unsettled = ~read_as(common, stored, row) & ~others;
        const auto read_cell = [&](int x, MaterialId of) HWY_ATTR {
            const auto index = static_cast<std::size_t>(x + int{Row::first});
            const Thermal& thermal = thermals_[{ids[x], of}];
            row.warmth[index] = thermal.warmth(stored[x]) + (ids[x] == empty_id ? air_warmth_ : 0);
            row.conductance[index] = thermal.conductance;
            row.most_conductance[index] = thermal.most_conductance;
        };
        unsettled |= others;
        for (Lanes lanes = others & ~melts; lanes != 0;) read_cell(take_next(lanes, true), empty_id);
        for (Lanes lanes = melts; lanes != 0;) {
            const int x = take_next(lanes, true);
            read_cell(x, ofs_[y * stride_ + x]);
        }
        for (const int x : {-1, tile_width})
            read_cell(x, thermals_.melts().contains(ids[x]) ? ofs_[y * stride_ + x] : empty_id);
        row.unsettled = unsettled;
        if (pressed_) shift_boiling_points(y, row);
        close_edges(y, row);
    }

private:
    // Reads the whole row as material `id`. Returns the cells that are then settled: within their phase or,
    // if empty, free of heat.
    HWY_INLINE Lanes read_as(MaterialId id, const Energy* stored, Row& row) const {
        const Thermal& usual = thermals_[{id}];
        const auto least = hn::Set(words, id == empty_id ? -1 : usual.least);
        const auto most = hn::Set(words, id == empty_id ? 1 : usual.most);
        const auto per_energy = hn::Set(floats, usual.warmth_per_energy);
        const auto coolest = hn::Set(floats, usual.coolest);
        const auto warmest = hn::Set(floats, usual.warmest);
        const auto base = hn::Set(floats, id == empty_id ? air_warmth_ : 0);
        const auto conductance = hn::Set(floats, usual.conductance);
        const auto most_conductance = hn::Set(floats, usual.most_conductance);
        Lanes settled = 0;
        for (std::size_t i = 0; i < tile_width; i += hn::Lanes(floats)) {
            const WordVector energy = hn::Load(words, stored + i);
            const auto warmth =
                hn::Clamp(hn::Mul(hn::ConvertTo(floats, energy), per_energy), coolest, warmest);
            hn::Store(hn::Add(warmth, base), floats, &row.warmth[Row::first + i]);
            hn::Store(conductance, floats, &row.conductance[Row::first + i]);
            hn::Store(most_conductance, floats, &row.most_conductance[Row::first + i]);
            settled |= wide_lanes_of(hn::And(hn::Gt(energy, least), hn::Lt(energy, most)), i);
        }
        return settled;
    }

    HWY_INLINE void shift_boiling_points(int y, Row& row) const {
        const MaterialId* const ids = ids_ + y * stride_;
        const auto shift_at = [&](int x) HWY_ATTR {
            const Point at{left_ + x, y};
            const float shift = boiling_shift(world_.size().contains(at) ? world_.air.felt_at(at) : 0);
            if (shift == 0) return;
            const Thermal& thermal = thermals_[{ids[x], ofs_[y * stride_ + x]}];
            const Energy energy = energies_[y * stride_ + x];
            // Most water is far from boiling at any pressure.
            if (thermal.boils && static_cast<float>(energy) * thermal.warmth_per_energy <
                                     thermal.warmest + std::min(shift, 0.F))
                return;
            row.warmth[static_cast<std::size_t>(x + int{Row::first})] = thermal.shifted(shift).warmth(energy);
            if (x >= 0 && x < tile_width) row.unsettled |= Lanes{1} << x;
        };
        for (Lanes lanes = lanes_in(thermals_.volatiles(), ids); lanes != 0;)
            shift_at(take_next(lanes, true));
        for (const int x : {-1, tile_width}) {
            if (thermals_.volatiles().contains(ids[x])) shift_at(x);
        }
    }

    // Beyond a solid edge nothing conducts; beyond an open one there is air.
    HWY_INLINE void close_edges(int y, Row& row) const {
        if (world_.settings().edges == Edges::Open) return;
        const bool outside = y < 0 || y >= world_.size().height;
        const std::size_t past_right = Row::first + static_cast<std::size_t>(world_.size().width - left_);
        for (std::size_t i = outside ? 0 : past_right; i <= Row::first + tile_width; ++i)
            row.most_conductance[i] = 0;
        if (left_ == 0) row.most_conductance[Row::first - 1] = 0;
    }

    const World& world_;
    const Thermals& thermals_;
    const int left_;
    const bool pressed_;
    const bool any_melt_;
    const float air_warmth_;
    // These point at the tile's left column in row 0 of the world.
    const MaterialId* const ids_;
    const MaterialId* const ofs_;
    const Energy* const energies_;
    const std::ptrdiff_t stride_;
};

HWY_INLINE bool is_cold(const World& world, Rect area, bool pressed) {
    const Thermals& thermals = world.materials().thermals();
    const IdSet& unstable = pressed ? thermals.unstable_under_pressure() : thermals.unstable_in_a_room();
    for (int y = area.top - 1; y <= area.bottom; ++y) {
        const Energy* const stored = world.grid.energies(y) + area.left;
        WordVector any = hn::Set(words, stored[-1] | stored[tile_width]);
        for (std::size_t i = 0; i < tile_width; i += hn::Lanes(words))
            any = hn::Or(any, hn::Load(words, stored + i));
        if (!hn::AllTrue(words, hn::Eq(any, hn::Zero(words)))) return false;
        const MaterialId* const ids = world.grid.row(MaterialPlane, y) + area.left;
        if (unstable.contains(ids[-1]) || unstable.contains(ids[tile_width]) || lanes_in(unstable, ids) != 0)
            return false;
    }
    return world.settings().ambient == room_temperature;
}

// Applies the gains with vectors to the lanes that share the last lane's material and stay in their phase, if
// there are enough of them. Returns the other lanes.
HWY_INLINE Lanes warm_alike(const Thermals& thermals, const MaterialId* ids, Energy* stored,
                            const Energy* gains, Lanes lanes) {
    constexpr int worth_vectors = 8;
    if (std::popcount(lanes) < worth_vectors) return lanes;
    const MaterialId id = ids[tile_width - 1 - std::countl_zero(lanes)];
    const Thermal& thermal = thermals[{id}];
    if (thermal.steady || thermals.unstable_under_pressure().contains(id)) return lanes;
    const Lanes alike = lanes & lanes_with(id, ids);
    if (std::popcount(alike) < worth_vectors) return lanes;
    const WordVector least = hn::Set(words, thermal.least);
    const WordVector most = hn::Set(words, thermal.most);
    for (std::size_t i = 0; i < tile_width; i += hn::Lanes(words)) {
        const WordVector before = hn::Load(words, stored + i);
        const WordVector sum = hn::Add(before, hn::Load(words, gains + i));
        const auto stays = hn::And(wide_mask_of(alike, i), hn::And(hn::Gt(sum, least), hn::Lt(sum, most)));
        hn::Store(hn::IfThenElse(stays, sum, before), words, stored + i);
        lanes ^= wide_lanes_of(stays, i);
    }
    return lanes;
}

}  // namespace

void measure(const World& world, Flows& flows, bool any_melt) {
    const Rect area = flows.tile.cells_in(world.size());
    const bool pressed = world.air.near_pressure.contains(flows.tile);
    flows.cold = is_cold(world, area, pressed);
    if (flows.cold) return;
    flows.flowing = {area.right, area.bottom, area.left, area.top};
    const Reader reader(world, flows.tile, any_melt);
    std::array<Row, 2> rows;
    alignas(64) std::array<Energy, tile_width> from_above{};
    reader.read(area.top - 1, rows[0]);
    reader.read(area.top, rows[1]);
    for (std::size_t i = 0; i < tile_width; i += hn::Lanes(floats)) {
        hn::Store(flow(rows[1], Row::first + i, rows[0], Row::first + i), words, &from_above[i]);
    }
    const Lanes inside = ~Lanes{0} >> (tile_width - area.width());
    for (int y = area.top; y < area.bottom; ++y) {
        const auto index = static_cast<std::size_t>(y - area.top);
        const Row& here = rows[(index + 1) % 2];
        Row& below = rows[index % 2];
        // Into each cell from its right; what comes from its left is the opposite of its neighbour's.
        alignas(64) std::array<Energy, Row::first + tile_width> from_right;
        from_right[Row::first - 1] = hn::GetLane(flow(here, Row::first - 1, here, Row::first));
        for (std::size_t at = Row::first; at < from_right.size(); at += hn::Lanes(floats))
            hn::Store(flow(here, at, here, at + 1), words, &from_right[at]);
        reader.read(y + 1, below);
        Lanes still = 0;
        for (std::size_t i = 0; i < tile_width; i += hn::Lanes(floats)) {
            const std::size_t at = Row::first + i;
            const WordVector above = hn::Load(words, &from_above[i]);
            const WordVector downward = flow(below, at, here, at);
            const WordVector leftward = hn::LoadU(words, &from_right[at - 1]);
            const WordVector right = hn::Load(words, &from_right[at]);
            hn::Store(hn::Add(hn::Sub(above, downward), hn::Sub(right, leftward)), words,
                      &flows.gains[index][i]);
            hn::Store(downward, words, &from_above[i]);
            still |= wide_lanes_of(
                hn::Eq(hn::Or(hn::Or(above, downward), hn::Or(leftward, right)), hn::Zero(words)), i);
        }
        const Lanes flowing = ~still & inside;
        flows.restless[index] = flowing | (here.unsettled & inside);
        if (flowing == 0) continue;
        flows.flowing = flows.flowing.joined({area.left + std::countr_zero(flowing), y,
                                              area.left + tile_width - std::countl_zero(flowing), y + 1});
    }
}

// Each tick, empty space loses 1/`relaxation` of its heat, and all of the last half degree.
Rect settle(World& world, Flows& flows) {
    constexpr int relaxation = 32;
    constexpr Energy least_kept = 1024;
    const Rect area = flows.tile.cells_in(world.size());
    const Cells cells = world.grid.cells();
    const Thermals& thermals = world.materials().thermals();
    Rect changed = flows.flowing;
    for (int y = area.top; y < area.bottom; ++y) {
        const auto index = static_cast<std::size_t>(y - area.top);
        const MaterialId* const ids = cells.at({area.left, y});
        const Lanes empty = lanes_with(empty_id, ids) & flows.restless[index];
        Energy* const stored = &cells.energy(ids);
        flows.restless[index] =
            warm_alike(thermals, ids, stored, flows.gains[index].data(), flows.restless[index] ^ empty);
        prefetch_row(stored + tile_width);
        Lanes cooled = 0;
        for (std::size_t i = 0; i < tile_width && empty >> i != 0; i += hn::Lanes(words)) {
            const auto mask = wide_mask_of(empty, i);
            const WordVector before = hn::Load(words, stored + i);
            const WordVector sum = hn::Add(before, hn::Load(words, &flows.gains[index][i]));
            const WordVector size = hn::Abs(sum);
            const WordVector kept = hn::IfThenZeroElse(
                hn::Lt(size, hn::Set(words, least_kept)),
                hn::Sub(size, hn::ShiftRight<std::countr_zero(unsigned{relaxation})>(size)));
            hn::Store(hn::IfThenElse(mask, hn::IfThenElse(hn::Lt(sum, hn::Zero(words)), hn::Neg(kept), kept),
                                     before),
                      words, stored + i);
            cooled |= wide_lanes_of(hn::AndNot(hn::Eq(sum, hn::Zero(words)), mask), i);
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
HWY_EXPORT(settle);

Rect apply_simple_flows(World& world, Flows& flows) {
    return HWY_DYNAMIC_DISPATCH(settle)(world, flows);
}

void measure_flows(const World& world, Flows& flows, bool any_melt) {
    HWY_DYNAMIC_DISPATCH(measure)(world, flows, any_melt);
}

}  // namespace scree
#endif
