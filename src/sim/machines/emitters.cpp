// Emitters and copiers lay cells along a line, air pumps hold a pressure, and accelerators change speeds.
#include "cell_maker.hpp"
#include "circuits/machines.hpp"
#include "grid/speed.hpp"

namespace scree {
namespace {

void lay(const CircuitContext& circuit, Point at, const Cell& cell) {
    circuit.cells.put(circuit.cells.at(at), cell);
    circuit.world.present.insert(cell.bytes[MaterialPlane]);
    circuit.world.activity.wake_motion(Rect::of(at));
}

// Fills the empty cells ahead, as far as the first solid of another material.
void emit(const CircuitContext& circuit, Point from, Point way, int length) {
    const MaterialTable& materials = circuit.world.materials();
    const Substance made{circuit.of(from), materials.chemistry()[circuit.of(from)].emits.id};
    const CellMaker maker(circuit.world);
    const Dice dice = circuit.world.dice(Purpose::Machine).turn(5);
    for (Point at = from + way; length-- > 0 && circuit.has(at) && made.id != empty_id; at = at + way) {
        if (circuit.id(at) >= materials.first_solid() && circuit.id(at) != made.id) break;
        if (circuit.id(at) != empty_id) continue;
        Cell cell = maker.make(made, at, static_cast<std::uint8_t>(dice.roll(at)));
        if (materials.wiring().kinds[made.id].facings > 0) cell.part = circuit.part(from) & part_bits::facing;
        lay(circuit, at, cell);
    }
}

// Repeats the stretch ahead in the empty cells of the next.
void copy_ahead(const CircuitContext& circuit, Point from, Point way, int length) {
    for (int cells = 1; cells <= length; ++cells) {
        const Point source = from + way * cells;
        const Point target = source + way * length;
        if (!circuit.has(target)) break;
        if (circuit.id(source) != empty_id && circuit.id(target) == empty_id)
            lay(circuit, target, circuit.cells.get(circuit.cells.at(source)));
    }
}

}  // namespace

void run_emitters(const CircuitContext& circuit, std::span<const Point> places) {
    circuit.take_turns(circuit.machines_among(places), [&](std::span<const Point> machine) {
        std::int64_t work = 0;
        for (const Point at : machine) {
            const Point way = circuit.facing(at);
            if (circuit.charge(at) == 0 || circuit.is_same_machine(at, at + way) ||
                work > circuit.work_limit())
                continue;
            const auto length = static_cast<int>(circuit.dial(at));
            circuit.behaviour(at) == Behaviour::Emitter ? emit(circuit, at, way, length)
                                                        : copy_ahead(circuit, at, way, length);
            work += std::int64_t{trade_work} * length;
        }
        return work;
    });
}

void run_air_pumps(const CircuitContext& circuit, std::span<const Point> places) {
    constexpr int share = 32;  // A face makes up this small a part of the shortfall in a tick.
    if (!circuit.world.settings().air) return;
    for (const Point at : places) {
        for (const Point step : straight_steps) {
            if (circuit.is_on(at) || !circuit.has(at + step) ||
                circuit.wiring.seals.contains(circuit.id(at + step)))
                continue;
            const int shortfall = static_cast<int>(circuit.dial(at)) - circuit.world.air.felt_at(at + step);
            if (shortfall != 0) circuit.world.air.puff({at + step, shortfall * (air_unit / share), 0});
        }
    }
}

// At half its rate, an accelerator changes nothing.
void run_accelerators(const CircuitContext& circuit, std::span<const Point> places) {
    for (const Point at : places) {
        for (const Point step : straight_steps) {
            if (!circuit.is_loose(at + step)) continue;
            const Vec gain =
                Vec::of(speed_of(circuit.cells, at + step)) * static_cast<float>(circuit.dial(at) - 0.5);
            push_cell(circuit.world, at + step, gain.cell());
        }
    }
}

}  // namespace scree
