#pragma once

#include <vector>

#include "world.hpp"

namespace scree {

// A high explosive needs no air and can be set off by a shock. All of it that is joined goes off at once.
inline bool detonates(const Material& material) {
    return material.burns && material.burns->sealed && material.burns->shock > 0 && material.burns->blast > 0;
}

// A propellant, such as gunpowder, goes off at once only when the pressure on it is this high.
inline constexpr int detonating_pressure = 40;

inline bool is_propellant(const Material& material) {
    constexpr double least_blast = 5;
    return material.burns && material.burns->sealed && material.burns->blast >= least_blast &&
           !detonates(material);
}

// A charge is a compact lump of explosive that goes off as one.
struct Charge {
    Point centre;
    float radius = 0;  // of a disc with as many cells
    float blast = 0;   // the sum of its cells' `blast`
    bool is_nuclear = false;
    Substance flame;
};

class ChargeFinder {
public:
    explicit ChargeFinder(Size world) : seen_(world) {}

    // Takes out of the world the explosive that is joined to `start`, up to `most_cells`. A long or crooked
    // lump makes several charges. A propellant that touches metal is left to burn, so that a gun does not
    // burst.
    std::vector<Charge> take(World& world, Point start, std::size_t most_cells);
    // Until this call, no lump is looked at twice.
    void forget();

private:
    CellSet seen_;
    std::vector<Point> cells_;
};

}  // namespace scree
