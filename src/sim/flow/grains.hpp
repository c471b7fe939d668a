#pragma once

#include "flow_context.hpp"

// Liquid is either pooled, and moved by the flow, or flies as grains with speeds of their own. These
// functions turn one into the other, and hand the momentum over.
namespace scree {

// Pools the block's flying cells that have landed on its pool or are inside it.
void absorb_landed(const FlowContext& context, int block);
// Pools all the block's flying cells. A block that had no flow takes their mean speed.
void absorb_all(const FlowContext& context, int block);

// Sets flying the cells that are stranded, in a film, or on a surface that rises fast, and marks the blocks
// that the flow carries.
void release_grains(const FlowContext& context);
// Sets all the block's pooled cells flying.
void release_all(const FlowContext& context, int block);

}  // namespace scree
