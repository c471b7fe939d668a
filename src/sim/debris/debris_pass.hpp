#pragma once

#include "severing.hpp"
#include "tick.hpp"

namespace scree {

// Lets fall the terrain that has been cut off, or has set with no support. Such cells are marked as loosened.
// A piece of them that touches other terrain loses the marks, and one that powder or its own melt bears
// keeps them and waits. docs/bodies.md gives the rules.
class DebrisPass {
public:
    explicit DebrisPass(Size world) : severing_(world), masks_(world), flood_(world), unchecked_(world) {}

    void run(const Tick& tick);

private:
    struct Piece {
        std::vector<Point> cells;  // in reading order
        bool is_joined = false;    // It touches other terrain, or the world's edge.
    };

    // Returns the pieces that have a cell in those tiles, and something to do.
    std::vector<Piece> find_pieces(const World& world, const TileSet& tiles);

    Severing severing_;
    TerrainMasks masks_;
    LedgeFlood flood_;
    TileSet unchecked_;
};

}  // namespace scree
