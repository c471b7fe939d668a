#pragma once

#include "pockets.hpp"
#include "surface.hpp"

// These functions keep the flow's marks from one tick to the next.
namespace scree {

void count_calm(const FlowContext& context, std::span<const SurfaceMove> moves);
// Clears the blocks that have left the band, and marks those that are in it.
void renew_marks(const FlowContext& context);
// Clears the air of the blocks that are in no sealed pocket any more. Pockets::share_air comes after it.
void clear_air(const FlowContext& context);
// Puts to sleep the pools that have been calm for long enough, and keeps the others' surfaces awake.
void rest_pools(const FlowContext& context, const Pockets& pockets);

}  // namespace scree
