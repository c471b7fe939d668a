#pragma once

#include "grid/scans.hpp"
#include "world.hpp"

namespace scree {

// Reads a tile's terrain into bits when it is first asked for, and keeps them until `forget`.
class TerrainMasks {
public:
    // Each of these has a bit for each cell of a tile's row.
    struct Row {
        Lanes terrain;
        Lanes unbreakable;
        Lanes loosened;
    };

    explicit TerrainMasks(Size world)
        : known_(world), rows_(known_.columns() * known_.rows() * tile_height) {}

    // The cell must be within the world.
    const Row& row_at(const World& world, Point cell) {
        const Tile tile = Tile::of(cell);
        Row* const rows = &rows_[(tile.row * known_.columns() + tile.column) * tile_height];
        if (!known_.contains(tile)) read(world, tile, rows);
        return rows[cell.y % tile_height];
    }
    void forget() { known_.clear(); }

private:
    void read(const World& world, Tile tile, Row* rows) {
        known_.insert(tile);
        const TileCells rigid = cells_among(world, tile, world.materials().rigid());
        const TileCells unbreakable = cells_among(world, tile, world.materials().unbreakable());
        const TileCells loosened = cells_with_bits(world, tile, ShadePlane, shade_bits::loosened);
        for (std::size_t line = 0; line < tile_height; ++line) {
            const Point first = rigid.corner + Point{0, static_cast<int>(line)};
            const Lanes terrain =
                rigid.rows[line] == 0 ? 0 : rigid.rows[line] & ~world.body_cells.lanes(first);
            rows[line] = {terrain, terrain & unbreakable.rows[line],
                          terrain & loosened.rows[line] & ~unbreakable.rows[line]};
        }
    }

    TileSet known_;
    Zeroed<Row> rows_;
};

// Sets or clears a cell's mark of having been loosened.
inline void set_loosened(World& world, Point at, bool loosened) {
    std::uint8_t& shade = *world.grid.cells().in(ShadePlane, world.grid.cells().at(at));
    shade =
        static_cast<std::uint8_t>(loosened ? shade | shade_bits::loosened : shade & ~shade_bits::loosened);
}

}  // namespace scree
