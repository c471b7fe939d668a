// Some parts are switched by the wires beside them: relays, thermistors, lamps that hold, air pumps and
// pipes.
#include "machines.hpp"

namespace scree {
namespace {

// Says which kinds of live conductor touch a part.
struct Controls {
    Controls(const CircuitContext& circuit, std::span<const Point> part) {
        for (const Point at : part) {
            for (const Point step : straight_steps) {
                const Point other = circuit.next(at, step);
                if (circuit.role(other) < Role::Gate || circuit.id(other) == circuit.id(at) ||
                    !circuit.world.is_live(other))
                    continue;
                if (circuit.role(other) == Role::Gate && circuit.facing(other) + step != Point{}) continue;
                any = true;
                bare = bare || circuit.role(other) == Role::Wire;
                p_type = p_type || circuit.behaviour(other) == Behaviour::PType;
                n_type = n_type || circuit.behaviour(other) == Behaviour::NType;
            }
        }
    }

    bool any = false;
    bool bare = false;
    bool p_type = false;
    bool n_type = false;
};

// Returns the part's new `on` bit, or nothing if each cell keeps its own.
std::optional<bool> next_setting(const CircuitContext& circuit, std::span<const Point> part) {
    constexpr double threshold = 100;  // degrees Celsius
    const Controls live(circuit, part);
    const Behaviour behaviour = circuit.behaviour(part.front());
    if (behaviour == Behaviour::HotSwitch || behaviour == Behaviour::ColdSwitch) {
        const bool is_hot = live.bare || std::ranges::any_of(part, [&](Point at) {
                                return circuit.world.temperature_at(at) > threshold;
                            });
        return is_hot == (behaviour == Behaviour::HotSwitch);
    }
    if (!live.n_type && !live.p_type && !(behaviour == Behaviour::HoldingLamp && live.any))
        return std::nullopt;
    const bool stops_when_on = behaviour == Behaviour::AirPump || behaviour == Behaviour::Pipe;
    return live.n_type == stops_when_on;
}

}  // namespace

void run_latching_parts(const CircuitContext& circuit, std::span<const Point> places) {
    // All decide before any switches, so that their order plays no part.
    const Machines parts =
        circuit.groups_among(places, [&](Point a, Point b) { return circuit.id(a) == circuit.id(b); });
    std::vector<std::optional<bool>> settings(parts.size());
    for (std::size_t index = 0; index < parts.size(); ++index)
        settings[index] = next_setting(circuit, parts[index]);
    for (std::size_t index = 0; index < parts.size(); ++index) {
        if (!settings[index]) continue;
        for (const Point at : parts[index]) circuit.set_bit(at, part_bits::on, *settings[index]);
    }
}

}  // namespace scree
