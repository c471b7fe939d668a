#pragma once

#include <cstring>

#include "grid/tiles.hpp"
#include "zeroed.hpp"

namespace scree {

// Holds a bit for each cell of a world, and for a margin of a tile around it.
class CellBits {
public:
    explicit CellBits(Size world)
        : stride_(((world.width - 1) / tile_width + 3) * tile_width / 8),
          bytes_(stride_ * (world.height + 3 * tile_height)) {}

    [[nodiscard]] bool has(Point cell) const { return (bytes_[index(cell)] >> (cell.x & 7) & 1) != 0; }
    // Returns the bits of at least 25 cells, from `first` rightward.
    [[nodiscard]] std::uint32_t row_from(Point first) const {
        std::uint32_t bits = 0;
        std::memcpy(&bits, &bytes_[index(first)], sizeof(bits));
        return bits >> (first.x & 7);
    }
    [[nodiscard]] bool has_any_beside(Point cell) const {
        const Point left{cell.x - 1, cell.y};
        return ((row_from(left) & 5U) |
                ((row_from(left - Point{0, 1}) | row_from(left + Point{0, 1})) & 2U)) != 0;
    }
    // The area may be up to 25 cells wide.
    [[nodiscard]] bool has_all(Rect area) const {
        std::uint32_t missing = 0;
        for (Point first = area.first(); first.y < area.bottom; ++first.y) missing |= ~row_from(first);
        return (missing & ((1U << area.width()) - 1)) == 0;
    }
    void flip(Point cell) { bytes_[index(cell)] ^= static_cast<std::uint8_t>(1U << (cell.x & 7)); }
    // `first` is the start of a tile's row.
    void put(Point first, Lanes lanes) { std::memcpy(&bytes_[index(first)], &lanes, sizeof(lanes)); }

private:
    [[nodiscard]] std::ptrdiff_t index(Point cell) const {
        return (cell.y + tile_height) * stride_ + ((cell.x + tile_width) >> 3);
    }

    std::ptrdiff_t stride_;
    Zeroed<std::uint8_t> bytes_;
};

}  // namespace scree
