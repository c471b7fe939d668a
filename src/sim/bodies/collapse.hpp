#pragma once

#include <vector>

#include "ground.hpp"
#include "stretches.hpp"
#include "work.hpp"

namespace scree {

// Turns terrain that nothing supports into bodies. It looks only where the terrain has changed.
class Collapse {
public:
    explicit Collapse(Size world)
        : size_(world),
          unchecked_(world),
          waiting_(world),
          crowded_out_(world),
          seen_(world),
          supported_(world),
          columns_(unchecked_.columns()) {}

    // Returns the work done. The pieces that would be too much for this tick wait, and the lowest go first.
    Work run(World& world, Ground& ground);
    // For a tick on which it is not run.
    void forget() { down_.reset(); }

private:
    // A piece that nothing supports. Its ledges are in `searched_`, from `begin` up to `end`.
    struct Loose {
        std::size_t begin;
        std::size_t end;
        Point first;  // its first cell, in reading order
        int depth;    // of that, along gravity
        std::size_t cells;
    };
    // What decides the support of a tile's terrain.
    enum Fact : std::uint8_t { Terrain, Unbreakable, Earth };
    using Facts = std::array<Ground::Mask, 3>;

    TileSet changed_tiles(const World& world, Ground& ground);
    void find_loose(World& world, Ground& ground);
    Work loosen(World& world);
    // Adds to `searched_` the ledges that are joined to that cell, until it finds support.
    bool finds_support(Point start, Point down);
    // The unbroken terrain of one row, about a cell of it.
    [[nodiscard]] RowStretch ledge_at(Point at) const;
    // Of the tile's row that the cell is in; none outside the world.
    [[nodiscard]] Lanes lanes(Fact fact, Point at) const;
    // Where terrain would be supported by itself, in the tile's row that starts at that cell.
    [[nodiscard]] Lanes anchors(Point first, Point down) const;

    Size size_;
    TileSet unchecked_;
    std::optional<Point> down_;
    std::vector<Facts> facts_;
    // Where pieces were found loose, to be looked at again: at the next check, and once there may be room.
    TileSet waiting_;
    TileSet crowded_out_;
    std::vector<Loose> loose_;
    std::vector<RowStretch> searched_;
    std::vector<RowStretch> pending_;
    CellSet seen_;
    CellSet supported_;
    int columns_;  // of tiles
};

}  // namespace scree
