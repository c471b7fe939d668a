#pragma once

#include "circuit_context.hpp"
#include "partners.hpp"

// These functions say where a pulse can go from a cell. Pulses and Supply share them, so that they agree.
namespace scree {

// A diode takes and gives pulses only along its facing.
inline bool may_pass(const CircuitContext& circuit, Point from, Point to, Point step) {
    const IdSet& choosy = circuit.wiring.choosy;
    if (!choosy.contains(circuit.id(from)) && !choosy.contains(circuit.id(to))) return true;
    if (!are_partners(circuit.world, from, to)) return false;
    const bool leaves = circuit.wiring.roles[circuit.id(from)] == Role::Diode;
    const bool enters = circuit.wiring.roles[circuit.id(to)] == Role::Diode;
    if (leaves && enters && circuit.facing(from) == circuit.facing(to)) return true;
    return (!leaves || circuit.facing(from) == step) && (!enters || circuit.facing(to) == step);
}

// Visits the rest of an instant wire, one cell of which has just been visited.
template <class Closed, class Visit>
[[gnu::noinline]] void flood_instantly(const CircuitContext& circuit, Point first, Closed is_closed,
                                       Visit visit) {
    // A cell that its visit has left open has refused the pulse.
    for (std::vector<Point> reached{first}; !reached.empty();) {
        const Point from = reached.back();
        reached.pop_back();
        if (!is_closed(from)) continue;
        for (const Point step : straight_steps) {
            const Point to = circuit.next(from, step);
            if (!circuit.wiring.instant.contains(circuit.id(to)) || !circuit.has(to) || is_closed(to))
                continue;
            visit(reached.emplace_back(to));
        }
    }
}

// Visits the conductors that a pulse reaches from `from`, by the sides or else by the corners. It skips cells
// for which `is_closed` is true, and asks that early because it rules out most.
template <bool Corners, class Closed, class Visit>
[[gnu::always_inline]] inline void for_each_reached(const CircuitContext& circuit, Point from,
                                                    Closed is_closed, Visit visit) {
    const bool is_choosy = circuit.wiring.choosy.contains(circuit.id(from));
    if (!Corners && is_choosy && circuit.wiring.wireless.contains(circuit.id(from))) {
        for (const Point to : circuit.channels.hear(static_cast<int>(circuit.dial(from)))) {
            if (!is_closed(to)) visit(to);
        }
    }
#pragma GCC unroll 4
    for (std::size_t way = Corners ? 1 : 0; way < facing_steps.size(); way += 2) {
        const Point step = facing_steps[way];
        Point to = from + step;
        // The padding makes it safe to look before asking whether the cell is in the world.
        const Role role = circuit.wiring.roles[circuit.id(to)];
        if (role < Role::Crossing) continue;
        if (!Corners && role == Role::Crossing) to = circuit.next(from, step);
        if (is_closed(to) || !circuit.has(to)) continue;
        if ((role != Role::Wire || is_choosy) && !(circuit.conducts(to) && may_pass(circuit, from, to, step)))
            continue;
        if (Corners && (guards_its_corners(circuit.world, {to.x, from.y}) ||
                        guards_its_corners(circuit.world, {from.x, to.y})))
            continue;
        visit(to);
        if (role != Role::Wire && circuit.wiring.instant.contains(circuit.id(to)))
            flood_instantly(circuit, to, is_closed, visit);
    }
}

}  // namespace scree
