// Gates read their inputs on the beat, and start pulses from their fronts.
#include "machines.hpp"

namespace scree {
namespace {

struct Inputs {
    int wires = 0;
    int live = 0;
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
    explicit Pins(const Board& board) : board_(board) {}

    // The output's faces are added to `outputs`.
    Inputs read(std::span<const Point> gate, std::vector<Face>& outputs) {
        front_ = board_.facing(gate.front());
        contacts_.clear();
        for (const Point at : gate) board_.chosen.set(at);
        for (const Point at : gate) {
            for (const Point step : straight_steps) {
                if (is_wired({at, step})) board_.visited.set(contacts_.emplace_back(at + step));
            }
        }
        Inputs inputs;
        for (const Point first : contacts_) {
            if (board_.visited.take(first)) read_wire(first, inputs, outputs);
        }
        Board::unmark(board_.chosen, gate);
        return inputs;
    }

private:
    [[nodiscard]] bool is_wired(Face face) const {
        if (!board_.chosen.has(face.at) || board_.chosen.has(face.at + face.step)) return false;
        const Point other = board_.next(face.at, face.step);
        const Role role = board_.role(other);
        if (face.step == front_) return board_.conducts(other);
        if (role == Role::Gate || role == Role::Diode) return board_.facing(other) + face.step == Point{};
        return role == Role::Switch || board_.conducts(other);
    }

    // Two cells that meet at a corner of the gate are of one wire only if that goes round the corner.
    [[nodiscard]] bool are_of_one_wire(Point at, Point step) const {
        const bool is_gate = board_.role(at) == Role::Gate;
        const auto joins = [&](Point via) {
            return is_gate ? board_.is_same_machine(at, via) && !board_.chosen.has(via)
                           : board_.conducts(via);
        };
        return step.x == 0 || step.y == 0 || joins(at + Point{step.x, 0}) || joins(at + Point{0, step.y});
    }

    void read_wire(Point first, Inputs& inputs, std::vector<Face>& outputs) {
        const std::size_t outputs_before = outputs.size();
        Point outward;
        bool live = false;
        for (unread_.assign({first}); !unread_.empty();) {
            const Point at = unread_.back();
            unread_.pop_back();
            for (const Point step : straight_steps) {
                if (!is_wired({at - step, step})) continue;
                outward = outward + step;
                live = live || board_.world.is_live(board_.next(at - step, step));
                if (step == front_) outputs.push_back({at - step, step});
            }
            for (const Point step : facing_steps) {
                if (!board_.visited.has(at + step) || !are_of_one_wire(at, step)) continue;
                static_cast<void>(board_.visited.take(unread_.emplace_back(at + step)));
            }
        }
        const int ahead = outward.x * front_.x + outward.y * front_.y;
        if (ahead > 0 && ahead >= std::abs(outward.x * front_.y - outward.y * front_.x)) return;
        outputs.resize(outputs_before);
        ++inputs.wires;
        inputs.live += live ? 1 : 0;
    }

    const Board& board_;
    Point front_;
    std::vector<Point> contacts_;
    std::vector<Point> unread_;
};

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
    Pins pins(board);
    std::vector<Face> outputs;
    for (std::size_t index = 0; index < gates.size(); ++index) {
        const std::size_t outputs_before = outputs.size();
        states[index] = next_state(board, gates[index], pins.read(gates[index], outputs));
        if ((states[index] & charge::output) == 0) outputs.resize(outputs_before);
    }
    for (std::size_t index = 0; index < gates.size(); ++index) {
        for (const Point at : gates[index]) {
            if (states[index] != board.charge(at)) board.set_charge(at, states[index]);
        }
    }
    for (const auto& [at, step] : outputs) pulses.send(board, at, step);
}

}  // namespace scree
