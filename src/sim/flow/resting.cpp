#include "resting.hpp"

#include <map>

#include "grains.hpp"
#include "waking.hpp"

namespace scree {
namespace {

void trap(const FlowContext& context, int block) {
    context.flow.mark(block, FlowMarks::Trapped);
    context.flow.marks[block].memory = outline_at_rest(context, block);
}

// Pools that share a sealed pocket push on each other, and so must sleep together.
void share_calm(const FlowContext& context, const Pockets& pockets) {
    Band& band = context.band;
    for (MovingPool& pool : band.pools) {
        if (pool.stored != 0 && pool.has_surface) pool.calm = std::min(pool.calm, ticks_to_settle - 1);
    }
    for (const Pocket& pocket : pockets.all()) {
        int calm = ticks_to_settle;
        for (const int block : pocket.shore) calm = std::min(calm, band.pool_of(block).calm);
        for (const int block : pocket.shore) band.pool_of(block).calm = calm;
    }
}

// A pool's main pocket is the open air if it has any, and otherwise the one along most of its surface. The
// leveller goes on working in that one.
struct MainPocket {
    std::size_t index = 0;
    int shore = 0;
    float pressure = 0;
};

std::vector<MainPocket> main_pockets(const FlowContext& context, const Pockets& pockets) {
    Band& band = context.band;
    std::map<std::pair<int, std::size_t>, MainPocket> shores;
    for (const int block : band.surface) {
        if (band.pool_of(block).calm < ticks_to_settle) continue;
        const std::size_t index = pockets.index_of(band.across(block));
        MainPocket& found = shores[{band.label(block), index}];
        found = {index, found.shore + 1, context.pressure[band.across(block)]};
    }
    std::vector<MainPocket> mains(band.pools.size());
    for (const auto& [key, found] : shores) {
        MainPocket& main = mains[static_cast<std::size_t>(key.first)];
        if (main.shore == 0 || (main.index != 0 && found.shore > main.shore)) main = found;
    }
    return mains;
}

// Bodies that only drift fall asleep with their pool. They would float a little differently without its flow,
// and so wake it again.
void lull_bodies(const FlowContext& context) {
    constexpr float fastest_drift = 0.025F;  // cells a tick
    for (Body& body : context.world.body_set.bodies) {
        if (!body.immersion || body.sleeps() || top_speed_of(body) > fastest_drift) continue;
        const bool is_lulled = std::ranges::any_of(body.members, [&](const Member& each) {
            const int block = context.flow.block_at(each.at);
            return context.band.label(block) != 0 && context.band.pool_of(block).calm == ticks_to_settle;
        });
        if (is_lulled) body.still = ticks_to_sleep;
    }
}

void put_to_sleep(const FlowContext& context, const Pockets& pockets) {
    constexpr float least_depth = 2;  // cells
    Band& band = context.band;
    Flow& flow = context.flow;
    const std::vector<MainPocket> mains = main_pockets(context, pockets);
    const auto main_of = [&](int block) { return mains[static_cast<std::size_t>(band.label(block))]; };
    const auto sleeps = [&](int block) { return band.pool_of(block).calm == ticks_to_settle; };
    std::vector<int> trapped;
    std::vector<std::pair<int, float>> excess_air;
    for (const Pocket& pocket : std::span(pockets.all()).subspan(1)) {
        if (pocket.shore.empty() || !sleeps(pocket.shore.front())) continue;
        const auto index = static_cast<std::size_t>(&pocket - pockets.all().data());
        const bool is_main =
            std::ranges::all_of(pocket.shore, [&](int block) { return main_of(block).index == index; });
        const auto leave = [&](int block) {
            const float space = static_cast<float>(context.map.counts[block].air);
            if (!is_main) trapped.push_back(block);
            if (!is_main || std::abs(pocket.pressure) > 0.25F)
                excess_air.emplace_back(block, flow.plane(FlowGas)[block] - space);
            flow.plane(FlowGas)[block] = 0;
            flow.marks[block].set(FlowMarks::Gauged, false);
        };
        std::ranges::for_each(pocket.shore, leave);
        std::ranges::for_each(pockets.dry_blocks_of(pocket), leave);
    }
    const float least_head = least_depth * context.gravity.length() / block_side;
    band.for_each_wet([&](int block) {
        const MovingPool& pool = band.pool_of(block);
        if (sleeps(block) && band.is_buried(block) &&
            (pool.has_surface ? context.pressure[block] - main_of(block).pressure <
                                    least_head * context.map.liquids[block].density
                              : pool.stored != 0))
            trapped.push_back(block);
    });
    lull_bodies(context);
    band.for_each([&](int block) {
        if (!sleeps(block)) return;
        flow.forget(block);
        // Whatever is still out of level is the leveller's, or the pool would wake again at once.
        if (band.is_wet(block) && !band.is_buried(block)) flow.mark(block, FlowMarks::Refused);
        band.drop(block);
        context.world.activity.wake_moved(context.cells_of(block));
    });
    for (const int block : trapped) trap(context, block);
    for (const auto& [block, air] : excess_air) {
        flow.plane(FlowGas)[block] = air;
        flow.used.insert(block);
    }
}

}  // namespace

// Among pores and thin walls the flow may run on where no cell can follow. So speed alone does not keep a
// pool awake: its cells must also be getting somewhere, as the weight of its liquid tells.
void count_calm(const FlowContext& context, std::span<const SurfaceMove> moves) {
    constexpr int progress = 1000;
    const Vec down =
        context.gravity.length() > 0 ? context.gravity * (1 / context.gravity.length()) : Vec{0, 1};
    for (auto move = moves.begin(); MovingPool & pool : context.band.pools) {
        const Point origin = context.corner_of(pool.anchor);
        Point shift;
        for (const BlockMember& gain : move->gains) shift = shift + gain.cell - origin;
        for (const BlockMember& loss : move->losses) shift = shift - loss.cell + origin;
        const float descent =
            dot(Vec::of(shift), down) * progress / (100 + static_cast<float>(pool.blocks) / 2);
        // Only a way down counts, since errors of the grid can lift a few cells for ever.
        pool.descent = static_cast<int>(
            std::clamp<float>(static_cast<float>(pool.descent) + descent, -4 * progress, progress));
        const bool gets_somewhere =
            pool.descent == progress || std::ssize(move->gains) > 16 + pool.blocks / 64;
        if (gets_somewhere) pool.descent = 0;
        if (pool.is_restless && (gets_somewhere || (pool.is_overturning && pool.blocks > 100))) {
            // In a small pool, a body that rattles by one row seems to get somewhere now and then.
            pool.calm = std::max(pool.calm - 10 - pool.blocks / 2, 0);
        } else if (!pool.is_restless || context.world.counters.tick % 2 == 0) {
            pool.calm = std::min(pool.calm + 1, ticks_to_settle);
        }
        pool.calm = std::max(pool.calm - pool.setback, 0);
        ++move;
    }
}

void renew_marks(const FlowContext& context) {
    Flow& flow = context.flow;
    const Band& band = context.band;
    std::vector<int> left;
    flow.used.for_each_except(band.buried, [&](int block) {
        if (band.has(block) || !flow.marks[block].has(FlowMarks::Awake)) return;
        if (flow.marks[block].has(FlowMarks::Carried)) release_all(context, block);
        left.push_back(block);
    });
    for (const int block : left) {
        for (const FlowPlane plane : {FlowLeft, FlowTop, FlowPressure, FlowCredit, FlowFoam})
            flow.plane(plane)[block] = 0;
        flow.marks[block].set(FlowMarks::Awake, false);
        flow.marks[block].set(FlowMarks::Carried, false);
        flow.marks[block].calm = 0;
        if (!flow.marks[block].has(FlowMarks::Trapped)) flow.marks[block].memory = 0;
        context.world.activity.wake_moved(context.cells_of(block));
    }
    band.for_each_exposed([&](int block) {
        flow.mark(block, FlowMarks::Awake);
        flow.marks[block].set(FlowMarks::Trapped, false);
    });
    for (const BlockRun run : band.buried_runs) {
        flow.rewrite_marks(run, {.flags = 255 - FlowMarks::Trapped, .calm = 255, .memory = -1},
                           {.flags = FlowMarks::Awake | FlowMarks::Carried});
        flow.used.insert(run);
    }
}

// A space that opens inside a moving pool is a vacuum, so its blocks are gauged at no air.
void clear_air(const FlowContext& context) {
    Flow& flow = context.flow;
    float* const gas = flow.plane(FlowGas);
    flow.used.for_each_except(context.band.buried, [&](int block) {
        FlowMarks& marks = flow.marks[block];
        if (marks.has(FlowMarks::Gauged | FlowMarks::Awake)) gas[block] = 0;
        marks.set(FlowMarks::Gauged, false);
        if (marks.flags == 0 && gas[block] == 0) flow.forget(block);
    });
    for (const BlockRun run : context.band.buried_runs) {
        std::fill(gas + run.first, gas + run.last, 0.F);
        flow.rewrite_marks(run, {.flags = 255, .calm = 255, .memory = -1}, {.flags = FlowMarks::Gauged});
    }
}

void rest_pools(const FlowContext& context, const Pockets& pockets) {
    Band& band = context.band;
    share_calm(context, pockets);
    const auto remember = [&](BlockRun run) {
        const MovingPool& pool = band.pool_of(run.first);
        context.flow.rewrite_marks(run, {.flags = 255},
                                   {.calm = static_cast<std::uint8_t>(pool.calm),
                                    .memory = static_cast<std::int16_t>(pool.descent)});
    };
    for (const BlockRun run : band.wet_runs) remember(run);
    for (const int block : band.dry) remember({block, block + 1});
    // What the later passes may do at a surface changes with the flow, whether or not its cells do.
    for (const int block : band.surface) context.world.activity.wake_moved(context.cells_of(block));
    if (std::ranges::any_of(std::span(band.pools).subspan(1),
                            [](const MovingPool& pool) { return pool.calm == ticks_to_settle; }))
        put_to_sleep(context, pockets);
}

}  // namespace scree
