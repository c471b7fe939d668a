#include "circuit_pass.hpp"

#include "grid/scans.hpp"
#include "machines.hpp"

namespace scree {
namespace {

// Empties `known`, and returns its tiles together with the busy ones, the only others that charge and parts
// can have reached.
TileSet take_with_busy(TileSet& known, const World& world) {
    TileSet tiles = std::exchange(known, TileSet(world.size()));
    tiles.insert(world.activity.busy());
    return tiles;
}

}  // namespace

std::span<const Point> CircuitPass::find(const World& world, const IdSet& materials, const TileSet& tiles) {
    places_.clear();
    if (!world.present.meets(materials)) return {};
    tiles.for_each([&](Tile tile) {
        cells_among(world, tile, materials).for_each([&](Point at) { places_.push_back(at); });
    });
    return places_;
}

void CircuitPass::run(const Tick& tick) {
    World& world = tick.world;
    const Wiring& wiring = world.materials().wiring();
    if (world.present.meets(wiring.active)) world.grid.use(PartPlane);
    if (world.present.meets(wiring.conduits)) world.grid.use(HeatPlane);
    const CircuitContext circuit(world, visited_.view(), chosen_.view(), charged_, channels_);
    if (world.grid.uses(ChargePlane)) {
        world.activity.catch_up();
        world.activity.redraw(charged_.grown({1, 1}));
        // A charge is among a cell's extras, so no other tile has any.
        world.find_extras(tick.pool);
        TileSet due = take_with_busy(charged_, world);
        TileSet plain = due;
        plain.erase(world.with_extras);
        due.erase(plain);
        supply_.watch(due);
        find_parts(circuit);
        pulses_.advance(circuit, due);
        run_parts(circuit);
        world.activity.redraw(charged_.grown({1, 1}));
        world.activity.note_work(charged_);
        world.activity.note_work(with_parts_);
    }
    if (!world.present.meets(wiring.conduits)) return;
    world.activity.catch_up();
    run_conduits(circuit, find(world, wiring.conduits, world.activity.busy()));
}

void CircuitPass::find_parts(const CircuitContext& circuit) {
    const World& world = circuit.world;
    const Wiring& wiring = circuit.wiring;
    if (world.present.meets(wiring.active)) {
        take_with_busy(with_parts_, world).for_each_by_rows([&](Tile tile) {
            if (!cells_among(world, tile, wiring.active).empty()) with_parts_.insert(tile);
        });
    }
    channels_.clear();
    for (const Point at : find(world, wiring.wireless, with_parts_))
        channels_.add(static_cast<int>(circuit.dial(at)), at);
}

void CircuitPass::run_parts(const CircuitContext& circuit) {
    constexpr std::uint64_t ticks_a_stroke = 2;
    World& world = circuit.world;
    const Wiring& wiring = circuit.wiring;
    const auto parts = [&](const IdSet& kind) { return find(world, kind, with_parts_); };
    run_lasers(circuit, parts(wiring.lasers));
    run_detectors(circuit, parts(wiring.detectors));
    if (world.counters.tick % charge::beat_ticks == 0) {
        run_latching_parts(circuit, parts(wiring.latching));
        run_emitters(circuit, parts(wiring.emitters));
        report_detections(circuit, parts(wiring.detectors), pulses_);
        run_gates(circuit, parts(wiring.gates), pulses_);
        run_sources(circuit, parts(wiring.sources), pulses_);
        supply_.survey(circuit, pulses_.started());
    }
    run_lightning(circuit, parts(wiring.bolts));
    run_attractors(circuit, parts(wiring.attractors));
    run_magnets(circuit, parts(wiring.magnets));
    run_tornadoes(circuit, parts(wiring.tornadoes));
    run_pumps(circuit, parts(wiring.pumps));
    run_air_pumps(circuit, parts(wiring.air_pumps));
    run_accelerators(circuit, parts(wiring.accelerators));
    run_belts(circuit, parts(wiring.belts));
    run_portals(circuit, parts(wiring.portals));
    pipes_.run(circuit, parts(wiring.pipes));
    run_thrusters(circuit, parts(wiring.thrusters));
    if (world.counters.tick % ticks_a_stroke == 0) run_pistons(circuit, parts(wiring.pistons));
}

}  // namespace scree
