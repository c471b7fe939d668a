#pragma once

#include <span>
#include <vector>

#include "conduction.hpp"
#include "tick.hpp"

namespace scree {

// Conducts heat between neighbours, and melts, freezes, boils and condenses.
class HeatPass {
public:
    void run(const Tick& tick);

private:
    std::vector<Tile> tiles_;
    std::vector<std::span<const Tile>> rows_;
    std::vector<Flows> flows_;
};

}  // namespace scree
