#include "supply.hpp"

#include "conduction.hpp"
#include "grid/scans.hpp"

namespace scree {
namespace {

constexpr int moments_a_beat = charge::moments_a_tick * int{charge::beat_ticks};

std::uint8_t lease_after_a_beat(std::uint8_t left) {
    return left >= lease::used ? lease::spent : static_cast<std::uint8_t>(std::max(left - 1, 0));
}

// The lease ends just before the pulse is due, so that this very pulse spends the cell.
void renew_lease(const CircuitContext& circuit, Point at, int due) {
    std::uint8_t& left = circuit.lease(at);
    const auto needed = static_cast<std::uint8_t>(std::clamp((due - 1) / moments_a_beat, 0, lease::longest));
    left = left >= lease::used ? needed : std::max(lease_after_a_beat(left), needed);
}

}  // namespace

void Supply::survey(const CircuitContext& circuit, std::span<const Point> started) {
    find_sparks(circuit);
    for (const Point at : started) seeds_.push_back({at, 0, true});
    follow_live_cells(circuit);
    follow_dark_cells(circuit);
    follow_stray_pulses(circuit);
    end_leases(circuit);
}

// Fills `reached_` with the cells that the seeds lead to and that no search has visited on this beat. The
// seeds are in the order of their `due`. Steps take two or three moments, so the list is its own queue.
template <class Admits>
void Supply::search(const CircuitContext& circuit, std::span<const Arrival> seeds, Admits admits) {
    reached_.clear();
    circuit.channels.begin_round();
    const auto is_visited = [&](Point at) { return circuit.visited.has(at); };
    const auto add = [&](const Arrival& arrival) {
        circuit.visited.set(arrival.at);
        leased_.insert(Tile::of(arrival.at));
        reached_.push_back(arrival);
    };
    const auto go_on = [&]<bool Corners>(std::size_t& next, int due) {
        for (; next < reached_.size() && reached_[next].due + charge::moments_for(Corners) == due; ++next) {
            const Arrival from = reached_[next];
            for_each_reached<Corners>(circuit, from.at, is_visited, [&](Point to) {
                if (Arrival arrival{to, due, from.steady, from.held}; admits(from.at, arrival)) add(arrival);
            });
        }
    };
    std::size_t by_sides = 0;
    std::size_t by_corners = 0;
    auto seed = seeds.begin();
    for (int due = 0; seed != seeds.end() || by_corners < reached_.size(); ++due) {
        if (by_corners == reached_.size()) due = seed->due;
        for (; seed != seeds.end() && seed->due == due; ++seed) {
            if (!is_visited(seed->at)) add(*seed);
        }
        go_on.template operator()<false>(by_sides, due);
        go_on.template operator()<true>(by_corners, due);
    }
}

// Every cell that a spark has reached since the last beat stands for that spark.
void Supply::find_sparks(const CircuitContext& circuit) {
    seeds_.clear();
    circuit.charged().for_each_by_rows([&](Tile tile) {
        cells_with_bits(circuit.world, tile, ChargePlane, charge::sparked).for_each([&](Point at) {
            if (!circuit.conducts(at)) return;
            circuit.charge(at) ^= charge::sparked;
            seeds_.push_back({at, -charge::age_in(circuit.charge(at)), false});
        });
    });
    std::ranges::stable_sort(seeds_, {}, &Arrival::due);
}

void Supply::follow_live_cells(const CircuitContext& circuit) {
    dark_seeds_.clear();
    // Sparks keep their own time, which is disturbed only to turn round pulses that run toward them.
    bool any_run_backward = false;
    search(circuit, seeds_, [&](Point from, const Arrival& arrival) {
        const std::uint8_t there = circuit.charge(arrival.at);
        if (there == 0) {
            dark_seeds_.push_back({arrival.at, arrival.due, arrival.steady, false});
            return false;
        }
        if (!arrival.steady) {
            const int lead = charge::age_in(there) - charge::age_in(circuit.charge(from));
            any_run_backward = any_run_backward || (lead > 0 && lead <= charge::moments_for(true));
        }
        return true;
    });
    renew(circuit, any_run_backward);
}

// Beyond a dark stretch, cells held on the last beat stay held, since that stretch has only just been
// painted.
void Supply::follow_dark_cells(const CircuitContext& circuit) {
    search(circuit, dark_seeds_, [&](Point /*from*/, Arrival& arrival) {
        const std::uint8_t there = circuit.charge(arrival.at);
        arrival.held = there != 0 && (arrival.held || (there & charge::held) != 0);
        return true;
    });
    renew(circuit, false);
}

void Supply::renew(const CircuitContext& circuit, bool in_step_with_sparks) const {
    for (const auto& [at, due, steady, held] : reached_) {
        renew_lease(circuit, at, due);
        if (!held || due <= 0) continue;
        std::uint8_t& byte = circuit.charge(at);
        if (steady || in_step_with_sparks)
            byte = static_cast<std::uint8_t>(moments_a_beat - (due - 1) % moments_a_beat);
        byte |= charge::held;
    }
}

// Pulses whose source has stopped run on, under the leases that it left.
void Supply::follow_stray_pulses(const CircuitContext& circuit) {
    seeds_.clear();
    circuit.charged().for_each_by_rows([&](Tile tile) {
        cells_with_bits(circuit.world, tile, ChargePlane, charge::age_bits)
            .without(circuit.visited)
            .for_each([&](Point at) {
                if (!circuit.conducts(at)) return;
                circuit.charge(at) &= charge::age_bits;
                seeds_.push_back({at, 0, false});
            });
    });
    search(circuit, seeds_, [](Point /*from*/, const Arrival& /*arrival*/) { return true; });
    for (const Arrival& arrival : reached_)
        circuit.lease(arrival.at) = lease_after_a_beat(circuit.lease(arrival.at));
}

void Supply::end_leases(const CircuitContext& circuit) {
    TileSet changed(circuit.world.size());
    std::exchange(leased_, TileSet(circuit.world.size())).for_each_by_rows([&](Tile tile) {
        const TileCells leased = cells_with_bits(circuit.world, tile, LeasePlane, 255);
        leased.without(circuit.visited).for_each([&](Point at) { circuit.lease(at) = 0; });
        if (!leased.empty()) leased_.insert(tile);
        if (!leased.empty() || circuit.visited.any_in(tile)) changed.insert(tile);
        circuit.visited.clear(tile);
    });
    circuit.world.activity.note_unseen(changed);
}

}  // namespace scree
