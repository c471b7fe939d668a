#pragma once

#include <array>
#include <optional>

#include "world.hpp"

// What circuits and bodies do to a whole tile at once.
namespace scree {

// Some of a tile's cells, row by row.
struct TileCells {
    template <class Visit>
    void for_each(Visit visit) const {
        for (Point row = corner; const Lanes lanes : rows) {
            for (Lanes rest = lanes; rest != 0; rest &= rest - 1)
                visit(Point{row.x + std::countr_zero(rest), row.y});
            ++row.y;
        }
    }

    Point corner;
    std::array<Lanes, tile_height> rows{};
};

TileCells cells_among(const World& world, Tile tile, const IdSet& materials);

// Ages by a tick the charge of plain wires whose last pulse came at least `resting` moments ago.
// Returns the other charged cells, or nothing if the tile had no charge at all.
std::optional<TileCells> age_resting_wires(World& world, Tile tile, int resting);

}  // namespace scree
