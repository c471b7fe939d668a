#pragma once

#include <vector>

#include "bodies/stretches.hpp"
#include "debris/ledge_flood.hpp"
#include "ground.hpp"
#include "work.hpp"

namespace scree {

// Turns unsupported terrain into bodies. It looks only where the terrain has changed.
class Collapse {
public:
    explicit Collapse(Size world)
        : size_(world),
          unchecked_(world),
          waiting_(world),
          crowded_out_(world),
          flood_(world),
          columns_(unchecked_.columns()) {}

    // Returns the work done. The lowest pieces go first, and those over this tick's budget wait.
    Work run(World& world, Ground& ground);
    // Call this on a tick that skips run(), so that the next run checks every tile.
    void forget() { down_.reset(); }

private:
    // A piece that nothing supports. Its ledges are in `flood_`, from `begin` up to `end`.
    struct Loose {
        std::size_t begin;
        std::size_t end;
        Point first;  // its first cell, in reading order
        int depth;    // of `first`, along gravity
        std::size_t cells;
    };
    // These facts about a tile's cells decide whether its terrain is supported.
    enum Fact : std::uint8_t { Terrain, Unbreakable, Earth };
    using Facts = std::array<Ground::Mask, 3>;

    TileSet changed_tiles(const World& world, Ground& ground);
    void find_loose(World& world, Ground& ground);
    Work loosen(World& world);
    bool finds_support(Point start, Point down);
    // Returns the fact's bits for the tile row that contains `at`, or 0 outside the world.
    [[nodiscard]] Lanes lanes(Fact fact, Point at) const;
    // Returns the cells where terrain would need no other support, in the tile row that starts at `first`.
    [[nodiscard]] Lanes anchors(Point first, Point down) const;

    Size size_;
    TileSet unchecked_;
    std::optional<Point> down_;
    std::vector<Facts> facts_;
    // These tiles hold loose pieces to look at again: `waiting_` at the next check, and `crowded_out_` once
    // there may be room for more bodies.
    TileSet waiting_;
    TileSet crowded_out_;
    std::vector<Loose> loose_;
    LedgeFlood flood_;
    int columns_;  // of tiles
};

}  // namespace scree
