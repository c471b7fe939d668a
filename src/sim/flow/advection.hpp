#pragma once

#include "flow_context.hpp"

namespace scree {

// Lets the flow carry itself along, by tracing each face back (semi-Lagrangian advection).
class Advection {
public:
    // Gives the dry faces of the band the speeds of those nearer the pool, so that the surface has a flow to
    // move into. `run` must follow in the same tick.
    void extend(const FlowContext& context);
    void run(const FlowContext& context);

private:
    std::array<std::vector<float>, 2> next_;  // These are by axis, in the order of the band.
    // These faces, by block and axis, belong to blocks outside the band.
    std::vector<std::pair<int, std::size_t>> outer_faces_;
};

}  // namespace scree
