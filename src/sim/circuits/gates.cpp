// Gates read their inputs on the beat, and start pulses from their fronts.
#include "digits.hpp"
#include "machines.hpp"

namespace scree {
namespace {

struct Inputs {
    int wires = 0;
    int live = 0;
    bool back = false;  // A wire at the back is live.
    bool side = false;
    int number = 0;  // The wires spell this in binary, from the front.
};

// A face is one side of one of a gate's cells.
struct Face {
    Point at;
    Point step;
};

// Sorts the wires that touch a gate into its inputs and its output. The cells along the gate that touch one
// another are one wire. A round gate meets a wire at faces that point several ways, so a wire is the output
// if its faces point to the front on the whole.
class Pins {
public:
    explicit Pins(const CircuitContext& circuit) : circuit_(circuit) {}

    // Counts the gate's inputs, and adds its output's faces to `outputs`.
    Inputs read(std::span<const Point> gate, std::vector<Face>& outputs) {
        front_ = circuit_.facing(gate.front());
        contacts_.clear();
        for (const Point at : gate) circuit_.chosen.set(at);
        for (const Point at : gate) {
            for (const Point step : straight_steps) {
                if (is_wired({at, step})) circuit_.visited.set(contacts_.emplace_back(at + step));
            }
        }
        Inputs inputs;
        bits_.clear();
        for (const Point first : contacts_) {
            if (circuit_.visited.take(first)) read_wire(first, inputs, outputs);
        }
        CircuitContext::unmark(circuit_.chosen, gate);
        std::ranges::sort(bits_);
        for (const auto& [ahead, live] : bits_)
            inputs.number = (2 * inputs.number + (live ? 1 : 0)) & charge::count_bits;
        return inputs;
    }

private:
    [[nodiscard]] bool is_wired(Face face) const {
        if (!circuit_.chosen.has(face.at) || circuit_.chosen.has(face.at + face.step)) return false;
        const Point other = circuit_.next(face.at, face.step);
        const Role role = circuit_.role(other);
        if (face.step == front_) return circuit_.conducts(other);
        if (role == Role::Gate || role == Role::Diode) return circuit_.facing(other) + face.step == Point{};
        return role == Role::Switch || circuit_.conducts(other);
    }

    // Two cells that meet at a corner of the gate belong to one wire only if the wire goes round the corner.
    [[nodiscard]] bool are_of_one_wire(Point at, Point step) const {
        const bool is_gate = circuit_.role(at) == Role::Gate;
        const auto joins = [&](Point via) {
            return is_gate ? circuit_.is_same_machine(at, via) && !circuit_.chosen.has(via)
                           : circuit_.conducts(via);
        };
        return step.x == 0 || step.y == 0 || joins(at + Point{step.x, 0}) || joins(at + Point{0, step.y});
    }

    void read_wire(Point first, Inputs& inputs, std::vector<Face>& outputs) {
        const std::size_t outputs_before = outputs.size();
        Point outward;
        bool live = false;
        int foremost = std::numeric_limits<int>::min();
        for (unread_.assign({first}); !unread_.empty();) {
            const Point at = unread_.back();
            unread_.pop_back();
            foremost = std::max(foremost, at.x * front_.x + at.y * front_.y);
            for (const Point step : straight_steps) {
                if (!is_wired({at - step, step})) continue;
                outward = outward + step;
                live = live || circuit_.world.is_live(circuit_.next(at - step, step));
                if (step == front_) outputs.push_back({at - step, step});
            }
            for (const Point step : facing_steps) {
                if (!circuit_.visited.has(at + step) || !are_of_one_wire(at, step)) continue;
                static_cast<void>(circuit_.visited.take(unread_.emplace_back(at + step)));
            }
        }
        const int ahead = outward.x * front_.x + outward.y * front_.y;
        const int aside = std::abs(outward.x * front_.y - outward.y * front_.x);
        if (ahead > 0 && ahead >= aside) return;
        outputs.resize(outputs_before);
        ++inputs.wires;
        inputs.live += live ? 1 : 0;
        if (live) (ahead < 0 && -ahead >= aside ? inputs.back : inputs.side) = true;
        bits_.emplace_back(foremost, live);
    }

