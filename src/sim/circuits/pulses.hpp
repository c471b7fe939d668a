#pragma once

#include "board.hpp"

namespace scree {

// Runs pulses along conductors, a moment at a time, each from the state of the moment before.
class Pulses {
public:
    // Ages the charge of those tiles by a tick, and runs on the pulses that it finds.
    void advance(const Board& board, const TileSet& tiles);
    // Starts a pulse on the beat, in a conductor.
    void start(const Board& board, Point at);
    // Does the same for a pulse that leaves a part going that way.
    void send(const Board& board, Point from, Point step);
    // Lists the cells in which a pulse was started in this tick.
    [[nodiscard]] std::span<const Point> started() const { return started_; }

private:
    static constexpr int earliest = -2;

    void age(const Board& board, Point at);
    template <bool Corners>
    void spread(const Board& board, int moment);
    std::vector<Point>& fired_at(int moment) { return fired_[static_cast<std::size_t>(moment - earliest)]; }

    std::array<std::vector<Point>, charge::moments_a_tick - earliest + 1> fired_;
    std::vector<Point> started_;
};

}  // namespace scree
