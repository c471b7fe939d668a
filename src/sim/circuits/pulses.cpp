#include "pulses.hpp"

#include "conduction.hpp"
#include "grid/scans.hpp"
#include "supply.hpp"

namespace scree {

void Pulses::advance(const CircuitContext& circuit, const TileSet& tiles) {
    for (auto& places : fired_) places.clear();
    started_.clear();
    tiles.for_each_by_rows([&](Tile tile) {
        const auto others = age_resting_wires(circuit.world, tile, 1 - earliest);
        if (!others) return;
        circuit.note_charge(tile);
        others->for_each([&](Point at) { age(circuit, at); });
    });
    for (int moment = 1; moment <= charge::moments_a_tick; ++moment) {
        circuit.channels.begin_round();
        spread<false>(circuit, moment);
        spread<true>(circuit, moment);
    }
}

void Pulses::age(const CircuitContext& circuit, Point at) {
    std::uint8_t& byte = circuit.charge(at);
    const Role role = circuit.wiring.roles[circuit.id(at)];
    if (role == Role::Gate) return;
    const int age = charge::age_in(byte);
    const bool conducts = circuit.wiring.conducts(circuit.id(at), circuit.part(at));
    const bool is_stale = age + charge::moments_a_tick >= charge::live_for;
    if (conducts && is_stale && (byte & charge::held) != 0) return;
    if (!conducts || age < 0 || is_stale) {
        byte = 0;
        // The air and reactions depend on whether a load is live.
        if (conducts && role != Role::Wire && role != Role::Link)
            circuit.world.activity.wake_motion(Rect::of(at));
        return;
    }
    if (-age >= earliest) fired_at(-age).push_back(at);
    byte = static_cast<std::uint8_t>(byte + charge::moments_a_tick);
}

template <bool Corners>
void Pulses::spread(const CircuitContext& circuit, int moment) {
    // Ages are already those that the tick will end with.
    const int final_age = charge::moments_a_tick - moment;
    std::vector<Point>& fired = fired_at(moment);
    for (const Point from : fired_at(moment - charge::moments_for(Corners))) {
        const int sparked = circuit.charge(from) & charge::sparked;
        const auto byte = static_cast<std::uint8_t>(sparked | (final_age + 1));
        const auto is_recovering = [&](Point to) {
            const std::uint8_t before = circuit.charge(to);
            const int rested = charge::age_in(before) - final_age;
            // Of two pulses that arrive together, a spark's counts, whichever is looked at first.
            return before != 0 && rested < charge::recovery &&
                   (rested != 0 || (before & charge::sparked) >= sparked);
        };
        for_each_reached<Corners>(circuit, from, is_recovering, [&](Point to) {
            std::uint8_t& left = circuit.lease(to);
            if (left == lease::spent && sparked == 0) return;
            if (left == 0) left = lease::used;
            const std::uint8_t before = circuit.charge(to);
            circuit.set_charge(to, byte | (before & charge::held));
            if (charge::age_in(before) != final_age) fired.push_back(to);
            if (before == 0) circuit.world.wake_for_spark(to);
        });
    }
}

void Pulses::start(const CircuitContext& circuit, Point at) {
    if (circuit.charge(at) == 0) circuit.world.wake_for_spark(at);
    circuit.set_charge(at, charge::fresh);
    started_.push_back(at);
}

void Pulses::send(const CircuitContext& circuit, Point from, Point step) {
    const Point to = circuit.next(from, step);
    if (circuit.conducts(to) && may_pass(circuit, from, to, step)) start(circuit, to);
}

}  // namespace scree
