#pragma once

#include "pulses.hpp"

// Each of these functions takes all the cells of its kind.
namespace scree {

// Moving a cell counts as much work as looking at this many.
inline constexpr int trade_work = 3;

void run_sources(const CircuitContext& circuit, std::span<const Point> places, Pulses& pulses);
void run_gates(const CircuitContext& circuit, std::span<const Point> places, Pulses& pulses);
void run_lightning(const CircuitContext& circuit, std::span<const Point> places);
void run_pistons(const CircuitContext& circuit, std::span<const Point> places);
void run_pumps(const CircuitContext& circuit, std::span<const Point> places);
void run_lasers(const CircuitContext& circuit, std::span<const Point> places);
void run_attractors(const CircuitContext& circuit, std::span<const Point> places);
void run_magnets(const CircuitContext& circuit, std::span<const Point> places);
void run_tornadoes(const CircuitContext& circuit, std::span<const Point> places);
// Takes only the valves and filters in busy tiles, so that the others can sleep.
void run_conduits(const CircuitContext& circuit, std::span<const Point> places);

}  // namespace scree
