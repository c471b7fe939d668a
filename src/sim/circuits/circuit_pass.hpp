#pragma once

#include "board.hpp"

namespace scree {

// Runs circuits, and the machines that act at a distance. docs/circuits.md gives the rules.
class CircuitPass {
public:
    explicit CircuitPass(Size world) : marks_(world), charged_(world), with_parts_(world) {}

    void run(World& world);

private:
    enum Kind : std::uint8_t { Sources, Gates, Pistons, Pumps, Lasers, Attractors, Bolts, KindCount };

    void find_parts(const World& world, const TileSet& tiles);

    Marks marks_;
    TileSet charged_;
    TileSet with_parts_;
    Pulses pulses_;
    std::array<std::vector<Point>, KindCount> parts_;
};

}  // namespace scree
