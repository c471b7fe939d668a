#pragma once

#include "circuit_context.hpp"

// These functions say where a pulse can go from a cell. Pulses and Supply share them, so that they agree.
namespace scree {

// A diode takes and gives pulses only along its facing.
inline bool may_pass(const CircuitContext& circuit, Point from, Point to, Point step) {
    const bool leaves = circuit.wiring.roles[circuit.id(from)] == Role::Diode;
    const bool enters = circuit.wiring.roles[circuit.id(to)] == Role::Diode;
    if (leaves && enters && circuit.facing(from) == circuit.facing(to)) return true;
    return (!leaves || circuit.facing(from) == step) && (!enters || circuit.facing(to) == step);
}

inline bool guards_its_corners(const CircuitContext& circuit, Point at) {
    const Role role = circuit.wiring.roles[circuit.id(at)];
    if (role == Role::None || role == Role::Wire || role == Role::Optional) return false;
    return role == Role::Diode || !circuit.conducts(at);
}

// Visits the conductors that a pulse reaches from `from`, by the sides or else by the corners. It skips cells
// for which `is_closed` is true, and asks that early because it rules out most.
template <bool Corners, class Closed, class Visit>
[[gnu::always_inline]] inline void for_each_reached(const CircuitContext& circuit, Point from,
                                                    Closed is_closed, Visit visit) {
    const bool from_diode = circuit.wiring.roles[circuit.id(from)] == Role::Diode;
#pragma GCC unroll 4
    for (std::size_t way = Corners ? 1 : 0; way < facing_steps.size(); way += 2) {
        const Point step = facing_steps[way];
        Point to = from + step;
        // The padding makes it safe to look before asking whether the cell is in the world.
        const Role role = circuit.wiring.roles[circuit.id(to)];
        if (role < Role::Crossing) continue;
        if (!Corners && role == Role::Crossing) to = circuit.next(from, step);
        if (is_closed(to) || !circuit.has(to)) continue;
        if ((role != Role::Wire || from_diode) &&
            !(circuit.conducts(to) && may_pass(circuit, from, to, step)))
            continue;
        if (Corners &&
            (guards_its_corners(circuit, {to.x, from.y}) || guards_its_corners(circuit, {from.x, to.y})))
            continue;
        visit(to);
    }
}

}  // namespace scree
