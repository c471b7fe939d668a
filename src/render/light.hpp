#pragma once

#include <array>
#include <atomic>
#include <bitset>
#include <cstdint>
#include <vector>

#include "air/air.hpp"
#include "backdrop.hpp"
#include "grid/shared_tiles.hpp"
#include "line_vector.hpp"
#include "scree/material.hpp"
#include "shadows.hpp"

// Light is worked out for blocks of cells, and spread smoothly over the crisp cells themselves.
namespace scree {

constexpr Size in_whole_tiles(Size world) {
    const Rect last = Tile::of(Rect::of(world).last()).cells();
    return {last.right, last.bottom};
}

// An Unlit is a cell's colour before light. Its top byte says how light treats it.
using Unlit = std::uint32_t;
namespace unlit {
inline constexpr Unlit open = 1U << 24U;    // haze shows in front of it
inline constexpr Unlit shines = 1U << 25U;  // it takes neither light nor shadow
// Encodes how dark a cell is far from open space, from 0 to 255 in steps of 4.
constexpr Unlit darkening(unsigned amount) {
    return (amount & 0xfcU) << 24U;
}
}  // namespace unlit

using UnlitRow = std::array<Unlit, tile_width>;
// A tile's colours lie in one piece, which is far quicker to fetch than sixteen rows of a picture.
struct alignas(64) UnlitTile : std::array<UnlitRow, tile_height> {};

// TileRows has one bit for each row of a tile; bit 0 is the top.
using TileRows = std::uint16_t;
inline constexpr TileRows every_row = 0xffff;
// TileBlocks has one bit for each block of a tile, row by row.
using TileBlocks = std::uint64_t;
static_assert(tile_height == 16 && tile_blocks.area() == 64);

// Holds sums over the cells of each block of one tile. Past the world's edge, its last cells count again.
struct TileSources {
    using Sums = std::array<std::uint16_t, tile_blocks.area()>;
    std::array<Sums, 3> glow{};  // blue, green, red
    std::array<Sums, 4> haze{};  // blue, green and red, each times its opacity; then the opacity
    Sums filled{};               // cells that are not open
    Sums blocking{};             // cells that cast a shadow in a cave
};

class Light {
public:
    // With shadows, a glow goes only where it can see. Otherwise it is blurred through everything.
    Light(Size world, bool with_shadows);

    // Prefetches what `set_tile` will need.
    void expect(Tile tile) const;
    // Threads may set different tiles at once. `changed` has the rows whose unlit colours have changed.
    void set_tile(Tile tile, const TileSources& sources, TileRows changed);
    // Spreads what has been set, and replaces `changed` with the tiles that then look different.
    void spread(TileSet& changed, ThreadPool& pool);
    // Lights those rows of a tile that look different. `pixels` is its top left, in a picture of whole tiles.
    void apply(Tile tile, const UnlitTile& cells, const Lighting& lighting, Colour* pixels,
               std::ptrdiff_t pitch);

private:
    // The first four layers are blurred: blue, green and red glow, and how filled the space is. The other
    // four are the haze.
    static constexpr std::size_t spread_layers = 4;
    static constexpr std::size_t layers = 8;

    [[nodiscard]] std::ptrdiff_t first_block(Tile tile) const;
    void spread_over(const TileSet& stale, std::size_t first_layer, std::size_t end_layer, ThreadPool& pool);
    void cast_shadows(ThreadPool& pool);
    [[nodiscard]] std::size_t index_of(Tile tile) const;
    void mark_rows(Tile tile, TileRows rows);
    void mark_around(Tile tile, TileBlocks changed);
    template <class Value>
    void repeat_at_edges(Tile tile, Value* layer, Point extent) const;

    Size blocks_;
    std::ptrdiff_t stride_;
    // Each layer has a margin, which repeats the world's edge.
    std::array<LineVector<std::uint16_t>, spread_layers> sources_;
    std::array<LineVector<float>, spread_layers> spread_across_;
    std::array<LineVector<std::uint8_t>, layers> levels_;
    LineVector<std::uint16_t> blocking_;
    std::optional<Shadows> shadows_;
    TileSet glow_stale_;
    TileSet filled_stale_;
    TileSet look_changed_;
    // These two have an entry for each tile.
    std::vector<std::atomic<TileRows>> rows_changed_;
    std::vector<std::bitset<layers>> in_use_;  // the layers in which the tile has any source
};

}  // namespace scree
