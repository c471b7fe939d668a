#pragma once

#include <vector>

#include "block_map.hpp"

namespace scree {

// A pool sleeps after so many calm ticks.
inline constexpr int ticks_to_settle = 240;
// A pool overturns when so many of its blocks lie on lighter ones.
inline constexpr int least_overhang = 6;

// A pool is a connected group of wet blocks, whatever liquids are in them.
struct MovingPool {
    int anchor = 0;  // This block lies deep, and so is likely to be in the pool on the next tick too.
    int calm = ticks_to_settle;
    int descent = 0;  // See FlowMarks::memory.
    int setback = 0;  // Bodies take this much from `calm` in this tick.
    bool is_restless = false;
    int blocks = 0;
    int fresh = 0;  // So many of its blocks were asleep, and have no pressure to start from.
    bool has_surface = false;
    bool is_mixed = false;
    bool is_airborne = false;
    bool is_overturning = false;  // Much of it lies on a lighter liquid.

    float drag = 0;     // It loses this share of its speed in a tick.
    int stored = 0;     // cells
    int voids = 0;      // So many cells inside it are empty.
    float pending = 0;  // Bodies have moved this many cells into it that they have yet to cover.
};

// The band is the blocks that have a flow in this tick: the moving pools, and three rings of dry blocks.
class Band {
public:
    enum Ring : std::uint8_t { Outside, Wet, Shore, Near, Far, Refused };
    // Says what a pool must be like to wake.
    enum class Need : std::uint8_t {
        Thickness,
        Depth,
        Unevenness,
        FreshUnevenness,  // It must not have been left to the leveller on the last tick.
    };

    // So many blocks are worth a thread's while: wet ones, or those whose cells are each looked at.
    static constexpr int blocks_a_slice = 3000;
    static constexpr std::size_t exposed_a_slice = 200;

    Band(const BlockMap& map, Size world);

    // A tick's band is made by `begin`, any calls of `wake`, and `finish`.
    void begin(const World& world, ThreadPool& pool);
    // Adds the pool that has the block, if there is one and it meets the need. Returns whether it did.
    bool wake(int block, Need need);
    // Does that for each block of the run.
    void wake(BlockRun run, Need need);
    void finish();
    // Takes the block's pool from the later passes' sight.
    void drop(int block) { labels_[block] = 0; }

    // A block is wet when liquid at rest fills over half of it, counting what it is owed.
    [[nodiscard]] bool holds_pool(int block) const {
        const BlockCounts counts = map_.counts[block];
        if (counts.still == block_side * block_side && counts.air + counts.flying == 0) return true;
        return counts.still > 0 &&
               2 * (static_cast<float>(counts.still) + credit_[block]) > static_cast<float>(counts.room());
    }
    [[nodiscard]] float fill(int block) const {
        const BlockCounts counts = map_.counts[block];
        return counts.room() == 0
                   ? 0
                   : (static_cast<float>(counts.still) + credit_[block]) / static_cast<float>(counts.room());
    }

    [[nodiscard]] Ring ring(int block) const { return rings_[block]; }
    [[nodiscard]] const Ring* rings() const { return &rings_[0]; }
    [[nodiscard]] bool has(int block) const { return rings_[block] != Outside; }
    [[nodiscard]] bool is_wet(int block) const { return rings_[block] == Wet; }
    [[nodiscard]] bool is_buried(int block) const { return is_wet(block) && across_[block] == 0; }
    // Returns a dry block beside a wet one, or the wet block that a dry one is nearest to.
    [[nodiscard]] int across(int block) const { return across_[block]; }
    [[nodiscard]] int home(int block) const { return is_wet(block) ? block : across_[block]; }
    // Returns the index of the block's pool, or 0 outside the band.
    [[nodiscard]] int label(int block) const { return labels_[block]; }
    [[nodiscard]] MovingPool& pool_of(int block) { return pools[static_cast<std::size_t>(labels_[block])]; }
    // Returns the sum of the block's four apertures.
    [[nodiscard]] float openness(int block) const;
    // A film is liquid about a block thick that lies on terrain. The flow cannot drain it, so motion must.
    [[nodiscard]] bool is_film(int block) const;
    [[nodiscard]] bool overhangs(int block) const {
        const BlockLiquid& own = map_.liquids[block];
        return below_ != 0 && own.density > 1.02F * map_.liquids[block + below_].density && !own.is_mixed &&
               map_.cells[block].passable == 0xffff && map_.cells[block + below_].still == 0xffff;
    }

    template <class Visit>
    void for_each(Visit visit) const {
        for_each_wet(visit);
        for (const int block : dry) visit(block);
    }
    template <class Visit>
    void for_each_wet(Visit&& visit) const {
        for (const auto [first, last] : wet_runs) {
            for (int block = first; block < last; ++block) visit(block);
        }
    }
    // Visits the blocks that are not buried.
    template <class Visit>
    void for_each_exposed(Visit visit) const {
        for (const int block : surface) visit(block);
        for (const int block : dry) visit(block);
    }

    std::vector<MovingPool> pools;  // The first stands for none.
    // These three are in order. A run lies in one pool, and a wet block is either buried or at the surface.
    std::vector<BlockRun> wet_runs;
    std::vector<BlockRun> buried_runs;
    std::vector<int> surface;
    BlockSet buried;
    int wet_blocks = 0;
    std::vector<int> dry;  // These are by ring.

private:
    // Holds what a flood has found of a pool's shape.
    struct Shape {
        void add(const Shape& more);

        int carried = 0;
        int calm = ticks_to_settle;
        bool is_mixed = false;
        bool has_surface = false;
        int buried = 0;
        int speckled = 0;
        int overhangs = 0;
        bool is_grounded = false;
        bool was_refused = false;
        int afloat = 0;  // These blocks touch no terrain.
        // These are the depths of the surface, in cells.
        float highest = 1e9F;
        float lowest = -1e9F;
    };

    // `flood` finds a pool's runs, and `measure` goes through them.
    void flood(int seed);
    Shape measure(MovingPool& pool);
    void read_marks(BlockRun run, Shape& shape) const;
    void measure(int block, Shape& shape);
    [[nodiscard]] bool is_froth(const MovingPool& pool, const Shape& shape) const;
    [[nodiscard]] float depth_of(int block) const {
        return dot(Vec::of(map_.layout.place(block) * block_side), down_);
    }

    const BlockMap& map_;
    ThreadPool* threads_ = nullptr;
    const Flow* flow_ = nullptr;
    const float* credit_ = nullptr;
    int below_ = 0;  // the step to the next block along gravity
    int froth_ = 0;  // The frothy pools of this tick have so many speckled blocks.
    Vec down_;
    Zeroed<Ring> rings_;
    Zeroed<int> across_;
    Zeroed<int> labels_;
    std::vector<BlockRun> runs_;
    std::vector<int> seeds_;
    std::vector<BlockRun> refused_;
};

}  // namespace scree
