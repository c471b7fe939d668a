// Batteries and sensors start pulses.
#include <limits>

#include "machines.hpp"

namespace scree {
namespace {

bool is_touched(const Board& board, Point at) {
    const MaterialTable& materials = board.world.materials();
    return std::ranges::any_of(straight_steps, [&](Point step) {
        if (!board.has(at + step)) return false;
        const MaterialId id = board.id(at + step);
        const bool loose = id >= materials.first_heavy() && id < materials.first_solid();
        return loose ||
               (board.world.body_cells.contains(at + step) && !board.world.body_cells.contains(at)) ||
               materials.chemistry().tags().creature.contains(id) ||
               (board.part(at + step) & part_bits::arm) != 0;
    });
}

// A sensor has one reading: the highest that any of its cells takes, or the lowest if its threshold is below
// what is normal. So one that is set in a wall reads the oven or the freezer, and not the room outside.
bool passes_threshold(const Board& board, std::span<const Point> sensor) {
    const bool feels_heat = board.behaviour(sensor.front()) == Behaviour::HeatSensor;
    double highest = -std::numeric_limits<double>::infinity();
    double lowest = std::numeric_limits<double>::infinity();
    const auto take = [&](double reading) {
        highest = std::max(highest, reading);
        lowest = std::min(lowest, reading);
    };
    for (const Point at : sensor) {
        if (feels_heat) {
            take(board.world.temperature_at(at));
            continue;
        }
        for (const Point step : straight_steps) {
            if (!board.wiring.seals.contains(board.id(at + step)) && board.has(at + step))
                take(board.world.air.felt_at(at + step));
        }
    }
    // A pressure sensor that is walled in has no air to feel.
    if (highest < lowest) return false;
    const double threshold = board.dial(sensor.front());
    const double reading = threshold > (feels_heat ? board.world.settings().ambient : 0) ? highest : lowest;
    return (reading >= threshold) != ((board.part(sensor.front()) & part_bits::on) != 0);
}

}  // namespace

void run_sources(const Board& board, std::span<const Point> places, Pulses& pulses) {
    std::vector<Point> sensing;
    for (const Point at : places) {
        if (board.behaviour(at) != Behaviour::Battery) {
            sensing.push_back(at);
        } else {
            pulses.start(board, at);
        }
    }
    // Sensors that touch are one, unless they are set differently.
    const Machines sensors = board.groups_among(sensing, [&](Point a, Point b) {
        if (board.id(a) != board.id(b)) return false;
        if (!board.wiring.kinds[board.id(a)].dial) return true;
        return board.dial(a) == board.dial(b) && ((board.part(a) ^ board.part(b)) & part_bits::on) == 0;
    });
    for (std::size_t index = 0; index < sensors.size(); ++index) {
        const std::span<const Point> sensor = sensors[index];
        const bool fires = board.behaviour(sensor.front()) == Behaviour::TouchSensor
                               ? std::ranges::any_of(sensor, [&](Point at) { return is_touched(board, at); })
                               : passes_threshold(board, sensor);
        if (!fires) continue;
        for (const Point at : sensor) pulses.start(board, at);
    }
}

}  // namespace scree
