#pragma once

#include <span>
#include <vector>

#include "world.hpp"

namespace scree {

// Sorts the world's particles by the tiles that they show in.
class Specks {
public:
    // A fast particle is drawn as a streak of several specks.
    struct Speck {
        Point at;
        std::uint32_t particle = 0;
        std::uint32_t behind = 0;  // cells from the streak's head
    };

    explicit Specks(Size world) : shown_(world) {}

    // Adds to `tiles` those in which a particle shows, or did at the last call.
    void update(const World& world, bool with_streaks, TileSet& tiles);
    // Returns the specks in the tile's row that starts at `first`.
    [[nodiscard]] std::span<const Speck> in_row(Point first) const;

private:
    [[nodiscard]] std::size_t word_of(Point at) const {
        return static_cast<std::size_t>(at.y * shown_.columns() + at.x / tile_width);
    }

    TileSet shown_;
    std::vector<Speck> unsorted_;
    std::vector<Speck> specks_;
    std::vector<std::uint32_t> starts_;  // by row of a tile: the index of its first speck
};

}  // namespace scree
