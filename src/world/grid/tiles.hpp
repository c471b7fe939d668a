#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <cstdint>
#include <vector>

#include "limits.hpp"
#include "rect.hpp"

namespace scree {

// A tile's row is one cache line of a plane, and one 64-bit mask.
inline constexpr int tile_width = 64;
inline constexpr int tile_height = 16;

// Lanes have one bit for each cell of a tile's row; bit 0 is the leftmost.
using Lanes = std::uint64_t;

// Removes the first of the lanes that a sweep meets, and returns it.
constexpr int take_next(Lanes& lanes, bool rightward) {
    const int lane = rightward ? std::countr_zero(lanes) : tile_width - 1 - std::countl_zero(lanes);
    lanes ^= Lanes{1} << lane;
    return lane;
}

struct Tile {
    int column = 0;
    int row = 0;

    // Rounds down, so that cells outside the world fall in tiles outside it.
    static constexpr Tile of(Point cell) {
        return {cell.x >> std::countr_zero(unsigned{tile_width}),
                cell.y >> std::countr_zero(unsigned{tile_height})};
    }
    [[nodiscard]] constexpr Rect cells() const {
        return {column * tile_width, row * tile_height, (column + 1) * tile_width, (row + 1) * tile_height};
    }
    [[nodiscard]] constexpr Rect cells_in(Size world) const { return cells().clipped(Rect::of(world)); }
};

template <class Test>
bool any_tile_in(Rect cells, Test test) {
    const Tile first = Tile::of(cells.first());
    const Tile last = Tile::of(cells.last());
    for (Tile tile = first; tile.row <= last.row; ++tile.row) {
        for (tile.column = first.column; tile.column <= last.column; ++tile.column) {
            if (test(tile)) return true;
        }
    }
    return false;
}

// Holds a bit for each tile of a world. Threads may insert and look up single tiles or cells at once.
class TileSet {
public:
    explicit TileSet(Size world);

    [[nodiscard]] int columns() const { return static_cast<int>(columns_.size()); }
    [[nodiscard]] int rows() const { return rows_; }

    [[nodiscard]] bool contains(Tile tile) const { return (word(tile).load(relaxed) & bit(tile)) != 0; }

    void insert(Tile tile) {
        if (!contains(tile)) word(tile).fetch_or(bit(tile), relaxed);
    }

    // Inserts every tile that the cells touch. Cells outside the world count as the nearest inside.
    void insert(Rect cells) {
        const Tile first = clamped(Tile::of({cells.left, cells.top}));
        const Tile last = clamped(Tile::of({cells.right - 1, cells.bottom - 1}));
        if (first.row / 64 != last.row / 64) return insert_each(first, last);
        const std::uint64_t rows = (bit(last) << 1U) - bit(first);
        for (int column = first.column; column <= last.column; ++column) {
            const Word bits = word({column, first.row});
            if ((bits.load(relaxed) & rows) != rows) bits.fetch_or(rows, relaxed);
        }
    }

    // Threads may do this at once, too.
    void erase(Tile tile) {
        if (contains(tile)) word(tile).fetch_and(~bit(tile), relaxed);
    }
    // The cells must be within the world.
    void erase(Rect cells) {
        any_tile_in(cells, [&](Tile tile) {
            erase(tile);
            return false;
        });
    }

    // Says whether the cells touch any tile of the set. Cells outside the world count as the nearest inside.
    [[nodiscard]] bool meets(Rect cells) const {
        const Tile first = clamped(Tile::of(cells.first()));
        const Tile last = clamped(Tile::of(cells.last()));
        for (Tile tile = first; tile.column <= last.column; ++tile.column) {
            for (tile.row = first.row; tile.row <= last.row; ++tile.row) {
                if (contains(tile)) return true;
            }
        }
        return false;
    }
    [[nodiscard]] bool holds_cell(Point cell) const { return contains(clamped(Tile::of(cell))); }

    // Returns a bit for each of the 64 tiles from `first` down. Its row must be a multiple of 64.
    [[nodiscard]] std::uint64_t rows_from(Tile first) const { return word(first).load(relaxed); }

    void insert(const TileSet& others);
    void erase(const TileSet& others);
    // Returns the set with the tiles that come within so many cells of it.
    [[nodiscard]] TileSet grown(Point cells) const;
    void fill();
    void clear();

    [[nodiscard]] int count() const;
    [[nodiscard]] bool empty() const { return std::ranges::all_of(columns_, &Column::empty); }
    // Returns the share of the world's cells that the set covers, from 0 to 1.
    [[nodiscard]] double share() const;

    template <class Visit>
    void for_each_in(int column, Visit visit) const {
        for (int base = 0; base < rows_; base += 64) {
            for (auto bits = rows_from({column, base}); bits != 0; bits &= bits - 1) {
                visit(Tile{column, base + std::countr_zero(bits)});
            }
        }
    }
    template <class Visit>
    void for_each(Visit visit) const {
        for (int column = 0; column < columns(); ++column) for_each_in(column, visit);
    }
    // Visits the tiles in the order in which their cells lie in memory. Finding them is slower than in
    // `for_each`.
    template <class Visit>
    void for_each_by_rows(Visit visit) const {
        for (int base = 0; base < rows_; base += 64) {
            std::uint64_t rows = 0;
            for (int column = 0; column < columns(); ++column) rows |= rows_from({column, base});
            for (; rows != 0; rows &= rows - 1) {
                for (Tile tile{0, base + std::countr_zero(rows)}; tile.column < columns(); ++tile.column) {
                    if (contains(tile)) visit(tile);
                }
            }
        }
    }

    [[nodiscard]] std::vector<Tile> by_rows() const;

private:
    static constexpr auto relaxed = std::memory_order_relaxed;
    // Only single words are atomic, which leaves whole sets free to be worked on with vectors.
    using Word = std::atomic_ref<std::uint64_t>;

    // Each column has its own cache line, so that threads in different strips do not share one.
    struct alignas(64) Column {
        [[nodiscard]] bool empty() const {
            std::uint64_t any = 0;
            for (const std::uint64_t bits : words) any |= bits;
            return any == 0;
        }

        mutable std::array<std::uint64_t, limits::world_side / tile_height / 64> words{};
    };

    void insert_each(Tile first, Tile last);

    static constexpr std::size_t index(int value) { return static_cast<std::size_t>(value); }
    static constexpr std::uint64_t bit(Tile tile) { return std::uint64_t{1} << (index(tile.row) % 64); }
    [[nodiscard]] Word word(Tile tile) const {
        return Word(columns_[index(tile.column)].words[index(tile.row) / 64]);
    }
    [[nodiscard]] Tile clamped(Tile tile) const {
        return {std::clamp(tile.column, 0, last_column_), std::clamp(tile.row, 0, rows_ - 1)};
    }

    Size world_;
    int last_column_;
    int rows_;
    std::vector<Column> columns_;
};

}  // namespace scree
