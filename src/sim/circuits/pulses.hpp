#pragma once

#include "circuit_context.hpp"

namespace scree {

// Runs pulses along conductors, a moment at a time, each from the state of the moment before.
class Pulses {
public:
    // Ages the charge in `tiles` by a tick, and advances the pulses that it finds there.
    void advance(const CircuitContext& circuit, const TileSet& tiles);
    // Starts a pulse on the beat, in a conductor.
    void start(const CircuitContext& circuit, Point at);
    // Starts a pulse in the conductor next to the part at `from`, in direction `step`, if a pulse may pass.
    void send(const CircuitContext& circuit, Point from, Point step);
    // Lists the cells in which a pulse was started in this tick.
    [[nodiscard]] std::span<const Point> started() const { return started_; }

private:
    static constexpr int earliest = -2;

    void age(const CircuitContext& circuit, Point at);
    template <bool Corners>
    void spread(const CircuitContext& circuit, int moment);
    std::vector<Point>& fired_at(int moment) { return fired_[static_cast<std::size_t>(moment - earliest)]; }

    std::array<std::vector<Point>, charge::moments_a_tick - earliest + 1> fired_;
    std::vector<Point> started_;
};

}  // namespace scree
