#pragma once

#include <memory>

#include "rasteriser.hpp"
#include "solver.hpp"
#include "tick.hpp"

namespace scree {

// Moves the cells of the bodies that have a turn to their new poses. Among many bodies, those that keep to
// one upright strip of the world form a team, and teams that are two strips apart work at once.
class BodyPlacer {
public:
    void run(const Tick& tick, std::span<const SolverBody> parts, std::vector<Body*> bodies, Work budget);

private:
    struct Team;

    std::vector<Team> form_teams(const World& world, std::span<Body* const> bodies, Work budget);

    std::vector<std::unique_ptr<BodyRasteriser>> rasterisers_;  // There is one for each pair of strips.
};

}  // namespace scree
