#pragma once

#include "machines/pipes.hpp"
#include "pulses.hpp"
#include "supply.hpp"
#include "tick.hpp"

namespace scree {

// Runs circuits, and the machines that act at a distance. docs/circuits.md gives the rules.
class CircuitPass {
public:
    explicit CircuitPass(Size world)
        : visited_(world), chosen_(world), charged_(world), with_parts_(world), supply_(world) {}

    void run(const Tick& tick);

private:
    void find_parts(const CircuitContext& circuit);
    void run_parts(const CircuitContext& circuit);
    // Lists the cells of those materials in those tiles. The list holds until the next call.
    std::span<const Point> find(const World& world, const IdSet& materials, const TileSet& tiles);

    Marks visited_;
    Marks chosen_;
    TileSet charged_;
    TileSet with_parts_;
    Pulses pulses_;
    Supply supply_;
    Channels channels_;
    Pipes pipes_;
    std::vector<Point> places_;
};

}  // namespace scree
