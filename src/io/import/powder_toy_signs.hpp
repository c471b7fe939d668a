#pragma once

#include "bson.hpp"
#include "powder_toy_file.hpp"
#include "world_builder.hpp"

// The Powder Toy's signs may be links, buttons or readouts. Only the readouts work here.
namespace scree::powder_toy {

void place_signs(const BsonDocument& save, Size size, WorldBuilder& builder, Notes& notes);

}  // namespace scree::powder_toy
