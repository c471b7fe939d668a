#pragma once

#include "powder_toy_file.hpp"
#include "world_builder.hpp"

// The Powder Toy's parts keep their settings in temperatures and spare fields, take their directions from
// what sparks them, and conduct across a gap.
namespace scree::powder_toy {

// Reads the settings of a particle that has become a part with this behaviour.
void read_part(Behaviour behaviour, const Particle& particle, bool has_old_pipes, Match& match,
               CellDetails& details);
// Turns the parts to face away from their wires, and puts crossings where a spark would jump or pass over.
// Returns how many gaps it has bridged.
std::int64_t fit_circuits(WorldBuilder& builder);

}  // namespace scree::powder_toy
