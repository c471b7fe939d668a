#pragma once

#include "pulses.hpp"

// Each of these functions takes all the cells of its kind.
namespace scree {

// Moving a cell counts as much work as looking at this many.
inline constexpr int trade_work = 3;

void run_sources(const Board& board, std::span<const Point> places, Pulses& pulses);
void run_gates(const Board& board, std::span<const Point> places, Pulses& pulses);
void run_lightning(const Board& board, std::span<const Point> places);
void run_pistons(const Board& board, std::span<const Point> places);
void run_pumps(const Board& board, std::span<const Point> places);
void run_lasers(const Board& board, std::span<const Point> places);
void run_attractors(const Board& board, std::span<const Point> places);
// This takes only the valves and filters of the busy tiles, so that they can sleep.
void run_conduits(const Board& board, std::span<const Point> places);

}  // namespace scree
