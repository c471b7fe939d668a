#include "tiles.hpp"

#include <utility>

namespace scree {

TileSet::TileSet(Size world)
    : world_(world),
      last_column_((world.width - 1) / tile_width),
      rows_((world.height - 1) / tile_height + 1),
      columns_(index(last_column_) + 1) {}

void TileSet::insert(const TileSet& others) {
    auto next = others.columns_.begin();
    for (Column& column : columns_) {
        const auto theirs = next++->words;
        for (std::size_t i = 0; i < theirs.size(); ++i) column.words[i] |= theirs[i];
    }
}

void TileSet::erase(const TileSet& others) {
    auto next = others.columns_.begin();
    for (Column& column : columns_) {
        const auto theirs = next++->words;
        for (std::size_t i = 0; i < theirs.size(); ++i) column.words[i] &= ~theirs[i];
    }
}

TileSet TileSet::grown(Point cells) const {
    TileSet more(world_);
    const int across = (cells.x + tile_width - 1) / tile_width;
    const int last_word = (rows_ - 1) / 64;
    for (int column = 0; column < columns(); ++column) {
        Column tall = columns_[index(column)];
        if (tall.empty()) continue;
        for (int reached = 0; reached < cells.y; reached += tile_height) {
            std::uint64_t above = 0;
            for (int at = 0; at <= last_word; ++at) {
                std::uint64_t& bits = tall.words[index(at)];
                const std::uint64_t below = at < last_word ? tall.words[index(at + 1)] : 0;
                const std::uint64_t from_above = std::exchange(above, bits) >> 63U;
                bits |= bits << 1U | bits >> 1U | from_above | below << 63U;
            }
        }
        tall.words[index(last_word)] &= (bit({0, rows_ - 1}) << 1U) - 1;
        for (int to = std::max(column - across, 0); to <= std::min(column + across, last_column_); ++to) {
            for (std::size_t at = 0; at < tall.words.size(); ++at)
                more.columns_[index(to)].words[at] |= tall.words[at];
        }
    }
    return more;
}

std::vector<Tile> TileSet::by_rows() const {
    std::vector<Tile> tiles;
    for_each_by_rows([&](Tile tile) { tiles.push_back(tile); });
    return tiles;
}

void TileSet::insert_each(Tile first, Tile last) {
    for (int column = first.column; column <= last.column; ++column) {
        for (int row = first.row; row <= last.row; ++row) insert(Tile{column, row});
    }
}

void TileSet::fill() {
    insert(Rect::of(world_));
}

void TileSet::clear() {
    for (Column& column : columns_) column.words = {};
}

int TileSet::count() const {
    int total = 0;
    for (const Column& column : columns_) {
        if (column.empty()) continue;
        for (const std::uint64_t bits : column.words) total += bits == 0 ? 0 : std::popcount(bits);
    }
    return total;
}

double TileSet::share() const {
    std::int64_t cells = 0;
    for_each([&](Tile tile) { cells += tile.cells_in(world_).size().area(); });
    return static_cast<double>(cells) / static_cast<double>(world_.area());
}

}  // namespace scree
