#pragma once

#include "circuit_context.hpp"

namespace scree {

// A conductor's byte in the lease plane counts the beats for which pulses are still due, or is one of these.
namespace lease {
inline constexpr int longest = 253;
inline constexpr std::uint8_t used =
    254;  // It has carried a pulse without a lease, and is spent from the next beat.
inline constexpr std::uint8_t spent = 255;
}  // namespace lease

// Keeps the pulses true to their sources. Left to themselves, pulses go round for ever wherever an edit has
// broken their front, and those of one source shut out those of another. So on each beat this finds the
// shortest paths from the sources, by Dijkstra's method, and does three things.
//
// - The live cells that a source reaches through live cells are held live, and put in step with the nearest
// source.
// - Each cell that a source reaches gets a lease: the beats until that source's latest pulse is due there.
//   Once its lease has run out, a cell that carries a pulse is spent, and takes no more.
// - A cell that no pulse can reach any longer is no longer spent.
class Supply {
public:
    explicit Supply(Size world) : leased_(world) {}

    // Leases travel with their cells, so they may have come to these tiles.
    void watch(const TileSet& tiles) { leased_.insert(tiles); }
    // `started` are the cells in which batteries, sensors and gates have just started a pulse.
    void survey(const CircuitContext& circuit, std::span<const Point> started);

private:
    struct Arrival {
        Point at;
        int due;      // The latest pulse comes in this many moments, or came so long ago if it is negative.
        bool steady;  // The pulse was started on the beat, and not by a spark.
        bool held = true;
    };

    void find_sparks(const CircuitContext& circuit);
    void follow_live_cells(const CircuitContext& circuit);
    void follow_dark_cells(const CircuitContext& circuit);
    void follow_stray_pulses(const CircuitContext& circuit);
    void renew(const CircuitContext& circuit, bool in_step_with_sparks) const;
    void end_leases(const CircuitContext& circuit);
    template <class Admits>
    void search(const CircuitContext& circuit, std::span<const Arrival> seeds, Admits admits);

    TileSet leased_;
    std::vector<Arrival> seeds_;
    std::vector<Arrival> dark_seeds_;
    std::vector<Arrival> reached_;  // sorted by `due`
};

}  // namespace scree
