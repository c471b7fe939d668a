#include "heat_pass.hpp"

#include <bit>
#include <cstdlib>
#include <functional>

#include "cell_maker.hpp"

namespace scree {
namespace {

// Empty space loses this share of its heat each tick, and all of the last half degree.
constexpr int air_relaxation = 32;
constexpr Energy least_air_energy = 1024;
constexpr std::size_t tiles_worth_sharing = 16;

class FlowApplier {
public:
    explicit FlowApplier(World& world)
        : world_(world),
          cells_(world.grid.cells()),
          thermals_(world.materials().thermals()),
          maker_(world),
          dice_(world.dice(Purpose::Heat)) {}

    void apply(const Flows& flows) const {
        if (flows.cold) return;
        const Rect area = flows.tile.cells().clipped(Rect::of(world_.size()));
        Rect changed = flows.flowing;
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
                if (ids[x] == empty_id) {
                    energy = std::abs(energy) < least_air_energy ? 0 : energy - energy / air_relaxation;
                } else {
                    const Thermal& thermal = thermals_[{ids[x], ofs[x]}];
                    if (thermal.steady) continue;
                    if (energy >= thermal.most || energy <= thermal.least)
                        energy = past_limit({area.left + x, y}, energy);
                }
                energies[x] = energy;
                if (energy != before + gains[x]) changed = changed.joined(Rect::of(Point{area.left + x, y}));
            }
        }
        if (!changed.empty()) world_.activity.simmer(changed);
    }

private:
    // Changes the cell's phase if it has one to go to, and returns its energy.
    [[nodiscard]] Energy past_limit(Point at, Energy energy) const {
        std::uint8_t* const cell = cells_.at(at);
        Substance substance{*cell, *cells_.in(OfPlane, cell)};
        const Energy before = energy;
        if (!thermals_.change_phase(substance, energy)) {
            return std::clamp(energy, thermals_[substance].least, thermals_[substance].most);
        }
        // A drop sets once it has landed, and not in mid-air. Motion keeps it awake until then.
        if (substance.id >= world_.materials().first_solid() &&
            *cells_.in(world_.frame().down_plane(), cell) != 0) {
            return std::clamp(before, -most_energy, most_energy);
        }
        const Cell changed = maker_.make_from(cell, substance, at, static_cast<std::uint8_t>(dice_.roll(at)));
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
    world.activity.busy().for_each([&](Tile tile) { next++->tile = tile; });

    // All flows come from the temperatures before any is applied, so no direction is favoured.
    const FlowApplier applier(world);
    const auto measure = [&](int index) { measure_flows(world, flows_[static_cast<std::size_t>(index)]); };
    const auto apply = [&](int index) { applier.apply(flows_[static_cast<std::size_t>(index)]); };
    pool.run(static_cast<int>(count), std::ref(measure), count >= tiles_worth_sharing);
    pool.run(static_cast<int>(count), std::ref(apply), count >= tiles_worth_sharing);
}

}  // namespace scree
