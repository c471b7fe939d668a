#pragma once

#include <span>
#include <string>

#include "world.hpp"

// A world's table holds what is present, and all that this could make within a tick. No result then depends
// on what else it holds. A crowded world has no room for all that. Its table is a pure function of its state,
// and a change whose product is missing waits until that has been given a place.
namespace scree {

// Makes the table ready for a tick, or for a command that brings in `more`. Returns false, and tells the
// player, if the world would then hold too many materials. Ids may change either way.
bool fit_table(World& world, const EntrySet& more = {});

// Throws Error for an unknown name.
EntrySet entries_named(std::span<const std::string> names, const MaterialIndex& index);

// Takes note of what this tick's changes have waited for.
void collect_shortages(World& world);

}  // namespace scree
