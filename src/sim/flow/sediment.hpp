#pragma once

#include "flow_context.hpp"

namespace scree {

// Lets the flow pick up grains from its bed where it is fast, and carry the grains, creatures and small
// bubbles that are in it. They trade places with the liquid, so none is made or lost.
void carry_sediment(const FlowContext& context);

}  // namespace scree
