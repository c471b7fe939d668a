#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "tiles.hpp"

namespace scree {

// Marks the cells that have moved, or tried to, in this tick. They neither move again nor give way. All marks
// are clear between ticks.
class Marks {
public:
    // A view gives unchecked access to cells up to a tile outside the world.
    struct View {
        Lanes* origin;
        std::ptrdiff_t column_stride;

        [[nodiscard]] Lanes& lanes(Point cell) const {
            return origin[Tile::of(cell).column * column_stride + cell.y];
        }
        [[nodiscard]] bool has(Point cell) const { return (lanes(cell) >> (cell.x & 63) & 1U) != 0; }
        void set(Point cell) const { lanes(cell) |= Lanes{1} << (cell.x & 63); }
        // Clears a mark, and returns whether it was there.
        [[nodiscard]] bool take(Point cell) const {
            const bool marked = has(cell);
            lanes(cell) &= ~(Lanes{1} << (cell.x & 63));
            return marked;
        }
        [[nodiscard]] bool any_in(Tile tile) const {
            const Lanes* const first = &lanes(tile.cells().first());
            return std::any_of(first, first + tile_height, [](Lanes row) { return row != 0; });
        }
        // Sets marks among the 64 cells that start at `first`, one for each bit of `cells`.
        void set(Point first, Lanes cells) const {
            const int shift = first.x & 63;
            lanes(first) |= cells << shift;
            lanes({first.x + tile_width, first.y}) |= cells >> 1U >> (63 - shift);
        }

        void prefetch(Tile tile) const {
            const Lanes* const first = &lanes(tile.cells().first());
            for (const int row : {0, tile_height / 2, tile_height - 1}) __builtin_prefetch(first + row);
        }

        void clear(Tile tile) const {
            const Rect cells = tile.cells();
            std::fill_n(&lanes({cells.left, cells.top}), tile_height, Lanes{0});
        }
    };

    // Marks are stored by columns of tiles, so that strips do not share cache lines.
    explicit Marks(Size world)
        : column_stride_(world.height + 3 * tile_height),
          words_(static_cast<std::size_t>(column_stride_ * (world.width / tile_width + 3))) {}

    [[nodiscard]] View view() { return {words_.data() + column_stride_ + tile_height, column_stride_}; }

private:
    std::ptrdiff_t column_stride_;
    std::vector<Lanes> words_;
};

}  // namespace scree
