#pragma once

#include "tiles.hpp"
#include "zeroed.hpp"

namespace scree {

// Holds a bit for each cell of a world. It takes no memory until it is written.
class CellSet {
public:
    explicit CellSet(Size world)
        : stride_((world.width - 1) / tile_width + 1), words_(stride_ * world.height) {}

    [[nodiscard]] bool contains(Point cell) const { return (lanes(cell) & bit(cell)) != 0; }
    void insert(Point cell) { lanes(cell) |= bit(cell); }
    void erase(Point cell) { lanes(cell) &= ~bit(cell); }

    // Returns the bits of the tile row that the cell is in.
    [[nodiscard]] Lanes lanes(Point cell) const { return words_[cell.y * stride_ + Tile::of(cell).column]; }
    [[nodiscard]] Lanes& lanes(Point cell) { return words_[cell.y * stride_ + Tile::of(cell).column]; }

private:
    static Lanes bit(Point cell) { return Lanes{1} << (cell.x & (tile_width - 1)); }

    std::ptrdiff_t stride_;
    Zeroed<Lanes> words_;
};

}  // namespace scree
