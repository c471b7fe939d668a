#pragma once

#include <vector>

#include "world.hpp"

namespace scree {

// Keeps, for each block, how deep its liquid lies below the surface along gravity.
class Depths {
public:
    // Depths are in sixteenths of a cell. Beyond `deepest` they are not told apart, so a wave changes only
    // the blocks down to there.
    Depths(Size world, int deepest);

    // On entry `tiles` has the tiles whose cells have changed. This adds those whose depths have.
    void update(const World& world, TileSet& tiles);

    // Fills in the depths of a row of a tile's cells, interpolated between the blocks.
    void along_row(Point first, std::array<std::uint16_t, tile_width>& depths) const;

private:
    struct Block {
        std::uint16_t depth = 0;  // at its lower face
        std::uint8_t liquid = 0;  // cells
        std::uint8_t open = 0;
    };
    // Holds the places of a line that are to be worked out again.
    struct Stale {
        int first = std::numeric_limits<int>::max();
        int last = -1;

        void add(int from, int to) { *this = {std::min(first, from), std::max(last, to)}; }
    };

    void count(const World& world, Tile tile);
    void update_in_a_field(const World& world, TileSet& tiles, const TileSet& changed);
    [[nodiscard]] int depth_of(const Block* block, std::ptrdiff_t across, std::ptrdiff_t down) const;

    BlockLayout layout_;
    int deepest_;
    std::vector<Block> blocks_;  // It is empty until the world has a liquid.
};

}  // namespace scree
