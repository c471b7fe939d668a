#include "projection.hpp"

namespace scree {
namespace {

// Returns the share of its speed that a face of the pool keeps in a tick. Drag is taken implicitly, so it
// also lessens what gravity and pressure add.
float kept_by(const MovingPool& pool, float drag, float openness) {
    // A lump that touches nothing falls freely, however thick it is.
    constexpr float most_in_the_air = 0.01F;
    // A thick liquid clings to walls.
    const float clinging = 1 + 8 * drag * (4 - openness);
    const float felt = pool.is_airborne ? std::min(drag, float{most_in_the_air}) : drag * clinging;
    return (1 - pool.drag) / (1 + felt);
}

// Tinted liquid is a little heavier, so that ink sinks in curls. Its weight is taken only as a force (the
// Boussinesq approximation).
void weigh_tints(const FlowContext& context) {
    constexpr float extra_weight = 0.08F;
    constexpr float least_contrast = 0.25F;
    if (!context.cells.has(ColourPlane)) return;
    const Point down = context.world.frame().down;
    const auto tint_at = [&](Point cell) {
        return context.map.still.has(cell)
                   ? static_cast<float>(context.cells.colour(context.cells.at(cell)) >> 24U) / 255
                   : 0;
    };
    std::vector<int> overhangs(context.band.pools.size());
    context.band.for_each_wet([&](int block) {
        const Point middle = context.corner_of(block) + Point{2, 2};
        const float tint = context.world.with_extras.holds_cell(middle) ? tint_at(middle) : 0;
        if (tint == 0) return;
        for (const std::size_t axis : both_axes)
            context.speeds[axis][block] += extra_weight * tint * part_along(context.gravity, axis);
        const Point below = middle + down * (2 * block_side);
        if (context.map.still.has(below) && tint - tint_at(below) > least_contrast &&
            ++overhangs[static_cast<std::size_t>(context.band.label(block))] >= least_overhang)
            context.band.pool_of(block).is_overturning = true;
    });
}

// A perfectly flat layer could lie on a lighter one for ever, so it is nudged in patches.
void unbalance(const FlowContext& context, int block) {
    constexpr int patch = 4;  // blocks
    const Point place = context.map.layout.place(block);
    const Dice dice(context.world.counters.seed, context.world.counters.tick / 32, Purpose::Flow);
    const float share = 0.3F * (fraction_of(dice.roll({place.x / patch, place.y / patch})) - 0.5F);
    for (const std::size_t axis : both_axes)
        context.speeds[axis][block] += share * part_along(context.gravity, axis);
}

// Adds drag and gravity to those faces of a run that lie between wet blocks, links the blocks, and leaves the
// flow through each face in `flows`. The loops are kept simple, so that they can be vectorised.
[[gnu::noinline]] void enter_faces(const FlowContext& context, BlockRun run, std::size_t axis,
                                   float* __restrict speeds, float* __restrict links,
                                   float* __restrict flows) {
    const MovingPool pool = context.band.pool_of(run.first);
    const int step = context.map.layout.step(axis);
    const int stride = context.map.layout.stride;
    const float pull = part_along(context.gravity, axis);
    const float* const densities = &context.map.liquids.density[0];
    const float* const drags = &context.map.liquids.drag[0];
    const float* const apertures = &context.map.apertures[axis][0];
    const float* const lefts = &context.map.apertures[0][0];
    const float* const tops = &context.map.apertures[1][0];
    const Band::Ring* const rings = context.band.rings();
    for (std::ptrdiff_t block = run.first; block < run.last; ++block)
        flows[block] = apertures[block] * static_cast<float>(rings[block - step] == Band::Wet ? 1 : 0);
    for (std::ptrdiff_t block = run.first; block < run.last; ++block)
        links[block] =
            kept_by(pool, drags[block], lefts[block] + lefts[block + 1] + tops[block] + tops[block + stride]);
    for (std::ptrdiff_t block = run.first; block < run.last; ++block) {
        const float opening = flows[block];
        const float kept = links[block];
        const float before = speeds[block];
        const float pulled = (before + pull) * kept;
        const float unpulled = apertures[block] > 0 ? before : 0;
        const float speed = speeds[block] = opening > 0 ? pulled : unpulled;
        links[block] = 2 * kept * opening / (densities[block] + densities[block - step]);
        flows[block] = opening * speed;
    }
}

// Large pools get fewer rounds. They start from the last tick's answer, and change slowly.
int rounds_for(const Band& band) {
    constexpr std::size_t work = 40'000;  // blocks times rounds
    constexpr int cold_start = 16;
    const bool is_cold = std::ranges::any_of(
        band.pools, [](const MovingPool& pool) { return pool.fresh > 32 && 2 * pool.fresh > pool.blocks; });
    return is_cold ? cold_start
                   : static_cast<int>(
                         std::clamp<std::size_t>(work / static_cast<std::size_t>(band.wet_blocks), 2, 6));
}

}  // namespace

// Big waves last and small ones soon die. Drag then rises until the pool sleeps, so that no wave is frozen.
void Projection::set_drag(const FlowContext& context) {
    constexpr float least_drag = 0.002F;
    constexpr float slow_drag = 0.02F;
    constexpr float gentle_speed = 0.4F;
    constexpr float last_drag = 0.06F;
    Band& band = context.band;
    std::vector<float> fastest(band.pools.size());
    for (const int block : band.surface) {
        float& speed = fastest[static_cast<std::size_t>(band.label(block))];
        speed = std::max(speed, std::abs(context.speeds[0][block]) + std::abs(context.speeds[1][block]));
    }
    for (auto speed = fastest.begin(); MovingPool & pool : band.pools) {
        const float calm = static_cast<float>(pool.calm) / ticks_to_settle;
        const float pace = *speed++ / gentle_speed;
        pool.drag =
            least_drag + last_drag * calm * calm + (pool.is_overturning ? 0 : slow_drag / (1 + pace * pace));
    }
}

void Projection::enter_surface(const FlowContext& context, MultigridLevel& level) {
    const Band& band = context.band;
    surface_.clear();
    for (const int block : band.surface) {
        context.map.for_each_side(block, [&](int neighbour, std::size_t axis, int face, float sign) {
            if (band.is_wet(neighbour)) return;
            float& speed = context.speeds[axis][face];
            // A solid sky lets air in where the liquid pulls away from it, and is a wall where that presses
            // on it.
            const bool is_ceiling =
                context.map.counts[neighbour].room() == 0 && context.world.settings().edges == Edges::Solid;
            if (is_ceiling && sign * speed >= 0 && context.pressure[block] >= 0) return void(speed = 0);
            const float kept =
                kept_by(context.band.pool_of(block), context.map.liquids[block].drag, band.openness(block));
            speed = (speed + part_along(context.gravity, axis)) * kept;
            // Pressure acts only as far as the surface.
            const float depth = std::clamp(band.fill(block) + band.fill(neighbour) - 0.5F, 0.1F, 1.F);
            const float ease = kept / (context.map.liquids[block].density * depth);
            const float aperture = context.map.apertures[axis][face];
            level.pins[block] += aperture * ease;
            level.residual[block] += aperture * (ease * context.pressure[neighbour] - sign * speed);
            surface_.push_back({&speed, block, neighbour, sign, ease});
        });
    }
}

void Projection::enter_inside(const FlowContext& context, MultigridLevel& level) {
    // A full, shut tank would otherwise have no one answer.
    constexpr float leak = 1e-5F;
    Band& band = context.band;
    const BlockMap& map = context.map;
    for (const BlockRun run : band.buried_runs) {
        MovingPool& pool = band.pool_of(run.first);
        if (!pool.has_surface) continue;
        // Empty cells inside a pool draw a current, as a drain's do.
        for_each_nonzero(&map.counts.air[0], run, [&](int block) {
            const int voids = map.counts[block].air - map.counts[block].gas;
            if (context.pressure[block] > 0)
                level.residual[block] -= static_cast<float>(voids) / (2 * block_side);
            pool.voids += voids;
        });
    }
    // The solver has no use yet for these two planes.
    const std::array flows{&level.spare[0], &level.correction[0]};
    context.wet_slices().for_each([&](BlockRun run) {
        const MovingPool& pool = band.pool_of(run.first);
        if (!pool.has_surface) std::fill(&level.pins[run.first], &level.pins[run.last], leak);
        for (int block = run.first; block < run.last && pool.is_overturning; ++block) {
            if (band.overhangs(block)) unbalance(context, block);
        }
        for (const std::size_t axis : both_axes)
            enter_faces(context, run, axis, context.speeds[axis], &level.links[axis][0], flows[axis]);
    });
    context.wet_slices().for_each([&, stride = map.layout.stride](BlockRun run) {
        float* const residual = &level.residual[0];
        for (int block = run.first; block < run.last; ++block)
            residual[block] +=
                (flows[0][block] - flows[0][block + 1]) + (flows[1][block] - flows[1][block + stride]);
    });
}

void Projection::apply_pressure(const FlowContext& context, const MultigridLevel& level) const {
    // A pool is calm while its inside is slower than the first of these, and its surface slower on average
    // than the second. What is left at such speeds is mostly the grid's noise.
    constexpr float calm_peak = 0.8F;
    constexpr float calm_mean = 0.12F;
    constexpr float calm_plume = 0.3F;  // This stands for the first while liquids overturn.
    Band& band = context.band;
    float* const pressure = context.pressure;
    // These loops have no branches, so that they can be vectorised.
    context.wet_slices().for_each([&](BlockRun run) {
        for (float& each : std::span(pressure + run.first, pressure + run.last))
            each = std::min(std::max(each, -flow_bounds[FlowPressure]), flow_bounds[FlowPressure]);
    });
    context.wet_slices().for_each([&](BlockRun run) {
        for (const std::size_t axis : both_axes) {
            const float* const links = &level.links[axis][0];
            const float* const apertures = &context.map.apertures[axis][0];
            const float* const behind = pressure - context.map.layout.step(axis);
            float* const speeds = context.speeds[axis];
            // A face without a link gains nothing.
            for (int block = run.first; block < run.last; ++block)
                speeds[block] =
                    within_flow_limit(speeds[block] + (behind[block] - pressure[block]) * links[block] /
                                                          std::max(apertures[block], 1.F / block_side));
        }
    });
    for (const auto [first, last] : band.buried_runs) {
        MovingPool& pool = band.pool_of(first);
        if (pool.is_restless) continue;
        const float calm = pool.is_overturning ? calm_plume : calm_peak;
        int fast = 0;
        for (const std::size_t axis : both_axes) {
            for (int block = first; block < last; ++block)
                fast += (std::abs(context.speeds[axis][block]) >= calm ? 1 : 0) &
                        (level.links[axis][block] != 0 ? 1 : 0);
        }
        pool.is_restless = fast > 0;
    }
    std::vector<float> excess(band.pools.size());
    for (const SurfaceFace& face : surface_) {
        *face.speed = within_flow_limit(*face.speed +
                                        face.sign * face.ease * (pressure[face.wet] - pressure[face.dry]));
        if (context.flow.marks[face.wet].has(FlowMarks::Carried))
            excess[static_cast<std::size_t>(band.label(face.wet))] +=
                std::abs(*face.speed) - calm_mean / (1 + 8 * context.map.liquids[face.wet].drag);
    }
    for (auto each = excess.begin(); MovingPool & pool : band.pools)
        pool.is_restless = *each++ > 0 || pool.is_restless;
}

void Projection::run(const FlowContext& context, const Pockets& pockets, Hulls& hulls) {
    weigh_tints(context);
    set_drag(context);
    MultigridLevel& level = multigrid_.begin(context.band.wet_runs, context.threads);
    enter_inside(context, level);
    enter_surface(context, level);
    hulls.enter(context, pockets, level);
    multigrid_.solve(context.pressure, rounds_for(context.band),
                     [&](const float* pressure, float* image) { hulls.couple(pressure, image); });
    apply_pressure(context, level);
    hulls.push(context);
}

}  // namespace scree
