#pragma once

#include <array>

#include "body_shape.hpp"
#include "patch.hpp"
#include "work.hpp"

// Works out what gravity, liquids, powders and the air do to a body. docs/bodies.md gives the rules.
namespace scree {

// In cells a tick, each tick. Bodies fall a little slower than grains, which makes them look their size.
inline constexpr float body_gravity = 0.16F;

// A foothold is a point where powder holds a body, as friction would, with a force of up to `strength`.
struct Foothold {
    Vec at;
    float strength = 0;
};

struct Forces {
    Wrench wrench;
    float carried = 0;  // the mass of cargo and liquid that must move with the body
    std::array<Foothold, 2> footholds{};
};

// forces_on() reuses these buffers between calls.
struct ForceScratch {
    Patch patch;
    std::vector<std::pair<Point, Point>> faces;
};

// Returns whether `cells` holds any liquid or powder. It may also count a few cells to their right.
bool any_heavy_loose_in(const World& world, Rect cells);

// `pull` is the acceleration that the mouse joint is about to give the body.
Forces forces_on(World& world, const Body& body, Vec pull, ForceScratch& scratch);

Work work_of_forces(const Body& body);

// Returns a hash that changes when the solids or powders around the body do.
std::uint32_t digest_of_neighbours(const World& world, const Body& body);

// Returns the area outside which no cell affects forces_on() or digest_of_neighbours().
Rect surroundings_of(const World& world, const Body& body);

}  // namespace scree
