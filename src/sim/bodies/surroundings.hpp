#pragma once

#include <array>

#include "form.hpp"
#include "patch.hpp"
#include "work.hpp"

// What gravity, liquids, powders and the air do to a body. docs/bodies.md gives the rules in words.
namespace scree {

// In cells a tick, each tick. A little less than grains feel, which makes bodies look as large as they are.
inline constexpr float body_gravity = 0.16F;

// Where powder holds a body, as friction would, with up to that force.
struct Foothold {
    Vec at;
    float strength = 0;
};

struct Forces {
    Wrench wrench;
    float carried = 0;  // the mass of cargo and liquid that has to move with it
    std::array<Foothold, 2> footholds{};
};

// Scratch memory.
struct FeelingRoom {
    Patch patch;
    std::vector<std::pair<Point, Point>> faces;
};

// In those cells, or a few to their right.
bool any_heavy_loose_in(const World& world, Rect cells);

// `pull` is the acceleration that the hand is about to give it.
Forces forces_on(World& world, const Body& body, Vec pull, FeelingRoom& scratch);

Work work_of_feeling(const Body& body);

// Changes when the solids or powders around the body do.
std::uint32_t digest_of_neighbours(const World& world, const Body& body);

// No cell outside this plays a part in either.
Rect surroundings_of(const World& world, const Body& body);

}  // namespace scree
