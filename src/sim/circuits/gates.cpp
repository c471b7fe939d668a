// Gates read their inputs on the beat, and start pulses from their fronts.
#include "machines.hpp"

namespace scree {
namespace {

struct Inputs {
    int wires = 0;
    int live = 0;
};

// An input is whatever touches any side but the front. Cells that touch each other there are one wire.
Inputs inputs_of(const Board& board, std::span<const Point> gate, std::vector<Point>& contacts) {
    const Point front = board.facing(gate.front());
    // A contact is marked as visited until it is counted, and as chosen if it is live.
    contacts.clear();
    for (const Point at : gate) {
        for (const Point step : straight_steps) {
            if (step == front || board.is_same_machine(at, at + step)) continue;
            const Point source = board.next(at, step);
            const Role role = board.role(source);
            const bool feeds = role == Role::Gate || role == Role::Diode
                                   ? board.facing(source) + step == Point{}
                                   : role == Role::Switch || board.conducts(source);
            if (!feeds) continue;
            board.visited.set(contacts.emplace_back(at + step));
            if (board.world.is_live(source)) board.chosen.set(at + step);
        }
    }
    Inputs inputs;
    const std::size_t count = contacts.size();
    for (std::size_t first = 0; first < count; ++first) {
        if (!board.visited.take(contacts[first])) continue;
        bool live = false;
        for (contacts.push_back(contacts[first]); contacts.size() > count;) {
            const Point at = contacts.back();
            contacts.pop_back();
            live = board.chosen.take(at) || live;
            for (const Point step : straight_steps) {
                if (board.visited.take(at + step)) contacts.push_back(at + step);
            }
        }
        ++inputs.wires;
        inputs.live += live ? 1 : 0;
    }
    return inputs;
}

std::uint8_t next_state(const Board& board, std::span<const Point> gate, Inputs inputs) {
    // The state is the greatest of its cells, so that painting more of it changes nothing.
    std::uint8_t state = 0;
    double delay = 0;
    const Behaviour behaviour = board.behaviour(gate.front());
    for (const Point at : gate) {
        state = std::max(state, board.charge(at));
        if (behaviour == Behaviour::Delay) delay = std::max(delay, board.dial(at));
    }
    const bool output = (state & charge::output) != 0;
    const int count = state & ~charge::output;
    const bool input = inputs.live > 0;
    const auto make = [](bool on, int kept = 0) {
        return static_cast<std::uint8_t>((on ? charge::output : 0) + kept);
    };
    switch (behaviour) {
        case Behaviour::And: return make(inputs.wires > 1 && inputs.live == inputs.wires);
        case Behaviour::Or: return make(input);
        case Behaviour::Xor: return make(inputs.live % 2 == 1);
        case Behaviour::Not: return make(!input);
        // It flips as its input ends, so that a chain of them counts upward.
        case Behaviour::Toggle: return make(output != (count != 0 && !input), input ? 1 : 0);
        default: break;
    }
    // A delay that has begun runs to its end, so that a short pulse is not lost.
    if (count == 0 && input == output) return state;
    const auto beats = static_cast<int>(std::lround(delay * tick_rate / charge::beat_ticks));
    return count >= beats ? make(!output) : make(output, count + 1);
}

}  // namespace

void run_gates(const Board& board, std::span<const Point> places, Pulses& pulses) {
    // All decide before any acts, so that their order and their places play no part.
    const Machines gates = board.machines_among(places);
    std::vector<std::uint8_t> states(gates.size());
    std::vector<Point> contacts;
    for (std::size_t index = 0; index < gates.size(); ++index)
        states[index] = next_state(board, gates[index], inputs_of(board, gates[index], contacts));
    for (std::size_t index = 0; index < gates.size(); ++index) {
        const Point front = board.facing(gates[index].front());
        for (const Point at : gates[index]) {
            if (states[index] != board.charge(at)) board.set_charge(at, states[index]);
            if ((states[index] & charge::output) != 0) pulses.send(board, at, front);
        }
    }
}

}  // namespace scree
