#pragma once

#include <array>
#include <vector>

#include "world.hpp"

namespace scree {

// The terrain: the solids that are in no body. It is read from the cells as it is asked for, and kept until
// they change.
class Ground {
public:
    using Mask = std::array<Lanes, tile_height>;

    // Solid lies to the right of the way from `from` to `to`. The others are the corners before and after.
    struct Edge {
        Vec before;
        Vec from;
        Vec to;
        Vec after;
    };

    explicit Ground(Size world);

    // Before each use: forgets the tiles that may have changed.
    void catch_up(const World& world);
    // For a tick on which it is not used.
    void forget() { edges_.reset(); }

    // A solid edge of the world counts as terrain. The tile may be one outside it.
    const Mask& mask(const World& world, Tile tile);
    // Smoothed, so that a staircase of cells is a slope.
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
