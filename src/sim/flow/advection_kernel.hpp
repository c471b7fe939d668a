#pragma once

namespace scree {

// Describes the faces of one axis along a run of wet blocks. Every pointer is to the run's first face.
struct FaceRun {
    const float* speeds;
    const float* apertures;
    const float* other_speeds;  // These are along the other axis.
    int ahead;                  // This is the step to the next face along the axis.
    int beside;
    int count;
};

// The kernel may write this many values past a run's end.
inline constexpr int advection_overrun = 8;
// No speed is this great.
inline constexpr float beside_a_wall = 1e9F;

// Writes the speed that the flow brings to each face, or `beside_a_wall` if a shut face would bear on that.
void advect_in_open_water(const FaceRun& run, float* speeds);

}  // namespace scree
