#include "heat_pass.hpp"

#include <bit>
#include <cstdlib>
#include <functional>

#include "cell_maker.hpp"
#include "grid/speed.hpp"

namespace scree {
namespace {

constexpr std::size_t tiles_worth_sharing = 16;
constexpr std::size_t most_bands = 16;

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
        const Rect area = flows.tile.cells_in(world_.size());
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
        if (!changed.empty()) world_.activity.wake_reactions(changed);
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
        world_.activity.keep_reacting(at);
        const std::uint64_t roll = dice_.turn(0).roll(at);
        if (roll % flash_ticks != 0) return energy;
        const bool boils =
            static_cast<Energy>((roll >> 8U) % static_cast<std::uint64_t>(thermal.most - at_the_boil)) <
            energy - at_the_boil;
        return boils ? past_limit(at, thermal.most, shift) : at_the_boil;
    }

    // Where liquids flow, a thin melt sets only once it has lain still for a moment, and so fills its mould.
    // Its life counts the ticks.
    [[nodiscard]] bool is_running_melt(Point at) const {
        constexpr float least_speed = 0.1F;  // cells a tick
        constexpr std::uint8_t ticks_to_set = 24;
        std::uint8_t* const cell = cells_.at(at);
        if (!world_.settings().flow || !thermals_.melts().contains(*cell) ||
            world_.materials().physics(*cell).fluidity < thin_fluidity)
            return false;
        const bool runs = speed_of(cells_, at) != Point{} ||
                          (world_.flow.carries(at) && world_.flow.velocity_at(at).length() > least_speed);
        std::uint8_t& ticks = *cells_.in(LifePlane, cell);
        ticks = runs ? 0 : static_cast<std::uint8_t>(ticks + 1);
        world_.activity.wake_reactions(Rect::of(at));
        return ticks < ticks_to_set;
    }

    // Changes the cell's phase if it has one to go to, and returns its energy.
    [[nodiscard]] Energy past_limit(Point at, Energy energy, float shift) const {
        std::uint8_t* const cell = cells_.at(at);
        Substance substance{*cell, *cells_.in(OfPlane, cell)};
        const Energy before = energy;
        const bool was_gas = *cell < world_.materials().first_heavy();
        const Thermal& thermal = thermals_[substance];
        const bool heats = energy > thermal.energy_at((thermal.coolest + thermal.warmest) / 2);
        if (!thermals_.change_phase(substance, energy, shift)) {
            const Entry lacking = heats ? thermal.lacking_heated : thermal.lacking_cooled;
            if (lacking == 0) return std::clamp(energy, thermal.least, thermal.most);
            world_.wait_for(lacking, at);
            return std::clamp(energy, -most_energy, most_energy);
        }
        // A drop sets once it has landed, and not in mid-air. Motion keeps it awake until then.
        if (substance.id >= world_.materials().first_solid() &&
            (is_running_melt(at) || *cells_.in(world_.frame().down_plane(), cell) != 0)) {
            return std::clamp(before, -most_energy, most_energy);
        }
        world_.note_sighting(*cell, heats ? change::Heated : change::Cooled);
        Cell changed = maker_.make_from(cell, substance, at, static_cast<std::uint8_t>(dice_.roll(at)));
        const bool is_gas = substance.id < world_.materials().first_heavy();
        // A decoration lasts through melting and setting, but does not boil off with the vapour.
        if (!is_gas && cells_.has(ColourPlane)) changed.colour = cells_.colour(cell);
        if (is_gas != was_gas && substance.id != empty_id)
            world_.air.puff({at, 0, is_gas ? -swelling : swelling});
        changed.bytes[ShadePlane] |= world_.note_replacement(at, substance.id, true);
        cells_.put(cell, changed);
        world_.present.insert_shared(substance.id);
        world_.activity.wake_motion(Rect::of(at));
        return substance.id == empty_id ? 0 : energy;
    }

    World& world_;
    const Cells cells_;
    const Thermals& thermals_;
    const CellMaker maker_;
    const Dice dice_;
};

