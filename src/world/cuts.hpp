#pragma once

#include <array>

#include "grid/cell_set.hpp"
#include "grid/tiles.hpp"

namespace scree {

// Holds the cells that have just been taken away, until it is known what they held up. Threads may add cells
// of different rows at once.
class Cuts {
public:
    enum Kind : std::uint8_t {
        Terrain,
        Bed,  // powder that may have borne terrain
    };

    explicit Cuts(Size world)
        : cells_{CellSet(world), CellSet(world)}, tiles_(world), beside_terrain_(world) {}

    void add(Point at, Kind kind, bool is_beside_terrain = true) {
        cells_[kind].insert(at);
        tiles_.insert(Tile::of(at));
        if (is_beside_terrain) beside_terrain_.insert(Tile::of(at));
    }

    [[nodiscard]] const CellSet& cells(Kind kind) const { return cells_[kind]; }
    // Returns the tiles in which a cut may have left terrain without support.
    [[nodiscard]] const TileSet& tiles() const { return beside_terrain_; }

    void clear(Size world) {
        tiles_.for_each([&](Tile tile) {
            const Rect area = tile.cells_in(world);
            for (Point first = area.first(); first.y < area.bottom; ++first.y)
                cells_[Terrain].lanes(first) = cells_[Bed].lanes(first) = 0;
        });
        tiles_.clear();
        beside_terrain_.clear();
    }

private:
    std::array<CellSet, 2> cells_;
    TileSet tiles_;
    TileSet beside_terrain_;
};

}  // namespace scree
