#pragma once

#include <span>
#include <vector>

#include "fluid_forces.hpp"
#include "ground.hpp"
#include "work.hpp"

namespace scree {

// The mouse joint accelerates a body by at most this many cells a tick, each tick.
inline constexpr float strongest_pull = 2;

// Records the hardest blow that a body took in a tick.
struct Blow {
    Vec at;
    float speed = 0;
};

// One body has at most this many contacts.
inline constexpr int most_contacts = 256;

// Holds one body's inputs and results for a tick.
struct SolverBody {
    // Starts a new tick, but keeps the lists' memory.
    void reset(Rect bounds) {
        neighbours.clear();
        edges.clear();
        *this = {.range = bounds, .neighbours = std::move(neighbours), .edges = std::move(edges)};
    }

    bool has_turn = false;  // its cells are placed
    bool moves = false;     // its pose is solved for too
    Work work = 0;
    Forces forces{};
    Rect range;                              // the body stays within this in the tick
    float most_travel = 4 * fastest_body;    // cells
    std::vector<int> neighbours;             // the bodies that it may touch, or is joined to
    std::vector<const Ground::Edge*> edges;  // the terrain that it may touch
    Blow blow{};
};

// Advances by one tick, with Box2D, the poses of the bodies that have `moves` set. The Box2D worlds are built
// afresh each time from the BodySet alone, so a save or a keyframe of any tick goes on exactly as the
// original did.
void solve_bodies(World& world, std::span<SolverBody> parts, ThreadPool& pool);

}  // namespace scree
