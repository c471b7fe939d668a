#pragma once

#include "hulls.hpp"

namespace scree {

// Adds drag and gravity to the flow, and then the pressure that keeps it from squeezing the liquid
// (Chorin's projection). The surface is a ghost-fluid boundary, which feels heights finer than a cell.
class Projection {
public:
    explicit Projection(Size world) : multigrid_(world) {}

    // Also says which pools are restless.
    void run(const FlowContext& context, const Pockets& pockets, Hulls& hulls);

private:
    struct SurfaceFace {
        float* speed;
        int wet;
        int dry;
        float sign;  // of the way out of the pool
        float ease;  // A unit of pressure gives the face this much speed.
    };

    static void set_drag(const FlowContext& context);
    void enter_surface(const FlowContext& context, MultigridLevel& level);
    static void enter_inside(const FlowContext& context, MultigridLevel& level);
    void apply_pressure(const FlowContext& context, const MultigridLevel& level) const;

    Multigrid multigrid_;
    std::vector<SurfaceFace> surface_;
};

}  // namespace scree
