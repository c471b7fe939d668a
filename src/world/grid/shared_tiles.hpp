#pragma once

#include <functional>

#include "threads/thread_pool.hpp"
#include "tiles.hpp"

namespace scree {

// Visits the tiles on the pool's threads, a row at a time and from the left, as they lie in memory.
template <class Visit>
void for_each_shared(const TileSet& tiles, ThreadPool& pool, Visit visit) {
    constexpr int worth_sharing = 32;
    const int count = tiles.count();
    const auto visit_row = [&](int row) {
        for (Tile tile{0, row}; tile.column < tiles.columns(); ++tile.column) {
            if (tiles.contains(tile)) visit(tile);
        }
    };
    if (count > 0) pool.run(tiles.rows(), std::ref(visit_row), count >= worth_sharing);
}

}  // namespace scree