    const CircuitContext& circuit_;
    Point front_;
    std::vector<Point> contacts_;
    std::vector<Point> unread_;
    std::vector<std::pair<int, bool>> bits_;  // how far forward each input is, and whether it is live
};

// A counter counts as its input begins. It carries from when it wraps round until that input ends, so that a
// chain of counters counts in digits.
std::uint8_t next_count(std::uint8_t state, int modulus, Inputs inputs) {
    const int seen = inputs.back ? charge::counted : 0;
    if (inputs.side) return static_cast<std::uint8_t>(seen);
    const int count = state & charge::count_bits;
    if (!inputs.back) return static_cast<std::uint8_t>(count);
    if ((state & charge::counted) != 0) return state;
    return static_cast<std::uint8_t>(seen | (count + 1 >= modulus ? charge::output : count + 1));
}

// A digit shows the count of a counter that it touches, or else the number on its wires.
std::uint8_t next_digit(const CircuitContext& circuit, std::span<const Point> digit, Inputs inputs) {
    int count = -1;
    for (const Point at : digit) {
        for (const Point step : straight_steps) {
            if (circuit.has(at + step) && circuit.behaviour(at + step) == Behaviour::Counter)
                count = std::max(count, circuit.charge(at + step) & charge::count_bits);
        }
    }
    return static_cast<std::uint8_t>((count < 0 ? inputs.number : count) % 16);
}

void light_segments(const CircuitContext& circuit, std::span<const Point> digit, int value) {
    Rect bounds = Rect::of(digit.front());
    for (const Point at : digit) bounds = bounds.joined(Rect::of(at));
    for (const Point at : digit)
        circuit.set_bit(at, part_bits::on, is_in_digit(value, bounds.size(), at - bounds.first()));
}

std::uint8_t next_state(const CircuitContext& circuit, std::span<const Point> gate, Inputs inputs) {
    // The state is the greatest of its cells, so that painting more of it changes nothing.
    std::uint8_t state = 0;
    double dial = 0;
    const Behaviour behaviour = circuit.behaviour(gate.front());
    for (const Point at : gate) {
        state = std::max(state, circuit.charge(at));
        if (circuit.wiring.kinds[circuit.id(at)].dial) dial = std::max(dial, circuit.dial(at));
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
        // A toggle flips as its input ends, so that a chain of toggles counts upward.
        case Behaviour::Toggle: return make(output != (count != 0 && !input), input ? 1 : 0);
        case Behaviour::Latch: return make(!inputs.side && (output || inputs.back));
        case Behaviour::Memory: return make(inputs.side ? inputs.back : output);
        case Behaviour::Counter: return next_count(state, static_cast<int>(dial), inputs);
        case Behaviour::Digit: return next_digit(circuit, gate, inputs);
        default: break;
    }
    // A delay that has begun runs to its end, so that a short pulse is not lost.
    if (count == 0 && input == output) return state;
    const auto beats = static_cast<int>(std::lround(dial * tick_rate / charge::beat_ticks));
    return count >= beats ? make(!output) : make(output, count + 1);
}

}  // namespace

void run_gates(const CircuitContext& circuit, std::span<const Point> places, Pulses& pulses) {
    // All gates decide before any acts, so that their order and their places play no part.
    const Machines gates = circuit.machines_among(places);
    std::vector<std::uint8_t> states(gates.size());
    Pins pins(circuit);
    std::vector<Face> outputs;
    for (std::size_t index = 0; index < gates.size(); ++index) {
        const std::size_t outputs_before = outputs.size();
        states[index] = next_state(circuit, gates[index], pins.read(gates[index], outputs));
        if ((states[index] & charge::output) == 0) outputs.resize(outputs_before);
    }
    for (std::size_t index = 0; index < gates.size(); ++index) {
        for (const Point at : gates[index]) {
            if (states[index] != circuit.charge(at)) circuit.set_charge(at, states[index]);
        }
        if (circuit.behaviour(gates[index].front()) == Behaviour::Digit)
            light_segments(circuit, gates[index], states[index]);
    }
    for (const auto& [at, step] : outputs) pulses.send(circuit, at, step);
}

}  // namespace scree
