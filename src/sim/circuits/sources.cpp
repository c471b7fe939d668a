// Batteries, buttons, keys and sensors start pulses.
#include <limits>

#include "machines.hpp"

namespace scree {
namespace {

// Lists the cells under and before the actors' feet, in reading order.
std::vector<Point> cells_trodden(const World& world) {
    std::vector<Point> cells;
    for (const Actor& actor : world.actors)
        cells.insert(cells.end(),
                     {actor.feet() + world.frame().down, actor.feet() + world.frame().across * actor.facing});
    std::ranges::sort(cells, comes_before);
    return cells;
}

bool is_touched(const CircuitContext& circuit, Point at, std::span<const Point> trodden) {
    if (std::ranges::binary_search(trodden, at, comes_before)) return true;
    const MaterialTable& materials = circuit.world.materials();
    return std::ranges::any_of(straight_steps, [&](Point step) {
        if (!circuit.has(at + step)) return false;
        const MaterialId id = circuit.id(at + step);
        const bool loose = id >= materials.first_heavy() && id < materials.first_solid();
        return loose ||
               (circuit.world.body_cells.contains(at + step) && !circuit.world.body_cells.contains(at)) ||
               materials.chemistry().tags().creature.contains(id) ||
               (circuit.part(at + step) & part_bits::arm) != 0;
    });
}

// A sensor has one reading: the highest that any of its cells takes, or the lowest if its threshold is below
// what is normal. So one that is set in a wall reads the oven or the freezer, and not the room outside.
bool passes_threshold(const CircuitContext& circuit, std::span<const Point> sensor) {
    const bool feels_heat = circuit.behaviour(sensor.front()) == Behaviour::HeatSensor;
    double highest = -std::numeric_limits<double>::infinity();
    double lowest = std::numeric_limits<double>::infinity();
    const auto take = [&](double reading) {
        highest = std::max(highest, reading);
        lowest = std::min(lowest, reading);
    };
    for (const Point at : sensor) {
        if (feels_heat) {
            take(circuit.world.temperature_at(at));
            continue;
        }
        for (const Point step : straight_steps) {
            if (!circuit.wiring.seals.contains(circuit.id(at + step)) && circuit.has(at + step))
                take(circuit.world.air.felt_at(at + step));
        }
    }
    // A pressure sensor that is walled in has no air to feel.
    if (highest < lowest) return false;
    const double threshold = circuit.dial(sensor.front());
    const double reading = threshold > (feels_heat ? circuit.world.settings().ambient : 0) ? highest : lowest;
    return (reading >= threshold) != ((circuit.part(sensor.front()) & part_bits::on) != 0);
}

// A button's life counts the beats for which it has been down.
void let_button_rise(const CircuitContext& circuit, Point at) {
    constexpr int beats_down = 3;
    if (!circuit.is_on(at)) return;
    std::uint8_t& beats = *circuit.cells.in(LifePlane, circuit.cells.at(at));
    beats = static_cast<std::uint8_t>(beats + 1 >= beats_down ? 0 : beats + 1);
    circuit.set_bit(at, part_bits::on, beats != 0);
}

}  // namespace

void run_sources(const CircuitContext& circuit, std::span<const Point> places, Pulses& pulses) {
    std::vector<Point> sensing;
    for (const Point at : places) {
        switch (circuit.behaviour(at)) {
            case Behaviour::Battery: pulses.start(circuit, at); break;
            case Behaviour::Button:
                if (circuit.is_on(at)) pulses.start(circuit, at);
                let_button_rise(circuit, at);
                break;
            case Behaviour::Key:
                if (circuit.world.input.is_down(static_cast<int>(circuit.dial(at))))
                    pulses.start(circuit, at);
                break;
            default: sensing.push_back(at);
        }
    }
    if (sensing.empty()) return;
    const std::vector<Point> trodden = cells_trodden(circuit.world);
    // Sensors that touch are one, unless they are set differently.
    const Machines sensors = circuit.groups_among(sensing, [&](Point a, Point b) {
        if (circuit.id(a) != circuit.id(b)) return false;
        if (!circuit.wiring.kinds[circuit.id(a)].dial) return true;
        return circuit.dial(a) == circuit.dial(b) &&
               ((circuit.part(a) ^ circuit.part(b)) & part_bits::on) == 0;
    });
    for (std::size_t index = 0; index < sensors.size(); ++index) {
        const std::span<const Point> sensor = sensors[index];
        const bool fires =
            circuit.behaviour(sensor.front()) == Behaviour::TouchSensor
                ? std::ranges::any_of(sensor, [&](Point at) { return is_touched(circuit, at, trodden); })
                : passes_threshold(circuit, sensor);
        if (!fires) continue;
        for (const Point at : sensor) pulses.start(circuit, at);
    }
}

}  // namespace scree
