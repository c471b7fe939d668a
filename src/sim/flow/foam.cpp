#include "foam.hpp"

namespace scree {
namespace {

// Returns how hard the liquid is being sheared and folded at the block, in cells a tick across it.
float churn_at(const FlowContext& context, int block) {
    const int stride = context.map.layout.stride;
    const auto change = [&](std::size_t axis, int step) {
        const auto speed = [&](int at) {
            return context
                .speeds[axis][context.map.apertures[axis][at] > 0 && context.band.has(at) ? at : block];
        };
        return std::abs(speed(block + step) - speed(block - step)) / 2;
    };
    return change(0, 1) + change(0, stride) + change(1, 1) + change(1, stride);
}

}  // namespace

void Foam::run(const FlowContext& context) {
    constexpr float least_churn = 0.6F;
    constexpr float whipping = 0.15F;  // A unit of churn above the least makes this much foam in a tick.
    constexpr float kept = 0.975F;
    constexpr float faintest = 0.03F;
    constexpr float rise = 0.25F;  // cells a tick
    const Band& band = context.band;
    const int stride = context.map.layout.stride;
    float* const foam = context.flow.plane(FlowFoam);
    for (const int block : band.surface) {
        if (context.map.liquids[block].drag > 0.02F) continue;
        foam[block] =
            std::min(foam[block] + whipping * std::max(churn_at(context, block) - least_churn, 0.F), 1.F);
        foam[band.across(block)] = std::max(foam[band.across(block)], foam[block] * kept);
    }
    near_.clear();
    const auto list_around = [&](int block) { near_.insert_around(block, {1, 1}); };
    for (const BlockRun run : band.wet_runs) for_each_nonzero(foam, run, list_around);
    for (const int block : band.dry) {
        if (foam[block] != 0) list_around(block);
    }
    const Vec drift = context.gravity.no_longer_than(flow_gravity) * (-rise / flow_gravity);
    next_.clear();
    tiles_.clear();
    near_.for_each([&](int block) {
        if (band.has(block)) next_.emplace_back(block, 0);
    });
    sliced(context.threads, next_, 4 * Band::exposed_a_slice).for_each([&](std::pair<int, float>& next) {
        const int block = next.first;
        const Vec back = (context.velocity_in(block) + drift) * (-1.F / block_side);
        const float value =
            kept * sample_between([&](int step) { return foam[block + step]; }, back, 1, stride);
        next.second = value < faintest || band.ring(block) > Band::Shore ? 0 : std::min(value, 1.F);
        tiles_.insert(context.cells_of(block).grown(block_side));
    });
    for (const auto& [block, value] : next_) foam[block] = value;
    context.world.activity.repaint(tiles_);
}

}  // namespace scree