// A band is the rows of tiles that one thread takes from top to bottom. All flows come from the temperatures
// before any is applied, so that no direction is favoured. A row's flows are applied as soon as the next
// row's are known, while both are still in the cache.
class Band {
public:
    static constexpr std::size_t rows_kept = 3;

    Band(const World& world, std::span<const std::span<const Tile>> rows, std::span<Flows> room,
         bool any_melt)
        : world_(world), rows_(rows), room_(room), any_melt_(any_melt) {}

    // Measures the first and last rows. They border other bands, so this must run before any band changes.
    void measure_ends() const {
        measure(0);
        if (rows_.size() > 1) measure(rows_.size() - 1);
    }
    void finish(const FlowApplier& applier) const {
        for (std::size_t row = 0; row < rows_.size(); ++row) {
            if (row + 2 < rows_.size()) measure(row + 1);
            for (Flows& flows : flows_of(row)) applier.apply(flows);
        }
    }

private:
    [[nodiscard]] std::span<Flows> flows_of(std::size_t row) const {
        const std::size_t place = row + 1 == rows_.size() ? 2 : row % 2;
        return room_.subspan(place * room_.size() / rows_kept, rows_[row].size());
    }
    void measure(std::size_t row) const {
        for (auto tile = rows_[row].begin(); Flows & flows : flows_of(row)) {
            flows.tile = *tile++;
            measure_flows(world_, flows, any_melt_);
        }
    }

    const World& world_;
    std::span<const std::span<const Tile>> rows_;
    std::span<Flows> room_;
    bool any_melt_;
};

}  // namespace

void HeatPass::run(const Tick& tick) {
    World& world = tick.world;
    ThreadPool& pool = tick.pool;
    if (!world.settings().heat) return;
    const Thermals& thermals = world.materials().thermals();
    if (world.present.meets(thermals.unstable_in_a_room())) world.grid.use(HeatPlane);
    if (!world.grid.uses(HeatPlane)) return;
    world.activity.catch_up();
    tiles_.clear();
    world.find_extras(tick.pool);
    const bool any_unstable = world.present.meets(thermals.unstable_in_a_room());
    world.activity.busy().for_each_by_rows([&](Tile tile) {
        if (any_unstable || world.with_extras.meets(tile.cells().grown(1)) ||
            world.air.near_pressure.contains(tile))
            tiles_.push_back(tile);
    });
    rows_.clear();
    std::size_t widest = 0;
    for (auto first = tiles_.begin(); first != tiles_.end();) {
        const auto end = std::ranges::upper_bound(first, tiles_.end(), first->row, {}, &Tile::row);
        widest = std::max(widest, rows_.emplace_back(std::exchange(first, end), end).size());
    }

    const bool shared = tiles_.size() >= tiles_worth_sharing;
    const std::size_t count =
        shared ? std::min(4 * static_cast<std::size_t>(pool.threads()) - 2, most_bands) : 1;
    const std::size_t room = Band::rows_kept * widest;
    if (flows_.size() < count * room) flows_.resize(count * room);
    const bool any_melt = world.present.meets(thermals.melts());
    std::vector<Band> bands;
    for (auto first = rows_.begin(), row = first; row != rows_.end();) {
        const auto done = static_cast<std::size_t>(&row->back() + 1 - tiles_.data());
        ++row;
        if (done * count < tiles_.size() * (bands.size() + 1)) continue;
        bands.emplace_back(world, std::span(std::exchange(first, row), row),
                           std::span(flows_).subspan(bands.size() * room, room), any_melt);
    }
    const FlowApplier applier(world);
    const auto begin = [&](int band) { bands[static_cast<std::size_t>(band)].measure_ends(); };
    const auto finish = [&](int band) { bands[static_cast<std::size_t>(band)].finish(applier); };
    pool.run(static_cast<int>(bands.size()), std::ref(begin), shared);
    pool.run(static_cast<int>(bands.size()), std::ref(finish), shared);
}

}  // namespace scree
