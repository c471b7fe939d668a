#pragma once

#include "bson.hpp"
#include "powder_toy_file.hpp"
#include "world.hpp"

// Turns a Powder Toy save's options for gravity, edges, air and heat into a world's settings.
namespace scree::powder_toy {

Settings read_laws(const BsonDocument& save, bool is_stamp, Notes& notes);
// Adds the mass that stands for gravity toward the centre, if the save has that.
void add_radial_mass(const BsonDocument& save, World& world);

}  // namespace scree::powder_toy
