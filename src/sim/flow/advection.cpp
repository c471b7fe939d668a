#include "advection.hpp"

#include "advection_kernel.hpp"

namespace scree {
namespace {

// Returns the speed that the flow brings to an open face. A shut face counts as going as fast as the liquid
// that comes up to it, or else as this one. Otherwise every step of a slanted pipe would stop the flow.
// Beyond the band there is no flow at all, which must not brake a pool that flies.
template <bool IsDry>
float speed_upstream(const FlowContext& context, int face, std::size_t axis) {
    const int ahead = context.map.layout.step(axis);
    const int beside = context.map.layout.step(1 - axis);
    const float* const speeds = context.speeds[axis] + face;
    const float* const apertures = &context.map.apertures[axis][face];
    const float* const other = context.speeds[1 - axis] + face;
    const float own = *speeds;
    const auto speed_at = [&](int step) {
        if (IsDry && !context.band.has(face + step)) return own;
        if (apertures[step] > 0) return speeds[step];
        const int before = step + (own + speeds[step + ahead] + speeds[step - ahead] > 0 ? -ahead : ahead);
        return apertures[before] > 0 && context.band.is_wet(face + std::min(step, before)) ? speeds[before]
                                                                                           : own;
    };
    // Where the flow speeds up, the way back goes by the mean speed, or a nozzle would lose its head.
    const float behind =
        std::min(std::max(speeds[own > 0 ? -ahead : ahead], std::min(own, 0.F)), std::max(own, 0.F));
    const float aside = (other[0] + other[-ahead]) + (other[beside] + other[beside - ahead]);
    return within_flow_limit(
        sample_between(speed_at, Vec{(own + behind) / 2, aside / 4} * (-1.F / block_side), ahead, beside));
}

}  // namespace

void Advection::extend_to(const FlowContext& context, int block, std::vector<Face>& outer_faces) {
    const BlockMap& map = context.map;
    const Band& band = context.band;
    const auto is_nearer = [&](int other) { return band.has(other) && band.ring(other) < band.ring(block); };
    map.for_each_side(block, [&](int beyond, std::size_t axis, int face, float /*sign*/) {
        if (is_nearer(beyond) || (band.ring(beyond) == band.ring(block) && beyond < block)) return;
        float sum = 0;
        float count = 0;
        for (const int end : {block, beyond}) {
            if (!band.has(end)) continue;
            map.for_each_side(end, [&](int neighbour, std::size_t, int, float) {
                const int parallel = face + neighbour - end;
                if (!is_nearer(neighbour) || map.apertures[axis][parallel] == 0) return;
                sum += context.speeds[axis][parallel];
                ++count;
            });
        }
        context.speeds[axis][face] = count > 0 ? sum / count : 0;
        if (!band.has(face)) outer_faces.emplace_back(face, axis);
    });
}

// A ring reads only the faces of those nearer the pool.
void Advection::extend(const FlowContext& context) {
    const Band& band = context.band;
    const auto ring_of = [&](int block) { return band.ring(block); };
    const auto visit = [&](int block, std::vector<Face>& outer) { extend_to(context, block, outer); };
    for (auto first = band.dry.begin(); first != band.dry.end();) {
        const auto last = std::ranges::upper_bound(first, band.dry.end(), band.ring(*first), {}, ring_of);
        const std::span ring(std::exchange(first, last), last);
        std::ranges::copy(sliced(context.threads, ring, Band::exposed_a_slice).gather<Face>(visit),
                          std::back_inserter(outer_faces_));
    }
}

void Advection::run(const FlowContext& context) {
    const Band& band = context.band;
    context.wet_slices().for_each([&](BlockRun run) {
        std::array<float, limits::world_side / block_side + advection_overrun> row;
        for (const std::size_t axis : both_axes) {
            const float* const apertures = &context.map.apertures[axis][0];
            advect_in_open_water({context.speeds[axis] + run.first, apertures + run.first,
                                  context.speeds[1 - axis] + run.first, context.map.layout.step(axis),
                                  context.map.layout.step(1 - axis), run.size()},
                                 row.data());
            const auto end = row.begin() + run.size();
            for (auto speed = row.begin(); (speed = std::find(speed, end, beside_a_wall)) != end;) {
                const int face = run.first + static_cast<int>(speed - row.begin());
                *speed++ = apertures[face] == 0 ? 0 : speed_upstream<false>(context, face, axis);
            }
            std::copy(row.begin(), end, &next_[axis][run.first]);
        }
    });
    const Slices dry = sliced(context.threads, band.dry, Band::exposed_a_slice);
    dry.for_each([&](int face) {
        for (const std::size_t axis : both_axes)
            next_[axis][face] =
                context.map.apertures[axis][face] == 0 ? 0 : speed_upstream<true>(context, face, axis);
    });
    context.wet_slices().for_each([&](BlockRun run) {
        for (const std::size_t axis : both_axes)
            std::copy_n(&next_[axis][run.first], run.size(), context.speeds[axis] + run.first);
    });
    for (const std::size_t axis : both_axes) {
        for (const int face : band.dry) context.speeds[axis][face] = next_[axis][face];
    }
    // At this many cells a tick, the pool may reach an outer face by the next tick.
    constexpr float reaching_speed = 2;
    for (const auto& [face, axis] : outer_faces_) {
        float& speed = context.speeds[axis][face];
        if (speed > reaching_speed) {
            context.flow.mark(face, FlowMarks::Awake);
        } else {
            speed = 0;
        }
    }
    outer_faces_.clear();
}

}  // namespace scree
