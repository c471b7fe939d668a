#pragma once

#include "multigrid.hpp"

// These are the multigrid's vector loops. Each works on all the spans of a level.
namespace scree {

struct MultigridKernels {
    void (*find_diagonal)(MultigridLevel&);
    // Smooths from zero, red nodes and then black. It leaves the red nodes' residual in `spare`; the black
    // have none.
    void (*smooth_down)(MultigridLevel&);
    // Smooths the correction, black nodes and then red.
    void (*smooth_up)(MultigridLevel&);
    void (*multiply)(const MultigridLevel&, const float* values, float* image);
    float (*dot)(const MultigridLevel&, const float* a, const float* b);
    // Sets `out` to a + scale * b.
    void (*add_scaled)(const MultigridLevel&, const float* a, float scale, const float* b, float* out);
};

const MultigridKernels& multigrid_kernels();

}  // namespace scree
