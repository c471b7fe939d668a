#include "band.hpp"

#include "threads/slices.hpp"

namespace scree {

Band::Band(const BlockMap& map, Size world)
    : buried(BlockLayout(world)),
      map_(map),
      rings_(BlockLayout(world).count),
      across_(BlockLayout(world).count),
      labels_(BlockLayout(world).count) {}

void Band::begin(const World& world, ThreadPool& pool) {
    for (const auto [first, last] : wet_runs) {
        std::fill(&rings_[first], &rings_[last], Outside);
        std::fill(&labels_[first], &labels_[last], 0);
    }
    for (const int block : dry) {
        rings_[block] = Outside;
        labels_[block] = 0;
    }
    if (!buried_runs.empty()) buried.clear();
    for (auto* list : {&wet_runs, &buried_runs}) list->clear();
    for (auto* list : {&surface, &dry}) list->clear();
    wet_blocks = 0;
    threads_ = &pool;
    pools.assign(1, {});
    froth_ = 0;
    flow_ = &world.flow;
    credit_ = world.flow.plane(FlowCredit);
    const Vec gravity{static_cast<float>(world.settings().gravity.x),
                      static_cast<float>(world.settings().gravity.y)};
    below_ =
        world.frame().strength == 0 ? 0 : world.frame().down.x + world.frame().down.y * map_.layout.stride;
    down_ = gravity * (1 / std::max(gravity.length(), 1e-6F));
}

float Band::openness(int block) const {
    return map_.apertures[0][block] + map_.apertures[0][block + 1] + map_.apertures[1][block] +
           map_.apertures[1][block + map_.layout.stride];
}

// The fill goes by runs along the rows, which are what lies together in memory.
void Band::flood(int seed) {
    const int stride = map_.layout.stride;
    const auto joins = [&](int block, float aperture) {
        return rings_[block] != Wet && aperture > 0 && holds_pool(block);
    };
    // Blocks that are full, and hold nothing more, are wet and open to each other. A run takes all or none.
    const auto is_full_from = [&](int first) {
        return !any_lane(~lanes_from(map_.cells.still, first) | lanes_from(map_.counts.borrowed, first));
    };
    runs_.clear();
    seeds_.assign(1, seed);
    while (!seeds_.empty()) {
        BlockRun run{seeds_.back(), seeds_.back() + 1};
        seeds_.pop_back();
        if (rings_[run.first] == Wet) continue;
        while (joins(run.first - 1, map_.apertures[0][run.first]))
            run.first -= is_full_from(run.first - blocks_at_once) ? blocks_at_once : 1;
        while (joins(run.last, map_.apertures[0][run.last]))
            run.last += is_full_from(run.last) ? blocks_at_once : 1;
        std::fill(&rings_[run.first], &rings_[run.last], Wet);
        runs_.push_back(run);
        for (const int step : {-stride, stride}) {
            bool has_seed = false;
            for (int block = run.first; block < run.last; ++block) {
                const int next = block + step;
                const bool is_seed = joins(next, map_.apertures[1][std::max(block, next)]);
                if (is_seed && (!has_seed || map_.apertures[0][next] == 0)) seeds_.push_back(next);
                has_seed = is_seed;
                // What is full beside it is one run with this block, whether that has been found or seeded.
                while ((has_seed || rings_[block + step] == Wet) && block + blocks_at_once <= run.last &&
                       is_full_from(block + step))
                    block += blocks_at_once - 1;
            }
        }
    }
}

void Band::Shape::add(const Shape& more) {
    carried += more.carried;
    calm = std::min(calm, more.calm);
    is_mixed = is_mixed || more.is_mixed;
    has_surface = has_surface || more.has_surface;
    buried += more.buried;
    speckled += more.speckled;
    overhangs += more.overhangs;
    is_grounded = is_grounded || more.is_grounded;
    was_refused = was_refused || more.was_refused;
    afloat += more.afloat;
    highest = std::min(highest, more.highest);
    lowest = std::max(lowest, more.lowest);
}

// The loop takes marks as whole words and has no branch, so that it can be vectorised.
void Band::read_marks(BlockRun run, Shape& shape) const {
    std::uint32_t flags = 0;
    int carried = 0;
    int calm = shape.calm;
    for (int block = run.first; block < run.last; ++block) {
        const std::uint32_t marks = flow_->marks[block].word();
        flags |= marks;
        carried += static_cast<int>(marks / FlowMarks::Carried & 1U);
        calm = std::min(calm, static_cast<int>((marks >> 8U | ((marks & FlowMarks::Awake) - 1)) & 255U));
    }
    shape.carried += carried;
    shape.calm = calm;
    shape.was_refused = shape.was_refused || (flags & FlowMarks::Refused) != 0;
}

void Band::measure(int block, Shape& shape) {
    const int stride = map_.layout.stride;
    const bool is_open = openness(block) == 4;
    shape.speckled += map_.is_speckled(block) || map_.has_island(block) ? 1 : 0;
    shape.overhangs += overhangs(block) ? 1 : 0;
    shape.is_grounded = shape.is_grounded || !is_open;
    int& beyond = across_[block] = 0;
    if (!is_wet(block - 1) || !is_wet(block + 1) || !is_wet(block - stride) || !is_wet(block + stride)) {
        map_.for_each_side(block, [&](int neighbour, std::size_t /*axis*/, int /*face*/, float /*sign*/) {
            if (!is_wet(neighbour) && (beyond == 0 || depth_of(neighbour) < depth_of(beyond)))
                beyond = neighbour;
        });
    }
    if (beyond == 0) return void(++shape.buried);
    shape.has_surface = true;
    shape.afloat += is_open ? 1 : 0;
    if (flow_->marks[block].has(FlowMarks::Trapped)) return;
    const float depth =
        depth_of(block) + (depth_of(beyond) - depth_of(block)) * (fill(block) + fill(beyond) - 0.5F);
    shape.highest = std::min(shape.highest, depth);
    shape.lowest = std::max(shape.lowest, depth);
}

Band::Shape Band::measure(MovingPool& pool) {
    const MaterialId liquid = map_.liquids[runs_.front().first].id;
    for (const BlockRun run : runs_) pool.blocks += run.size();
    const auto measure_runs = [&](std::span<const BlockRun> runs) {
        Shape part;
        for (const BlockRun run : runs) {
            read_marks(run, part);
            map_.split_by_depth(
                run,
                [&](BlockRun deep) {
                    std::fill(&across_[deep.first], &across_[deep.last], 0);
                    part.buried += deep.size();
                    part.is_mixed = part.is_mixed || map_.liquids.kinds[deep.first] != liquid;
                },
                [&](int block) {
                    measure(block, part);
                    part.is_mixed = part.is_mixed || map_.liquids.kinds[block] != liquid;
                });
            // Liquid that stands above its own surface is held there by suction, which the leveller knows
            // nothing of.
            for (const int end : {run.first, run.last - 1}) {
                if (!flow_->marks[end].has(FlowMarks::Trapped))
                    part.highest = std::min(part.highest, depth_of(end));
            }
        }
        return part;
    };
    Shape shape;
    if (const auto worth = static_cast<std::size_t>(pool.blocks / blocks_a_slice); worth < 2) {
        shape = measure_runs(runs_);
    } else {
        for (const Shape& part : Slices<const BlockRun>(*threads_, runs_, worth).map(measure_runs))
            shape.add(part);
    }
    pool.fresh = pool.blocks - shape.carried;
    // Only blocks that were awake have a say, or a puddle that joins and leaves would keep the pool restless.
    pool.calm = pool.fresh > shape.carried ? 0 : shape.calm;
    pool.is_mixed = shape.is_mixed;
    pool.has_surface = shape.has_surface;
    return shape;
}

// The flow would have to move every cell of a froth, so it takes only so much of that in a tick, and leaves
// the rest to motion. A pool that already moves may be frothier than one that wakes, or it would stop and
// start.
bool Band::is_froth(const MovingPool& pool, const Shape& shape) const {
    const bool wakes = 2 * pool.fresh > pool.blocks;
    const int most_speckled = wakes ? 1000 : 1500;  // blocks
    return shape.speckled > pool.blocks / (wakes ? 6 : 3) && froth_ + shape.speckled > most_speckled;
}

bool Band::wake(int block, Need need) {
    // In cells. The leveller deals with less, which is also about what the blocks can tell. It also finishes
    // the slow creep of a thick liquid.
    const float least_unevenness = 4 + 24 * map_.liquids[block].drag;
    if (rings_[block] != Outside || !holds_pool(block)) return false;
    MovingPool pool{.anchor = block};
    flood(block);
    const Shape shape = measure(pool);
    const bool is_thick = need == Need::Thickness ? shape.buried > 0 || shape.afloat > 1 : shape.buried > 1;
    if (!is_thick || is_froth(pool, shape) ||
        (need >= Need::Unevenness && shape.lowest - shape.highest < least_unevenness) ||
        (need == Need::FreshUnevenness && shape.was_refused)) {
        for (const auto [first, last] : runs_) std::fill(&rings_[first], &rings_[last], Refused);
        refused_.insert(refused_.end(), runs_.begin(), runs_.end());
        return false;
    }
    if (shape.speckled > pool.blocks / 3) froth_ += shape.speckled;
    const FlowMarks marks = flow_->marks[block];
    pool.descent = marks.has(FlowMarks::Trapped) ? 0 : marks.memory;
    pool.is_airborne = !shape.is_grounded;
    pool.is_overturning = pool.is_mixed && shape.overhangs >= least_overhang;
    const auto safety = [&](int each) {
        return std::tuple{across_[each] == 0, openness(each), depth_of(each)};
    };
    for (const BlockRun run : runs_) {
        std::fill(&labels_[run.first], &labels_[run.last], static_cast<int>(pools.size()));
        if (const int middle = (run.first + run.last) / 2; safety(middle) > safety(pool.anchor))
            pool.anchor = middle;
    }
    wet_runs.insert(wet_runs.end(), runs_.begin(), runs_.end());
    wet_blocks += pool.blocks;
    pools.push_back(pool);
    return true;
}

void Band::wake(BlockRun run, Need need) {
    static_assert(Outside == 0);
    while (const void* found =
               std::memchr(&rings_[run.first], Outside, static_cast<std::size_t>(run.size()))) {
        run.first = static_cast<int>(static_cast<const Ring*>(found) - &rings_[0]);
        wake(run.first++, need);
    }
}

void Band::finish() {
    for (const auto [first, last] : refused_) std::fill(&rings_[first], &rings_[last], Outside);
    refused_.clear();
    if (pools.size() == 1) return;
    std::ranges::sort(wet_runs, {}, &BlockRun::first);
    for (const BlockRun run : wet_runs) {
        int first = run.first;
        const auto end_buried_run = [&](int last) {
            if (first < last) buried.insert(buried_runs.emplace_back(BlockRun{first, last}));
            first = last + 1;
        };
        for_each_nonzero(&across_[0], run, [&](int block) { end_buried_run(surface.emplace_back(block)); });
        end_buried_run(run.last);
    }
    const auto go_on_from = [&](int block) {
        map_.for_each_side(block, [&](int neighbour, std::size_t /*axis*/, int /*face*/, float /*sign*/) {
            if (rings_[neighbour] != Outside || holds_pool(neighbour)) return;
            rings_[neighbour] = static_cast<Ring>(rings_[block] + 1);
            across_[neighbour] = home(block);
            labels_[neighbour] = labels_[block];
            dry.push_back(neighbour);
        });
    };
    for (const int block : surface) go_on_from(block);
    for (std::size_t next = 0; next < dry.size() && rings_[dry[next]] < Far; ++next) go_on_from(dry[next]);
}

bool Band::is_film(int block) const {
    block = home(block);
    if (is_buried(block) || openness(block) == 4) return false;
    bool is_deep = false;
    map_.for_each_side(block, [&](int neighbour, std::size_t /*axis*/, int /*face*/, float /*sign*/) {
        is_deep = is_deep || is_buried(neighbour);
    });
    return !is_deep;
}

}  // namespace scree
