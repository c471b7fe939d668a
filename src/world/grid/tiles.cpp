#include "tiles.hpp"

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
    for_each([&](Tile tile) { more.insert(tile.cells().grown(cells)); });
    return more;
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
    for_each([&](Tile tile) { cells += tile.cells().clipped(Rect::of(world_)).size().area(); });
    return static_cast<double>(cells) / static_cast<double>(world_.area());
}

}  // namespace scree
