#pragma once

#include "circuits/circuit_context.hpp"

namespace scree {

// A pipe trades the cell at one of its intakes with the room at an outlet, so nothing is ever inside it. Its
// mouths are at its ends, whatever its shape, and the way that it was drawn says which are which.
class Pipes {
public:
    void run(const CircuitContext& circuit, std::span<const Point> places);

    struct Mouth {
        std::vector<Point> cells;
        Vec outward;
        bool is_intake = false;
    };
    struct Run {
        std::vector<Point> cells;
        std::vector<int> distances;  // from an intake, for each cell
        std::vector<Mouth> mouths;
    };

private:
    // The runs follow from these alone: each pipe cell's place and facing.
    std::vector<std::pair<Point, Point>> surveyed_;
    std::vector<Run> runs_;
};

}  // namespace scree
