#include "advection_kernel.hpp"

#include "flow/flow.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "flow/advection_kernel.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace scree::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
constexpr hn::CappedTag<float, advection_overrun> floats;
constexpr hn::RebindToSigned<decltype(floats)> ints;
using Floats = hn::Vec<decltype(floats)>;

void advect(const FaceRun& run, float* speeds) {
    constexpr int bias = 4;  // blocks; this lets a cast round down
    const Floats zero = hn::Zero(floats);
    const auto all = [](float value) HWY_ATTR { return hn::Set(floats, value); };
    const auto between = [](Floats a, Floats b, Floats share) HWY_ATTR { return a + share * (b - a); };
    for (int face = 0; face < run.count; face += static_cast<int>(hn::Lanes(floats))) {
        const auto load = [&](const float* plane, int step)
                              HWY_ATTR { return hn::LoadU(floats, plane + face + step); };
        const Floats own = load(run.speeds, 0);
        const Floats last =
            hn::IfThenElse(zero < own, load(run.speeds, -run.ahead), load(run.speeds, run.ahead));
        const Floats behind = hn::Min(hn::Max(last, hn::Min(own, zero)), hn::Max(own, zero));
        const Floats aside =
            (load(run.other_speeds, 0) + load(run.other_speeds, -run.ahead)) +
            (load(run.other_speeds, run.beside) + load(run.other_speeds, run.beside - run.ahead));
        const Floats x = (own + behind) * all(-0.5F / block_side) + all(bias);
        const Floats y = aside * all(-0.25F / block_side) + all(bias);
        const auto whole_x = hn::ConvertTo(ints, x);
        const auto whole_y = hn::ConvertTo(ints, y);
        const auto from = whole_x * hn::Set(ints, run.ahead) + whole_y * hn::Set(ints, run.beside);
        const int corner = face - bias * (run.ahead + run.beside);
        const auto sample = [&](auto fetch) HWY_ATTR {
            Floats narrowest = load(run.apertures, 0);
            const auto along = [&](int step) HWY_ATTR {
                narrowest = hn::Min(narrowest, hn::Min(fetch(run.apertures + corner + step),
                                                       fetch(run.apertures + corner + step + run.ahead)));
                return between(fetch(run.speeds + corner + step),
                               fetch(run.speeds + corner + step + run.ahead),
                               x - hn::ConvertTo(floats, whole_x));
            };
            const Floats first = along(0);
            const Floats speed = between(first, along(run.beside), y - hn::ConvertTo(floats, whole_y));
            hn::StoreU(hn::IfThenElse(zero < narrowest,
                                      hn::Min(hn::Max(speed, all(-fastest_flow)), all(fastest_flow)),
                                      all(beside_a_wall)),
                       floats, speeds + face);
        };
        // Where the flow is smooth, neighbouring faces look back alike, and no gather is needed.
        if (const int shift = hn::GetLane(from); hn::AllTrue(ints, from == hn::Set(ints, shift))) {
            sample([&](const float* plane) HWY_ATTR { return hn::LoadU(floats, plane + shift); });
        } else {
            sample([&](const float* plane)
                       HWY_ATTR { return hn::GatherIndex(floats, plane, from + hn::Iota(ints, 0)); });
        }
    }
}

}  // namespace
}  // namespace scree::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace scree {

HWY_EXPORT(advect);

void advect_in_open_water(const FaceRun& run, float* speeds) {
    HWY_DYNAMIC_DISPATCH(advect)(run, speeds);
}

}  // namespace scree
#endif
