#pragma once

#include "scree/command.hpp"
#include "world.hpp"

// Commands and the other passes make and move actors through these.
namespace scree {

// `roll` picks its colours, the way that it faces, and when it first breeds.
Actor new_actor(SpeciesId species, Point feet, std::uint64_t roll);
std::uint16_t thoughts_between_litters(const Species& species, std::uint64_t roll);
// One whose feet are in the ground is lifted out of it, if that is a short way.
void spawn_actor(World& world, SpeciesId species, Point feet);

// Returns the index of the last actor whose sprite is at the cell, or all but.
std::optional<std::size_t> actor_at(const World& world, Point cell);
// Returns whether the command was for an actor.
bool tug_actor(World& world, const Tug& command);

// Throws and hurts the actors that a blast can reach. `fireball` is its radius, in cells.
void blast_actors(World& world, Point centre, float fireball);
// `gain` is in cells a tick.
void push_actor(Actor& actor, Vec gain);

}  // namespace scree
