#pragma once

#include "motion_context.hpp"
#include "threads/thread_pool.hpp"

namespace scree {

// Under sideways gravity a line of cells is a column, which no vector can load. So the motion pass works on a
// transposed copy, into which it fetches the world a square at a time, as the scan comes near.
class TransposedCopy {
public:
    explicit TransposedCopy(Size world);

    // Begins a tick. What was fetched before still serves, unless another pass or a command has written
    // there.
    MotionSurface begin(World& world);
    // The area is in the copy's own cells. Threads may fetch areas that are a square apart.
    void fetch(World& world, Rect area);
    // Puts back what has changed, and wakes the world there.
    void put_back(World& world, ThreadPool& pool, bool worth_sharing);

private:
    // A square is one tile wide in both the world and the copy.
    static constexpr int side = tile_width;

    [[nodiscard]] std::size_t square_at(Point cell) const {
        const int index = cell.y / side * squares_across_ + cell.x / side;
        return static_cast<std::size_t>(index);
    }
    [[nodiscard]] Rect cells_of(std::size_t square) const;

    Grid grid_;
    Marks marks_;
    Activity activity_;
    TileSet with_extras_;
    int squares_across_;
    std::vector<std::uint8_t> is_fetched_;
    std::optional<MaterialId> padding_;
};

}  // namespace scree
