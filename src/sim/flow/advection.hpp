#pragma once

#include "flow_context.hpp"

namespace scree {

// Lets the flow carry itself along, by tracing each face back (semi-Lagrangian advection).
class Advection {
public:
    explicit Advection(Size world)
        : next_{Zeroed<float>(BlockLayout(world).count), Zeroed<float>(BlockLayout(world).count)} {}

    // Gives the dry faces of the band the speeds of those nearer the pool, so that the surface has a flow to
    // move into. `run` must follow in the same tick.
    void extend(const FlowContext& context);
    void run(const FlowContext& context);

private:
    using Face = std::pair<int, std::size_t>;

    static void extend_to(const FlowContext& context, int block, std::vector<Face>& outer_faces);

    std::array<Zeroed<float>, 2> next_;  // These are by axis.
    // These faces, by block and axis, belong to blocks outside the band.
    std::vector<Face> outer_faces_;
};

}  // namespace scree
