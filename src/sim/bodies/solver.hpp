#pragma once

#include <span>
#include <vector>

#include "ground.hpp"
#include "surroundings.hpp"
#include "work.hpp"

namespace scree {

// The hand gives a body this many cells a tick, each tick, at most.
inline constexpr float strongest_pull = 2;

// The hardest blow that a body took in a tick.
struct Blow {
    Vec at;
    float speed = 0;
};

// Of one body, at most.
inline constexpr int most_contacts = 384;

// One body's part in a tick.
struct Part {
    // Keeps the memory of the lists.
    void reset(Rect bounds) {
        neighbours.clear();
        edges.clear();
        *this = {.range = bounds, .neighbours = std::move(neighbours), .edges = std::move(edges)};
    }

    bool has_turn = false;  // its cells are placed
    bool moves = false;     // its pose is solved for too
    Work work = 0;
    Forces forces{};
    Rect range;                              // it stays within this
    float most_travel = 4 * fastest_body;    // cells
    std::vector<int> neighbours;             // the bodies that it may touch, or is joined to
    std::vector<const Ground::Edge*> edges;  // the terrain that it may touch
    Blow blow{};
};

// Moves the poses of the bodies whose parts say so by one tick, with Box2D. Its worlds are built afresh each
// time, from the rig alone, so a save or a keyframe of any tick goes on exactly as the original did.
void solve_bodies(World& world, std::span<Part> parts);

}  // namespace scree
