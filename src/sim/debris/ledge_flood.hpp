#pragma once

#include <span>
#include <vector>

#include "bodies/stretches.hpp"
#include "grid/cell_set.hpp"

namespace scree {

// Powder this deep is a foundation.
inline constexpr int bed_depth = 4;

// Calls visit(first, lanes) for each tile that the cells are in, with the first cell of the tile's row.
template <class Visit>
void for_each_word(RowStretch cells, Visit visit) {
    for (Point first{cells.left & -tile_width, cells.y}; first.x < cells.right; first.x += tile_width) {
        visit(first, ~Lanes{0} << std::max(cells.left - first.x, 0) &
                         ~Lanes{0} >> std::max(first.x + tile_width - cells.right, 0));
    }
}

// There must be a ledge.
Rect bounds_of(std::span<const RowStretch> ledges);
// Sorts the ledges, and returns their cells in reading order.
std::vector<Point> cells_of(std::span<RowStretch> ledges);
// Returns the cells on the world's edge, in the tile row that starts at `first`.
Lanes edge_lanes(Size world, Point first);

// Finds pieces of terrain by a scanline flood fill. A ledge is an unbroken run of a piece's cells within a
// row, and cells that touch at a corner are joined.
class LedgeFlood {
public:
    explicit LedgeFlood(Size world) : size_(world), seen_(world), anchored_(world) {}

    // Adds the ledges that are joined to `start`, and returns true as soon as they are known to be anchored.
    // `cells(first)` gives the cells that may be joined, in the tile row that starts at `first`, and
    // `is_anchor(first, lanes)` says whether any of those cells needs no other support.
    template <class Joinable, class IsAnchor>
    bool run(Point start, Joinable cells, IsAnchor is_anchor) {
        const auto lanes = [&](Point at) {
            return size_.contains(at) ? cells(Point{at.x & -tile_width, at.y}) : Lanes{0};
        };
        const std::size_t begin = ledges_.size();
        bool is_anchored = false;
        const auto take_ledge = [&](Point at) {
            RowStretch ledge{at.y, at.x, at.x};
            for (int more = 1; more > 0 && (ledge.right == at.x || ledge.right % tile_width == 0);
                 ledge.right += more)
                more = std::countr_one(lanes({ledge.right, at.y}) >> (ledge.right % tile_width));
            for (int more = 1; more > 0 && (ledge.left == at.x || ledge.left % tile_width == 0);
                 ledge.left -= more)
                more = std::countl_one(lanes({ledge.left - 1, at.y}) << (-ledge.left & (tile_width - 1)));
            ledges_.push_back(ledge);
            pending_.push_back(ledge);
            for_each_word(ledge, [&](Point first, Lanes own) {
                seen_.lanes(first) |= own;
                is_anchored = is_anchored || is_anchor(first, own);
            });
        };
        pending_.clear();
        take_ledge(start);
        while (!pending_.empty() && !is_anchored) {
            const RowStretch ledge = pending_.back();
            pending_.pop_back();
            // The row below comes last, and so is followed first.
            for (const int y : {ledge.y - 1, ledge.y + 1}) {
                for_each_word({y, ledge.left - 1, ledge.right + 1}, [&](Point first, Lanes beside) {
                    const Lanes joined = lanes(first) & beside;
                    if (joined == 0) return;
                    is_anchored = is_anchored || (joined & anchored_.lanes(first)) != 0;
                    for (Lanes rest = 0; !is_anchored && (rest = joined & ~seen_.lanes(first)) != 0;)
                        take_ledge({first.x + std::countr_zero(rest), y});
                });
            }
        }
        if (is_anchored) anchor(ledges().subspan(begin));
        return is_anchored;
    }

    // Returns every ledge that has been found since `forget`.
    [[nodiscard]] std::span<RowStretch> ledges() { return ledges_; }
    [[nodiscard]] Lanes seen(Point first) const { return seen_.lanes(first); }
    [[nodiscard]] bool has_seen(Point cell) const { return seen_.contains(cell); }
    void forget();

private:
    void anchor(std::span<const RowStretch> ledges);

    Size size_;
    CellSet seen_;
    CellSet anchored_;
    std::vector<RowStretch> ledges_;
    std::vector<RowStretch> pending_;
};

}  // namespace scree
