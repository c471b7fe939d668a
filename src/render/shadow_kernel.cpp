// The compiler vectorises this plain loop for each instruction set that Highway builds.
#include "shadows.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "shadow_kernel.cpp"
#include <hwy/foreach_target.h>
//
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace scree::HWY_NAMESPACE {
namespace {

void sweep_sheet(const Shadows::Sheet& glow, const Shadows::Sheet& clearness, Shadows::Sheet& light) {
    // Each step takes this much from a beam, so that it ends before it is too small for quick arithmetic.
    constexpr float loss = 0.02F;
    const int width = glow.size.width;
    const int height = glow.size.height;
    Shadows::Sheet beams({width, 2});
    for (int beam = 0; beam < 16; ++beam) {
        const float slope = (static_cast<float>(beam % 4) + 0.5F) / 4;
        const int side = beam / 4 % 2 == 0 ? 1 : -1;
        // A slanted beam covers a smaller angle, and goes further in a step.
        const float share = 1 / std::sqrt(1 + slope * slope);
        std::ranges::fill(beams.values, 0.F);
        for (int step = 0; step < height; ++step) {
            const int y = beam < 8 ? step : height - 1 - step;
            const float* HWY_RESTRICT const before = beams.row(step % 2);
            float* HWY_RESTRICT const after = beams.row(1 - step % 2);
            const float* HWY_RESTRICT const own = glow.row(y);
            const float* HWY_RESTRICT const clear = clearness.row(y);
            float* HWY_RESTRICT const sum = light.row(y);
            for (int x = 0; x < width; ++x) {
                const float arriving = before[x] + (before[x + side] - before[x]) * slope;
                sum[x] += arriving;
                after[x] = std::max(arriving * clear[x] - loss, 0.F) + own[x] * share;
            }
        }
    }
}

}  // namespace
}  // namespace scree::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace scree {

HWY_EXPORT(sweep_sheet);

void sweep_light(const Shadows::Sheet& glow, const Shadows::Sheet& clearness, Shadows::Sheet& light) {
    HWY_DYNAMIC_DISPATCH(sweep_sheet)(glow, clearness, light);
}

}  // namespace scree
#endif
