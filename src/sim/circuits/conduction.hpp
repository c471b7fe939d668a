#pragma once

#include "board.hpp"

// Where a pulse can go from a cell. Pulses and the survey of their supply follow the same rule.
namespace scree {

// A diode takes and gives pulses only along its facing.
inline bool may_pass(const Board& board, Point from, Point to, Point step) {
    const bool leaves = board.wiring.roles[board.id(from)] == Role::Diode;
    const bool enters = board.wiring.roles[board.id(to)] == Role::Diode;
    if (leaves && enters && board.facing(from) == board.facing(to)) return true;
    return (!leaves || board.facing(from) == step) && (!enters || board.facing(to) == step);
}

inline bool guards_its_corners(const Board& board, Point at) {
    const Role role = board.wiring.roles[board.id(at)];
    if (role == Role::None || role == Role::Wire || role == Role::Optional) return false;
    return role == Role::Diode || !board.conducts(at);
}

// Visits the conductors that a pulse reaches from there, by the sides or else by the corners. It leaves out
// those that `is_closed` refuses, which is asked early because it refuses most.
template <bool Corners, class Closed, class Visit>
[[gnu::always_inline]] inline void for_each_reached(const Board& board, Point from, Closed is_closed,
                                                    Visit visit) {
    const bool from_diode = board.wiring.roles[board.id(from)] == Role::Diode;
#pragma GCC unroll 4
    for (std::size_t way = Corners ? 1 : 0; way < facing_steps.size(); way += 2) {
        const Point step = facing_steps[way];
        Point to = from + step;
        // The padding makes it safe to look before asking whether the cell is in the world.
        const Role role = board.wiring.roles[board.id(to)];
        if (role < Role::Crossing) continue;
        if (!Corners && role == Role::Crossing) to = board.next(from, step);
        if (is_closed(to) || !board.has(to)) continue;
        if ((role != Role::Wire || from_diode) && !(board.conducts(to) && may_pass(board, from, to, step)))
            continue;
        if (Corners &&
            (guards_its_corners(board, {to.x, from.y}) || guards_its_corners(board, {from.x, to.y})))
            continue;
        visit(to);
    }
}

}  // namespace scree
