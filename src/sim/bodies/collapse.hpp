#pragma once

#include <vector>

#include "ground.hpp"

namespace scree {

// Turns terrain that nothing supports into bodies. It looks only where the terrain has changed.
class Collapse {
public:
    explicit Collapse(Size world) : unchecked_(world), in_hand_(world), supported_(world) {}

    void run(World& world, Ground& ground);
    // For a tick on which it is not run.
    void forget() { down_.reset(); }

private:
    // The cells of one row from `left` up to, but not including, `right`.
    struct Ledge {
        int y;
        int left;
        int right;
    };
    // What decides the support of a tile's terrain: that, what is unbreakable, and what is earth.
    using Facts = std::array<Ground::Mask, 3>;

    TileSet changed_tiles(const World& world, Ground& ground);
    // Gathers in `piece_` the terrain that is joined to that cell, until it finds support.
    bool finds_support(const World& world, Ground& ground, Point start);

    TileSet unchecked_;
    std::optional<Point> down_;
    std::vector<Facts> facts_;
    std::optional<TileSet> waiting_;  // where pieces were found loose, to be looked at again
    std::vector<Ledge> piece_;
    std::vector<Ledge> pending_;
    CellSet in_hand_;
    CellSet supported_;
};

}  // namespace scree
