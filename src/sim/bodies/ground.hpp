#pragma once

#include <array>
#include <vector>

#include "world.hpp"

namespace scree {

// Caches the terrain: the solids that are in no body. Each tile is read on demand, and kept until its cells
// change.
class Ground {
public:
    using Mask = std::array<Lanes, tile_height>;

    // Solid lies to the right, going from `from` to `to`. `before` and `after` are Box2D's ghost vertices.
    struct Edge {
        Vec before;
        Vec from;
        Vec to;
        Vec after;
    };

    explicit Ground(Size world);

    // Forgets the tiles that may have changed. Call it before each use.
    void catch_up(const World& world);
    // Call this on a tick that skips catch_up(), so that the whole cache is rebuilt.
    void forget() { edges_.reset(); }

    // Returns the tile's terrain cells. A solid edge of the world counts, and the tile may lie just outside
    // it.
    const Mask& mask(const World& world, Tile tile);
    // Returns the tile's edges, smoothed so that a staircase of cells is a slope.
    const std::vector<Edge>& outline(const World& world, Tile tile);

private:
    struct Known {
        Mask mask{};
        bool mask_is_fresh = false;
        bool outline_is_fresh = false;
        std::vector<Edge> outline;
    };

    Known& known(Tile tile);

    Size tiles_;
    std::vector<Known> known_;  // with two tiles of border
    std::optional<Edges> edges_;
};

}  // namespace scree
