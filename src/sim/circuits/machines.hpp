#pragma once

#include "pulses.hpp"

// Each of these functions takes all the cells of its kind.
namespace scree {

// Moving a cell counts as much work as looking at this many.
inline constexpr int trade_work = 3;

void run_sources(const CircuitContext& circuit, std::span<const Point> places, Pulses& pulses);
void run_gates(const CircuitContext& circuit, std::span<const Point> places, Pulses& pulses);
// Detectors look on every tick, so that they miss nothing that passes, and report on the beat.
void run_detectors(const CircuitContext& circuit, std::span<const Point> places);
void report_detections(const CircuitContext& circuit, std::span<const Point> places, Pulses& pulses);
// Shows a detector light of a colour, which is an index into `colour_words`.
void shine_on(const CircuitContext& circuit, Point detector, int colour);
void run_latching_parts(const CircuitContext& circuit, std::span<const Point> places);
void run_emitters(const CircuitContext& circuit, std::span<const Point> places);
void run_air_pumps(const CircuitContext& circuit, std::span<const Point> places);
void run_accelerators(const CircuitContext& circuit, std::span<const Point> places);
void run_belts(const CircuitContext& circuit, std::span<const Point> places);
void run_portals(const CircuitContext& circuit, std::span<const Point> places);
void run_thrusters(const CircuitContext& circuit, std::span<const Point> places);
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
