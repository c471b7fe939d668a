// Valves, filters and selective walls hand a cell from one face to the other, however thick they are. The
// cell itself is moved, so it keeps its heat, its colour and whatever it is a melt of.
#include "cell_maker.hpp"
#include "circuits/machines.hpp"

namespace scree {
namespace {

// A passage is one straight line through a conduit, taken in one direction.
struct Passage {
    Point first;
    Point last;
    Point way;
    Odds odds = 0;
};

// Returns the share of gravity that pulls along `way`, from -1 to 1.
double pull_along(const Frame& frame, Point way) {
    return frame.line_of(way) * frame.sign() + frame.place_of(way) * frame.tilt / double{Frame::unit};
}

bool is_open_to(const CircuitContext& circuit, const Passage& passage, State state) {
    constexpr int bursting = 4;  // units of pressure
    switch (circuit.behaviour(passage.first)) {
        case Behaviour::GasWall: return state == State::Gas;
        case Behaviour::LiquidWall: return state == State::Liquid;
        case Behaviour::PowderWall: return state == State::Powder;
        case Behaviour::PressureWall:
            return std::abs(circuit.world.air.felt_at(passage.first - passage.way)) > bursting ||
                   std::abs(circuit.world.air.felt_at(passage.last + passage.way)) > bursting;
        default: return circuit.charge(passage.first) != 0;
    }
}

// A cell passes only in a direction that it would take by itself.
Odds odds_of_passing(const CircuitContext& circuit, const Passage& passage) {
    const MaterialTable& materials = circuit.world.materials();
    const Point from = passage.first - passage.way;
    const Point to = passage.last + passage.way;
    const MaterialId load = circuit.id(from);
    if (load == empty_id || load >= materials.first_solid() || !circuit.has(to)) return 0;
    const State state = materials.physics(load).state;
    if (circuit.id(to) >= (state == State::Gas ? 1 : materials.first_heavy())) return 0;
    const double pull = pull_along(circuit.world.frame_at(passage.first), passage.way);
    if (circuit.behaviour(passage.first) == Behaviour::Filter)
        return state == State::Liquid && pull > 0 ? odds_of(pull * circuit.dial(passage.first)) : 0;
    if (!is_open_to(circuit, passage, state)) return 0;
    const double share = state == State::Gas ? 1 : state == State::Liquid ? std::min(1 + pull, 1.0) : pull;
    return odds_of(std::max(share, 0.0) * materials[circuit.id(passage.first)].pace);
}

// A filter in a file saved by engine version 5 may hold drops in its `of` plane. They leave by its lower
// face.
void release_held_drop(const CircuitContext& circuit, const Passage& passage) {
    const Point to = passage.last + passage.way;
    if (!circuit.has(to) || circuit.id(to) != empty_id) return;
    for (Point at = passage.last; at != passage.first - passage.way; at = at - passage.way) {
        const MaterialId held = std::exchange(*circuit.cells.in(OfPlane, circuit.cells.at(at)), empty_id);
        if (held == empty_id) continue;
        const auto noise = static_cast<std::uint8_t>(circuit.world.dice(Purpose::Machine).roll(to));
        circuit.cells.put(circuit.cells.at(to), CellMaker(circuit.world).make({held}, to, noise));
        circuit.world.present.insert(held);
        circuit.world.activity.wake_motion(Rect::between(at, to));
        return;
    }
}

// Finds the lines along one axis that pass through the places, each once.
std::vector<Passage> lines_through(const CircuitContext& circuit, std::span<const Point> places, Point axis) {
    std::vector<Passage> lines;
    for (const Point start : places) {
        if (circuit.visited.has(start)) continue;
        const auto end_toward = [&](Point way) {
            Point at = start;
            for (; circuit.id(at + way) == circuit.id(start) && circuit.has(at + way); at = at + way)
                circuit.visited.set(at + way);
            return at;
        };
        lines.push_back({end_toward(Point{} - axis), end_toward(axis), axis});
    }
    for (const Passage& line : lines) {
        for (Point at = line.first; at != line.last + axis; at = at + axis) circuit.visited.lanes(at) = 0;
    }
    return lines;
}

}  // namespace

void run_conduits(const CircuitContext& circuit, std::span<const Point> places) {
    if (places.empty()) return;
    std::vector<Passage> open;
    std::vector<Passage> dripping;
    for (const Point axis : {Point{1, 0}, Point{0, 1}}) {
        for (const Passage& line : lines_through(circuit, places, axis)) {
            for (Passage passage : {line, Passage{line.last, line.first, Point{} - axis}}) {
                passage.odds = odds_of_passing(circuit, passage);
                if (passage.odds > 0) open.push_back(passage);
                // Pressure can change without waking the wall.
                if (circuit.behaviour(line.first) == Behaviour::PressureWall &&
                    circuit.is_loose(passage.first - passage.way))
                    circuit.world.activity.keep_reacting(passage.first);
                if (passage.way == circuit.world.frame().down &&
                    circuit.behaviour(line.first) == Behaviour::Filter)
                    dripping.push_back(passage);
            }
        }
    }
    // The passages are sorted because the order in which they were found depends on which tiles are awake.
    std::ranges::sort(open, {}, [](const Passage& passage) {
        return std::array{passage.first.y, passage.first.x, passage.way.y, passage.way.x};
    });
    const Dice dice = circuit.world.dice(Purpose::Machine).turn(3);
    for (const Passage& passage : open) {
        circuit.world.activity.keep_reacting(passage.first);
        const Point from = passage.first - passage.way;
        const std::uint64_t roll = dice.roll(passage.first * 2 + passage.way) >> 32U;
        // An earlier passage may have taken this one's cell or its room.
        if (roll < passage.odds && roll < odds_of_passing(circuit, passage))
            circuit.world.trade(from, passage.last + passage.way);
    }
    for (const Passage& passage : dripping) release_held_drop(circuit, passage);
}

}  // namespace scree
