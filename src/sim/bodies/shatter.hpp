#pragma once

#include "world.hpp"

namespace scree {

// Cracks a body into shards, the smallest near the blow. The cracks turn into grains. The caller must then
// call BodySet::tidy().
void shatter_body(World& world, int index, Vec blow);

}  // namespace scree
