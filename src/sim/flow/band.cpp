#include "band.hpp"

#include <numeric>

namespace scree {

Band::Band(const BlockMap& map, Size world)
    : map_(map),
      rings_(BlockLayout(world).count),
      across_(BlockLayout(world).count),
      labels_(BlockLayout(world).count) {}

void Band::begin(const World& world) {
    for_each([&](int block) {
        rings_[block] = Outside;
        labels_[block] = 0;
    });
    wet_runs.clear();
    for (auto* list : {&wet, &surface, &dry}) list->clear();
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
    runs_.clear();
    seeds_.assign(1, seed);
    while (!seeds_.empty()) {
        BlockRun run{seeds_.back(), seeds_.back() + 1};
        seeds_.pop_back();
        if (rings_[run.first] == Wet) continue;
        while (joins(run.first - 1, map_.apertures[0][run.first])) --run.first;
        while (joins(run.last, map_.apertures[0][run.last])) ++run.last;
        std::fill(&rings_[run.first], &rings_[run.last], Wet);
        runs_.push_back(run);
        for (const int step : {-stride, stride}) {
            bool has_seed = false;
            const auto is_new = [](Ring ring) { return ring != Wet; };
            const Ring* const beside = &rings_[step];
            for (auto block =
                     static_cast<int>(std::find_if(beside + run.first, beside + run.last, is_new) - beside);
                 block < run.last; ++block) {
                const bool is_seed = joins(block + step, map_.apertures[1][block + std::max(step, 0)]);
                if (is_seed && (!has_seed || map_.apertures[0][block + step] == 0))
                    seeds_.push_back(block + step);
                has_seed = is_seed;
            }
        }
    }
}

Band::Shape Band::measure(MovingPool& pool) {
    const int stride = map_.layout.stride;
    const MaterialId liquid = map_.liquids[runs_.front().first].id;
    Shape shape;
    // These sums are kept apart from the pool and the shape, so that they can stay in registers.
    unsigned flags = 0;
    int calm = pool.calm;
    int carried = 0;
    bool is_mixed = false;
    for_each_found([&](int block) {
        const FlowMarks marks = flow_->marks[block];
        flags |= marks.flags;
        calm = std::min(calm, marks.has(FlowMarks::Awake) ? int{marks.calm} : calm);
        carried += marks.has(FlowMarks::Carried) ? 1 : 0;
        is_mixed = is_mixed || map_.liquids[block].is_mixed || map_.liquids[block].id != liquid;
    });
    for (const BlockRun run : runs_) pool.blocks += run.last - run.first;
    pool.fresh = pool.blocks - carried;
    // Only blocks that were awake have a say, or a puddle that joins and leaves would keep the pool restless.
    pool.calm = pool.fresh > carried ? 0 : calm;
    pool.is_mixed = is_mixed;
    shape.was_refused = (flags & FlowMarks::Refused) != 0;
    for_each_found([&](int block) {
        shape.speckled += map_.is_speckled(block) || map_.has_island(block) ? 1 : 0;
        shape.is_grounded = shape.is_grounded || openness(block) < 4;
        int& beyond = across_[block] = 0;
        if (!is_wet(block - 1) || !is_wet(block + 1) || !is_wet(block - stride) || !is_wet(block + stride)) {
            map_.for_each_side(block, [&](int neighbour, std::size_t /*axis*/, int /*face*/, float /*sign*/) {
                if (!is_wet(neighbour) && (beyond == 0 || depth_of(neighbour) < depth_of(beyond)))
                    beyond = neighbour;
            });
        }
        if (beyond == 0) return void(++shape.buried);
        pool.has_surface = true;
        shape.afloat += openness(block) == 4 ? 1 : 0;
        if (flow_->marks[block].has(FlowMarks::Trapped)) return;
        const float depth =
            depth_of(block) + (depth_of(beyond) - depth_of(block)) * (fill(block) + fill(beyond) - 0.5F);
        shape.highest = std::min(shape.highest, depth);
        shape.lowest = std::max(shape.lowest, depth);
    });
    // Liquid that stands above its own surface is held there by suction, which the leveller knows nothing of.
    for (const BlockRun run : runs_) {
        for (const int end : {run.first, run.last - 1}) {
            if (!flow_->marks[end].has(FlowMarks::Trapped))
                shape.highest = std::min(shape.highest, depth_of(end));
        }
    }
    if (pool.is_mixed) for_each_found([&](int block) { shape.overhangs += overhangs(block) ? 1 : 0; });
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
        for_each_found([&](int each) { rings_[refused_.emplace_back(each)] = Refused; });
        return false;
    }
    if (shape.speckled > pool.blocks / 3) froth_ += shape.speckled;
    const FlowMarks marks = flow_->marks[block];
    pool.descent = marks.has(FlowMarks::Trapped) ? 0 : marks.memory;
    pool.is_airborne = !shape.is_grounded;
    pool.is_overturning = shape.overhangs >= least_overhang;
    const auto safety = [&](int each) {
        return std::tuple{across_[each] == 0, openness(each), depth_of(each)};
    };
    for (const BlockRun run : runs_) {
        std::fill(&labels_[run.first], &labels_[run.last], static_cast<int>(pools.size()));
        if (const int middle = (run.first + run.last) / 2; safety(middle) > safety(pool.anchor))
            pool.anchor = middle;
    }
    wet_runs.insert(wet_runs.end(), runs_.begin(), runs_.end());
    pools.push_back(pool);
    return true;
}

void Band::finish() {
    for (const int block : refused_) rings_[block] = Outside;
    refused_.clear();
    if (pools.size() == 1) return;
    std::ranges::sort(wet_runs, {}, &BlockRun::first);
    for (const auto [first, last] : wet_runs) {
        wet.resize(wet.size() + static_cast<std::size_t>(last - first));
        std::iota(wet.end() - (last - first), wet.end(), first);
    }
    std::ranges::copy_if(wet, std::back_inserter(surface), [&](int block) { return across_[block] != 0; });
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
