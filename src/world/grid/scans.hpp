#pragma once

#include <array>
#include <optional>

#include "marks.hpp"
#include "world.hpp"

// Circuits and bodies use these vector scans on a whole tile at once.
namespace scree {

// Holds a subset of a tile's cells, as a mask for each row.
struct TileCells {
    template <class Visit>
    void for_each(Visit visit) const {
        for (Point row = corner; const Lanes lanes : rows) {
            for (Lanes rest = lanes; rest != 0; rest &= rest - 1)
                visit(Point{row.x + std::countr_zero(rest), row.y});
            ++row.y;
        }
    }

    [[nodiscard]] bool empty() const { return rows == decltype(rows){}; }
    [[nodiscard]] TileCells without(Marks::View marks) const {
        TileCells rest = *this;
        for (Point row = corner; Lanes & lanes : rest.rows) {
            lanes &= ~marks.lanes(row);
            ++row.y;
        }
        return rest;
    }

    Point corner;
    std::array<Lanes, tile_height> rows{};
};

TileCells cells_among(const World& world, Tile tile, const IdSet& materials);
// Works like `cells_among`, with one more row above and below, and counts the padding as cells.
// It can look at the cells that lie `shift` away from the tile's, by up to `reach`.
using RowsAround = std::array<Lanes, tile_height + 2>;
RowsAround rows_around(const World& world, Tile tile, const IdSet& materials, Point shift = {});
// Finds the cells that have any of those bits in a plane of bytes.
TileCells cells_with_bits(const World& world, Tile tile, Plane plane, std::uint8_t bits);

// Ages by a tick the charge of plain wires whose last pulse came at least `resting` moments ago.
// Returns the other charged cells, or nothing if the tile had no charge at all.
std::optional<TileCells> age_resting_wires(World& world, Tile tile, int resting);

}  // namespace scree
