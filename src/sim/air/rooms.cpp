// Works out from the solids which blocks are joined.
#include <optional>

#include "air/air_access.hpp"
#include "air_pass.hpp"
#include "cell_kernels.hpp"
#include "threads/slices.hpp"

namespace scree {
namespace {

constexpr unsigned left_column = 0x1111;
constexpr unsigned top_row = 0x000f;

// Updates the tile's rooms, and returns the bounds of the blocks that changed, if any.
std::optional<Rect> survey_tile(World& world, Tile tile) {
    auto rows = air_cells::unsealed_cells(world, tile);
    const Rect cells = tile.cells();
    if (world.present.meets(world.materials().wiring().valves)) {
        for (Point at = cells.first(); at.y < cells.bottom; ++at.y) {
            Lanes& open = rows[static_cast<std::size_t>(at.y - cells.top)];
            for (Lanes sealed = ~open; sealed != 0; sealed &= sealed - 1) {
                if (lets_air_through(world, at + Point{std::countr_zero(sealed), 0}))
                    open |= sealed & -sealed;
            }
        }
    }
    std::optional<Rect> changed;
    for (std::size_t y = 0; y < tile_height; y += block_side) {
        const Point first = block_of({cells.left, cells.top + static_cast<int>(y)});
        Room* const rooms = &world.air.rooms[world.air.index(first)];
        // Rows are packed in pairs, with a byte for each block. The even blocks go first, then the odd ones.
        constexpr Lanes nibbles = 0x0f0f0f0f0f0f0f0f;
        for (const unsigned odd : {0U, 1U}) {
            const auto pair_from = [&](std::size_t row) {
                return (rows[row] >> (4 * odd) & nibbles) | (rows[row + 1] >> (4 * odd) & nibbles) << 4U;
            };
            Lanes upper = pair_from(y);
            Lanes lower = pair_from(y + 2);
            for (auto x = static_cast<int>(odd); x < tile_blocks.width; x += 2, upper >>= 8U, lower >>= 8U) {
                const auto open = static_cast<std::uint16_t>((upper & 255U) | lower << 8U);
                if (open == rooms[x].open) continue;
                rooms[x] = Room::of(open);
                const Rect block = Rect::of(first + Point{x, 0});
                changed = changed.value_or(block).joined(block);
            }
        }
    }
    return changed;
}

void join_blocks(World& world, Rect blocks) {
    Air& air = world.air;
    const Point last = Rect::of(world.size()).last();
    blocks = blocks.clipped(blocks_of(Rect::of(world.size())));
    for (Point block = blocks.first(); block.y < blocks.bottom; ++block.y) {
        for (block.x = blocks.left; block.x < blocks.right; ++block.x) {
            const std::ptrdiff_t index = air.index(block);
            const unsigned region = air.rooms[index].region;
            const unsigned edge = (block.x == 0 ? left_column : 0) | (block.y == 0 ? top_row : 0) |
                                  (block.x == block_of(last).x ? left_column << (last.x & 3) : 0) |
                                  (block.y == block_of(last).y ? top_row << (4 * (last.y & 3)) : 0);
            air.faces[index] = static_cast<std::uint8_t>(
                ((region >> 3U & air.rooms[index + 1].region & left_column) != 0 ? Air::joins_right : 0) |
                ((region >> 12U & air.rooms[index + air.stride()].region & top_row) != 0 ? Air::joins_down
                                                                                         : 0) |
                ((region & edge) != 0 ? Air::meets_edge : 0));
        }
    }
}

}  // namespace

void survey_rooms(World& world, const TileSet& tiles, TileSet& changed, ThreadPool& pool) {
    constexpr std::size_t least_tiles = 64;
    std::vector<Tile> due = tiles.by_rows();
    std::erase_if(due, [&](Tile tile) { return !world.air.unsurveyed.contains(tile); });
    const auto survey = [&](Tile tile, std::vector<Rect>& rebuilt) {
        const std::optional<Rect> blocks = survey_tile(world, tile);
        if (!blocks) return;
        rebuilt.push_back(blocks->grown(1));
        changed.insert(tile);
        // A cell may now belong to a different region of air, with a different pressure.
        if (world.air.near_pressure.contains(tile))
            world.activity.wake_reactions(tile.cells().grown(block_side));
    };
    for (const Rect blocks : sliced(pool, due, least_tiles).gather<Rect>(survey)) join_blocks(world, blocks);
    world.air.unsurveyed.erase(tiles);
}

}  // namespace scree
