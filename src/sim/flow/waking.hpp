#pragma once

#include "flow_context.hpp"

namespace scree {

// Decides which pools move in a tick. Every sign that it goes by is in the world's state, and lasts only
// while its tile is awake, so it need look only at the tiles that have changed.
class Waking {
public:
    explicit Waking(Size world) : roused_(BlockLayout(world)), urged_(BlockLayout(world)) {}

    // Makes the tick's band.
    void run(const FlowContext& context, const TileSet& changed);

private:
    void read_marks(const FlowContext& context, const TileSet& changed);
    void free_the_trapped(const FlowContext& context, int first);
    void read_marks(const FlowContext& context, const TileSet& near, int block);
    void look_at(const FlowContext& context, Tile tile, std::vector<int>& crowds);
    void gather_grains(const FlowContext& context, int block);
    void look_around(const FlowContext& context, Body& body);

    std::vector<BlockRun> awake_;
    std::vector<int> asked_;  // The leveller has urged these blocks.
    std::vector<int> refused_;
    BlockSet roused_;  // Their pools wake if they have any depth.
    BlockSet urged_;   // Theirs wake if they are uneven too.
};

// Returns about how fast the body's fastest cell moves, in cells a tick.
inline float top_speed_of(const Body& body) {
    return body.velocity_at(Vec::of(body.bounds.middle())).length() +
           std::abs(body.spin) * static_cast<float>(std::max(body.bounds.width(), body.bounds.height())) / 2;
}

// Returns what a Trapped block remembers.
inline std::int16_t outline_at_rest(const FlowContext& context, int block) {
    const BlockCounts counts = context.map.counts[block];
    const int thirds_full = 3 * counts.liquid() / (counts.room() + 1);
    return static_cast<std::int16_t>(3 * context.map.outline_of(block) + thirds_full);
}

}  // namespace scree
