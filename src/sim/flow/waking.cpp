#include "waking.hpp"

#include "grains.hpp"
#include "grid/speed.hpp"

namespace scree {
namespace {

bool is_dense(const BlockMap& map, int block) {
    return map.counts[block].room() > 0 && 4 * map.counts[block].liquid() >= 3 * map.counts[block].room();
}

constexpr std::uint16_t least_crowd = 8;  // cells

bool is_crowd(const BlockMap& map, int block) {
    return map.counts[block].flying >= least_crowd && is_dense(map, block) && !map.is_speckled(block);
}

// Picks out the blocks that could pass any of the tests in `look_at`.
BlockLanes may_show_a_sign(const FlowContext& context, int first) {
    const BlockMap& map = context.map;
    const Frame& frame = context.world.frame();
    const auto step = [&](Point way) { return way.x + way.y * map.layout.stride; };
    const BlockLanes flying = lanes_from(map.counts.flying, first);
    const BlockLanes kinds = lanes_from(map.liquids.kinds, first);
    const BlockLanes is_pure = where(kinds < LiquidPlanes::mixed);
    const BlockLanes unlike = (kinds ^ lanes_from(map.liquids.kinds, first + 2 * step(frame.down))) |
                              (kinds ^ lanes_from(map.liquids.kinds, first + 2 * step(frame.across)));
    const BlockLanes overturns = unlike & is_pure & where(lanes_from(map.cells.still, first) == whole_block);
    const BlockLanes hangs =
        where(lanes_from(map.counts.still, first) > 1) &
        (lanes_from(map.counts.air, first) | lanes_from(map.counts.air, first + step(frame.down)));
    // Credit can make a pool of a block that is less than half full, but not of one with no liquid at rest.
    BlockLanes near_a_lake{};
    for (const int offset : {0, -1, 1, -map.layout.stride, map.layout.stride})
        near_a_lake |= lanes_from(map.counts.still, first + offset);
    return flying == 0 ? overturns | hangs : near_a_lake | (where(flying >= least_crowd) & is_pure);
}

// Returns whether some of the block's liquid is about to fall.
bool is_hanging(const FlowContext& context, int block) {
    const Frame& frame = context.world.frame();
    const int below = block + frame.down.x + frame.down.y * context.map.layout.stride;
    if (frame.strength == 0 || context.map.counts[block].air + context.map.counts[below].air == 0)
        return false;
    int hanging = 0;
    context.map.for_each_member(block, &BlockCells::still, [&](Point cell) {
        hanging += context.map.air.has(cell + frame.down) ? 1 : 0;
    });
    return hanging > 1;
}

// Returns whether a mass of one liquid lies on a lighter one, or stands beside another like a wall.
bool is_overturning(const FlowContext& context, int block) {
    const BlockMap& map = context.map;
    const Frame& frame = context.world.frame();
    // Returns how many times as dense the liquid at `from` is as that two blocks on, or 1.
    const auto contrast = [&](int from, Point way) {
        const int step = way.x + way.y * map.layout.stride;
        const BlockLiquid& own = map.liquids[from];
        const BlockLiquid& other = map.liquids[from + 2 * step];
        const auto is_full = [&](int each) { return map.cells[each].still == 0xffff; };
        return own.id != other.id && !own.is_mixed && !other.is_mixed && is_full(from) &&
                       is_full(from + step) && is_full(from + 2 * step)
                   ? own.density / other.density
                   : 1.F;
    };
    constexpr float least = 1.02F;
    const auto differs = [&](int from) {
        const float ratio = contrast(from, frame.across);
        return ratio > least || ratio * least < 1;
    };
    return frame.strength != 0 &&
           (contrast(block, frame.down) > least ||
            (differs(block) && differs(block + 2 * (frame.down.x + frame.down.y * map.layout.stride))));
}

// Returns whether a trapped block's walls have changed, or it and a neighbour have gone from empty to full or
// back. A surface that only settles, or a drop that creeps into a crevice, does neither.
bool has_changed(const FlowContext& context, int block) {
    const auto has_turned = [&](int each) {
        const FlowMarks marks = context.flow.marks[each];
        return marks.has(FlowMarks::Trapped) &&
               std::abs(marks.memory % 3 - outline_at_rest(context, each) % 3) > 1;
    };
    const int stride = context.map.layout.stride;
    return context.flow.marks[block].memory / 3 != context.map.outline_of(block) ||
           (has_turned(block) && std::ranges::any_of(std::array{-1, 1, -stride, stride},
                                                     [&](int step) { return has_turned(block + step); }));
}

}  // namespace

void Waking::run(const FlowContext& context, const TileSet& changed) {
    Band& band = context.band;
    awake_.clear();
    asked_.clear();
    refused_.clear();
    roused_.clear();
    urged_.clear();
    read_marks(context, changed);
    std::vector<Tile> near = changed.grown({3 * block_side, 3 * block_side}).by_rows();
    std::erase_if(near, [&](Tile tile) { return !context.map.wet_tiles().contains(tile); });
    constexpr std::size_t least_tiles = 48;
    const auto look = [&](Tile tile, std::vector<int>& crowds) { look_at(context, tile, crowds); };
    for (const int block : sliced(context.threads, near, least_tiles).gather<int>(look))
        gather_grains(context, block);
    for (const BlockRun run : awake_) band.wake(run, Band::Need::Thickness);
    std::vector<Body*> waders;
    for (Body& body : context.world.body_set.bodies) {
        if (body.sleeps()) continue;
        if (context.map.wet_tiles().meets(body.bounds.grown(1))) {
            context.map.extend_to(context.world, waders.emplace_back(&body)->bounds);
        } else {
            body.immersion.reset();
        }
    }
    constexpr std::size_t least_bodies = 8;
    sliced(context.threads, waders, least_bodies).for_each([&](Body* body) { look_around(context, *body); });
    roused_.for_each_run([&](BlockRun run) { band.wake(run, Band::Need::Depth); });
    const Point down = context.world.frame().down;
    urged_.for_each([&](int block) {
        // A fringe that hangs from a pool may be too thin to be part of it.
        band.wake(band.holds_pool(block) ? block : block - down.x - down.y * context.map.layout.stride,
                  Band::Need::Unevenness);
    });
    for (const int block : asked_) {
        band.wake(block, Band::Need::FreshUnevenness);
        context.map.for_each_side(block, [&](int neighbour, std::size_t, int, float) {
            band.wake(neighbour, Band::Need::FreshUnevenness);
        });
    }
    band.finish();
    for (const int block : refused_) context.flow.marks[block].set(FlowMarks::Refused, false);
    for (const int block : asked_) {
        if (band.has(block)) continue;
        context.flow.mark(block, FlowMarks::Refused);
        context.map.for_each_side(block, [&](int neighbour, std::size_t, int, float) {
            if (!band.has(neighbour) && band.holds_pool(neighbour))
                context.flow.mark(neighbour, FlowMarks::Refused);
        });
    }
}

void Waking::read_marks(const FlowContext& context, const TileSet& changed) {
    constexpr unsigned rare_marks = FlowMarks::Urged | FlowMarks::Refused | FlowMarks::Trapped;
    const TileSet near = changed.grown({block_side, block_side});
    context.flow.used.for_each_run([&](BlockRun run) {
        // Most runs are simply awake.
        unsigned odd = 0;
        for (int block = run.first; block < run.last; ++block)
            odd |= ((context.flow.marks[block].word() ^ FlowMarks::Awake) & (FlowMarks::Awake | rare_marks)) |
                   context.map.counts.flying[block];
        if (odd == 0) return awake_.push_back(run);
        for (int block = run.first; block < run.last; ++block) read_marks(context, near, block);
    });
}

void Waking::read_marks(const FlowContext& context, const TileSet& near, int block) {
    FlowMarks& marks = context.flow.marks[block];
    if (marks.has(FlowMarks::Awake)) {
        if (awake_.empty() || awake_.back().last != block) awake_.push_back({block, block});
        ++awake_.back().last;
        if (marks.has(FlowMarks::Carried) && context.map.counts[block].flying > 0)
            absorb_landed(context, block);
    }
    if (!marks.has(FlowMarks::Urged | FlowMarks::Refused | FlowMarks::Trapped)) return;
    if (marks.has(FlowMarks::Urged)) asked_.push_back(block);
    if (marks.has(FlowMarks::Refused)) refused_.push_back(block);
    marks.set(FlowMarks::Urged, false);
    if (!marks.has(FlowMarks::Trapped) || !near.holds_cell(context.corner_of(block))) return;
    context.map.extend_to(context.world, context.cells_of(block).grown(block_side));
    if (has_changed(context, block) || marks.has(FlowMarks::Awake)) free_the_trapped(context, block);
}

void Waking::free_the_trapped(const FlowContext& context, int first) {
    const int stride = context.map.layout.stride;
    std::vector<int> stack{first};
    while (!stack.empty()) {
        const int block = stack.back();
        stack.pop_back();
        FlowMarks& marks = context.flow.marks[block];
        if (!marks.has(FlowMarks::Trapped)) continue;
        marks.set(FlowMarks::Trapped, false);
        marks.memory = 0;
        roused_.insert(block);
        context.world.activity.wake_moved(context.cells_of(block));
        for (const int step : {-1, 1, -stride, stride}) stack.push_back(block + step);
    }
}

void Waking::look_at(const FlowContext& context, Tile tile, std::vector<int>& crowds) {
    // A shower wakes a pool when so many cells of one tile strike it at this speed.
    constexpr int least_shower = 16;
    constexpr int least_speed = 2 * one_cell;
    const BlockMap& map = context.map;
    const Rect blocks = blocks_of(tile.cells()).clipped(map.layout.blocks);
    std::array<int, tile_blocks.area()> lakes;
    auto struck = lakes.begin();
    int shower = 0;
    const auto look_at_block = [&](int block) {
        if (context.flow.marks[block].has(FlowMarks::Carried)) return;
        if (map.counts[block].flying == 0) {
            if (is_overturning(context, block)) roused_.insert(block);
            if (!context.flow.marks[block].has(FlowMarks::Trapped) && is_hanging(context, block))
                urged_.insert(block);
            return;
        }
        if (is_crowd(map, block)) crowds.push_back(block);
        int lake = context.band.holds_pool(block) ? block : 0;
        map.for_each_side(block, [&](int neighbour, std::size_t, int, float) {
            if (context.band.holds_pool(neighbour)) lake = neighbour;
        });
        if (lake == 0) return;
        const int before = shower;
        map.for_each_member(block, &BlockCells::flying, [&](Point cell) {
            const Point speed = speed_of(context.cells, cell);
            shower += std::max(std::abs(speed.x), std::abs(speed.y)) >= least_speed ? 1 : 0;
        });
        if (shower > before) *struck++ = lake;
    };
    for (Point place = blocks.first(); place.y < blocks.bottom; ++place.y) {
        for (place.x = blocks.left; place.x < blocks.right; place.x += blocks_at_once) {
            const int first = map.layout.index(place);
            const BlockLanes unsettled = may_show_a_sign(context, first);
            if (!any_lane(unsettled)) continue;
            for (int lane = 0; lane < blocks_at_once; ++lane) {
                if (unsettled[lane] != 0) look_at_block(first + lane);
            }
        }
    }
    if (shower >= least_shower) std::for_each(lakes.begin(), struck, [&](int lake) { roused_.insert(lake); });
}

// A crowd of flying cells becomes a pool.
void Waking::gather_grains(const FlowContext& context, int block) {
    const BlockMap& map = context.map;
    if (!is_crowd(map, block)) return;
    bool is_surrounded = true;
    float openness = 0;
    map.for_each_side(block, [&](int neighbour, std::size_t axis, int face, float /*sign*/) {
        is_surrounded = is_surrounded && is_dense(map, neighbour);
        openness += map.apertures[axis][face];
    });
    if (!is_surrounded || openness < 2) return;
    const auto gather = [&](int each) {
        absorb_all(context, each);
        awake_.push_back({each, each + 1});
    };
    gather(block);
    map.for_each_side(block, [&](int neighbour, std::size_t, int, float) { gather(neighbour); });
}

// A body that only bobs where it came to rest leaves its pool asleep, and floats by the cells around it.
// Otherwise the two would wake each other for ever.
void Waking::look_around(const FlowContext& context, Body& body) {
    constexpr float least_pace = 0.12F;  // cells a tick
    constexpr float least_side_push = 0.03F;
    const BlockMap& map = context.map;
    const float pace = top_speed_of(body);
    const Vec level = context.gravity.turned() * (1 / std::max(context.gravity.length(), 1e-6F));
    // One that has just woken may be a dam, whose prop has gone.
    const bool stirs = !body.immersion || pace > least_pace ||
                       (pace == 0 && std::abs(dot({body.immersion->push[0], body.immersion->push[1]},
                                                  level)) > least_side_push);
    bool is_wet = false;
    for (const Member& each : body.members) {
        if (!map.still.has_any_beside(each.at)) continue;
        if (!stirs) return;
        is_wet = true;
        for (const Point step : straight_steps) {
            const int block = map.still.has(each.at + step) ? map.owner_of(each.at + step) : 0;
            if (block != 0 && !context.band.has(block)) roused_.insert(block);
        }
    }
    if (!is_wet) body.immersion.reset();
}

}  // namespace scree
