#pragma once

#include "multigrid.hpp"

namespace scree {

// These are the multigrid's vector loops. Each works on some spans of a level, and must have been through all
// of them before the next begins.
struct MultigridKernels {
    using Spans = std::span<const BlockRun>;
    using Sweep = void (*)(MultigridLevel&, Spans);

    Sweep find_diagonal;
    // These smooth from zero, red nodes and then black. They leave the red nodes' residual in `spare`; the
    // black have none.
    std::array<Sweep, 3> smooth_down;
    // These smooth the correction, black nodes and then red.
    std::array<Sweep, 2> smooth_up;
    void (*multiply)(const MultigridLevel&, Spans, const float* values, float* image);
    float (*dot)(Spans, const float* a, const float* b);
    // Sets `out` to a + scale * b.
    void (*add_scaled)(Spans, const float* a, float scale, const float* b, float* out);
};

const MultigridKernels& multigrid_kernels();

}  // namespace scree
