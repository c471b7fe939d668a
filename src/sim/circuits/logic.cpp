// What makes pulses: batteries, sensors and gates.
#include <map>

#include "board.hpp"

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

bool is_triggered(const Board& board, Point at) {
    const auto passes = [&](double value) {
        return (board.part(at) & part_bits::on) != 0 ? value < board.dial(at) : value >= board.dial(at);
    };
    switch (board.behaviour(at)) {
        case Behaviour::HeatSensor: return passes(board.world.temperature_at(at));
        // A cell within the sensor has no air to feel.
        case Behaviour::PressureSensor:
            return std::ranges::any_of(straight_steps, [&](Point step) {
                return board.has(at + step) && !board.wiring.seals.contains(board.id(at + step)) &&
                       passes(board.world.air.felt_at(at + step));
            });
        case Behaviour::TouchSensor: return is_touched(board, at);
        default: return true;
    }
}

struct Inputs {
    int wires = 0;
    int live = 0;
};

// Whatever touches any side but the front. Cells that touch each other there are one wire.
Inputs inputs_of(const Board& board, std::span<const Point> gate) {
    const Point front = board.facing(gate.front());
    std::map<std::pair<int, int>, bool> contacts;
    for (const Point at : gate) {
        for (const Point step : straight_steps) {
            if (step == front || board.is_same_machine(at, at + step)) continue;
            const Point source = board.next(at, step);
            const Role role = board.role(source);
            const bool feeds = role == Role::Gate || role == Role::Diode
                                   ? board.facing(source) + step == Point{}
                                   : role == Role::Switch || board.conducts(source);
            if (feeds) contacts[{at.x + step.x, at.y + step.y}] = board.world.is_live(source);
        }
    }
    Inputs inputs;
    for (std::vector<std::pair<int, int>> wire; !contacts.empty(); ++inputs.wires) {
        bool live = false;
        for (wire = {contacts.begin()->first}; !wire.empty();) {
            const auto contact = contacts.extract(wire.back());
            wire.pop_back();
            if (!contact) continue;
            live = live || contact.mapped();
            for (const Point step : straight_steps)
                wire.emplace_back(contact.key().first + step.x, contact.key().second + step.y);
        }
        inputs.live += live ? 1 : 0;
    }
    return inputs;
}

std::uint8_t next_state(const Board& board, std::span<const Point> gate) {
    const Inputs inputs = inputs_of(board, gate);
    // The greatest of its cells, so that painting more of it changes nothing.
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

void run_sources(const Board& board, std::span<const Point> places, Pulses& pulses) {
    for (const Point at : places) {
        if (is_triggered(board, at)) pulses.start(board, at);
    }
}

void run_gates(const Board& board, std::span<const Point> places, Pulses& pulses) {
    // All decide before any acts, so that their order and their places play no part.
    const auto gates = board.machines_among(places);
    std::vector<std::uint8_t> states(gates.size());
    std::ranges::transform(gates, states.begin(), [&](const auto& gate) { return next_state(board, gate); });
    auto state = states.begin();
    for (const auto& gate : gates) {
        for (const Point at : gate) {
            if (*state != board.charge(at)) board.set_charge(at, *state);
            if ((*state & charge::output) != 0) pulses.send(board, at, board.facing(at));
        }
        ++state;
    }
}

}  // namespace scree
