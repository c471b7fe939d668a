#pragma once

#include <unordered_set>
#include <vector>

#include "ground.hpp"
#include "work.hpp"

namespace scree {

// Picks out the edges of the terrain that a body could touch, and prices them.
class NearbyTerrain {
public:
    void begin_tick() { traced_.clear(); }

    // Finds the edges within `margin` cells of the body, and returns the work of finding and solving them. It
    // stops short once that is more than `most`.
    Work find(const World& world, Ground& ground, const Body& body, int margin, Work most,
              std::vector<const Ground::Edge*>& edges);

private:
    void count_cells(const Body& body);
    [[nodiscard]] bool has_cell_in(Rect area) const;

    // These outlines have been paid for in this tick, whether or not they had to be traced afresh.
    std::unordered_set<const std::vector<Ground::Edge>*> traced_;
    // A summed-area table of the cells of a large body, over its bounds.
    Rect counted_;
    std::vector<int> sums_;
};

}  // namespace scree
