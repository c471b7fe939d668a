#include "heat_pass.hpp"

#include <bit>
#include <cstdlib>
#include <functional>

#include "cell_maker.hpp"

namespace scree {
namespace {

constexpr std::size_t tiles_worth_sharing = 16;

class FlowApplier {
public:
    explicit FlowApplier(World& world)
        : world_(world),
          cells_(world.grid.cells()),
          thermals_(world.materials().thermals()),
          maker_(world),
          dice_(world.dice(Purpose::Heat)) {}

    void apply(Flows& flows) const {
        if (flows.cold) return;
        const Rect area = flows.tile.cells().clipped(Rect::of(world_.size()));
        Rect changed = apply_simple_flows(world_, flows);
        for (int y = area.top; y < area.bottom; ++y) {
            std::uint8_t* const ids = cells_.at({area.left, y});
            const std::uint8_t* const ofs = cells_.in(OfPlane, ids);
            Energy* const energies = &cells_.energy(ids);
            const Energy* const gains = flows.gains[static_cast<std::size_t>(y - area.top)].data();
            for (Lanes lanes = flows.restless[static_cast<std::size_t>(y - area.top)]; lanes != 0;
                 lanes &= lanes - 1) {
                const int x = std::countr_zero(lanes);
                const Energy before = energies[x];
                Energy energy = before + gains[x];
                const Thermal& thermal =
                    thermals_[{ids[x], thermals_.melts().contains(ids[x]) ? ofs[x] : empty_id}];
                if (thermal.steady) continue;
                const Point at{area.left + x, y};
                const float shift =
                    thermal.boils || thermal.condenses ? boiling_shift(world_.air.felt_at(at)) : 0;
                if (shift != 0) {
                    energy = under_pressure(at, thermal, shift, energy);
                } else if (energy >= thermal.most || energy <= thermal.least) {
                    energy = past_limit(at, energy, 0);
                }
                energies[x] = energy;
                if (energy != before + gains[x]) changed = changed.joined(Rect::of(Point{area.left + x, y}));
            }
        }
        if (!changed.empty()) world_.activity.simmer(changed);
    }

private:
    [[nodiscard]] Energy under_pressure(Point at, const Thermal& usual, float shift, Energy energy) const {
        constexpr std::uint64_t flash_ticks = 32;
        const Thermal thermal = usual.shifted(shift);
        if (energy >= thermal.most || energy <= thermal.least) return past_limit(at, energy, shift);
        const Energy at_the_boil = thermal.energy_at(thermal.warmest);
        if (shift > 0 || !thermal.boils || energy <= at_the_boil) return energy;
        // In a vacuum a hot liquid flashes: on average, the heat that its cells have to spare boils a few of
        // them.
        world_.activity.keep_simmering(at);
        const std::uint64_t roll = dice_.turn(0).roll(at);
        if (roll % flash_ticks != 0) return energy;
        const bool boils =
            static_cast<Energy>((roll >> 8U) % static_cast<std::uint64_t>(thermal.most - at_the_boil)) <
            energy - at_the_boil;
        return boils ? past_limit(at, thermal.most, shift) : at_the_boil;
    }

    // Changes the cell's phase if it has one to go to, and returns its energy.
    [[nodiscard]] Energy past_limit(Point at, Energy energy, float shift) const {
        std::uint8_t* const cell = cells_.at(at);
        Substance substance{*cell, *cells_.in(OfPlane, cell)};
        const Energy before = energy;
        const bool was_gas = *cell < world_.materials().first_heavy();
        if (!thermals_.change_phase(substance, energy, shift)) {
            return std::clamp(energy, thermals_[substance].least, thermals_[substance].most);
        }
        // A drop sets once it has landed, and not in mid-air. Motion keeps it awake until then.
        if (substance.id >= world_.materials().first_solid() &&
            *cells_.in(world_.frame().down_plane(), cell) != 0) {
            return std::clamp(before, -most_energy, most_energy);
        }
        const Cell changed = maker_.make_from(cell, substance, at, static_cast<std::uint8_t>(dice_.roll(at)));
        const bool is_gas = substance.id < world_.materials().first_heavy();
        if (is_gas != was_gas && substance.id != empty_id)
            world_.air.puff({at, 0, is_gas ? -swelling : swelling});
        cells_.put(cell, changed);
        world_.present.insert_shared(substance.id);
        world_.activity.stir(Rect::of(at));
        return substance.id == empty_id ? 0 : energy;
    }

    World& world_;
    const Cells cells_;
    const Thermals& thermals_;
    const CellMaker maker_;
    const Dice dice_;
};

}  // namespace

void HeatPass::run(World& world, ThreadPool& pool) {
    if (!world.settings().heat) return;
    if (world.present.meets(world.materials().thermals().unstable_in_a_room())) world.grid.use(HeatPlane);
    if (!world.grid.uses(HeatPlane)) return;
    world.activity.catch_up();
    const auto count = static_cast<std::size_t>(world.activity.busy().count());
    if (flows_.size() < count) flows_.resize(count);
    auto next = flows_.begin();
    world.activity.busy().for_each_by_rows([&](Tile tile) { next++->tile = tile; });

    // All flows come from the temperatures before any is applied, so no direction is favoured.
    const FlowApplier applier(world);
    const auto measure = [&](int index) { measure_flows(world, flows_[static_cast<std::size_t>(index)]); };
    const auto apply = [&](int index) { applier.apply(flows_[static_cast<std::size_t>(index)]); };
    pool.run(static_cast<int>(count), std::ref(measure), count >= tiles_worth_sharing);
    pool.run(static_cast<int>(count), std::ref(apply), count >= tiles_worth_sharing);
}

}  // namespace scree
