#include "depths.hpp"

#include "block_counts.hpp"
#include "grid/scans.hpp"
#include "grid/speed.hpp"

namespace scree {
namespace {

constexpr int block_area = block_side * block_side;
constexpr int spread = 5;  // blocks to either side

// A block's depth shows in its own cells, and in those up to half a block away.
Rect cells_shaded_by(Point block) {
    return Rect::at(block * block_side, {block_side, block_side}).grown(block_side / 2);
}

}  // namespace

Depths::Depths(Size world, int deepest) : layout_(world), deepest_(deepest) {}

void Depths::count(const World& world, Tile tile) {
    const TileCells liquid = cells_among(world, tile, world.materials().liquids());
    const TileCells open = cells_among(world, tile, world.materials().open());
    for (int top = 0; top < tile_height; top += block_side) {
        const auto liquids = counts_by_block(
            std::span(liquid.rows).subspan(static_cast<std::size_t>(top)).first<block_side>());
        const auto opens =
            counts_by_block(std::span(open.rows).subspan(static_cast<std::size_t>(top)).first<block_side>());
        Block* const row = blocks_.data() + layout_.index(block_of(tile.cells().first() + Point{0, top}));
        for (std::size_t index = 0; index < liquids.size(); ++index)
            row[index] = {row[index].depth, liquids[index], opens[index]};
    }
}

// A block goes on from the liquid above it and to either side of that, so a hull casts no hard shadow. Solids
// pass the depth on, and air ends it.
int Depths::depth_of(const Block* block, std::ptrdiff_t across, std::ptrdiff_t down) const {
    if (block->liquid == 0 && 2 * block->open >= block_area) return 0;
    const Block* const above = block - down;
    const int own_weight = above->open > above->liquid ? 8 * block_area : above->liquid + 1;
    int weight = own_weight;
    int sum = own_weight * above->depth;
    for (std::ptrdiff_t step = across; step <= spread * across; step += across) {
        weight += above[-step].liquid + above[step].liquid;
        sum += above[-step].liquid * above[-step].depth + above[step].liquid * above[step].depth;
    }
    const int inherited = sum / weight;
    const int cells = inherited >= block_side * one_cell ? block_area : block->liquid;
    return std::min(inherited + cells * one_cell / block_side, deepest_);
}

// In a field no one way is down, so the depth is the chamfer distance from the air.
void Depths::update_in_a_field(const World& world, TileSet& tiles, const TileSet& changed) {
    if (changed.empty()) return;
    changed.for_each_by_rows([&](Tile tile) { count(world, tile); });
    constexpr int straight = block_side * one_cell;
    constexpr int slanted = straight * 7 / 5;
    std::vector<int> depths(blocks_.size(), deepest_);
    const Size size = layout_.blocks.size();
    for (const int way : {1, -1}) {
        for (int turn = 0; turn < size.area(); ++turn) {
            const int place = way > 0 ? turn : static_cast<int>(size.area()) - 1 - turn;
            const Point at{place % size.width, place / size.width};
            const std::ptrdiff_t index = layout_.index(at);
            Block& block = *(blocks_.data() + index);
            int* const own = depths.data() + index;
            const int* const before = own - std::ptrdiff_t{way} * layout_.stride;
            *own = block.open > 0 ? block.liquid * one_cell / block_side
                                  : std::min({*own, own[-way] + straight, before[0] + straight,
                                              before[-1] + slanted, before[1] + slanted});
            if (way < 0 && std::exchange(block.depth, static_cast<std::uint16_t>(*own)) != *own &&
                block.liquid > 0)
                tiles.insert(cells_shaded_by(at));
        }
    }
}

void Depths::update(const World& world, TileSet& tiles) {
    if (blocks_.empty() && !world.present.meets(world.materials().liquids())) return;
    TileSet changed = tiles;
    if (blocks_.empty()) changed.fill();
    blocks_.resize(static_cast<std::size_t>(layout_.count));
    if (world.has_field()) return update_in_a_field(world, tiles, changed);
    const Frame& frame = world.frame();
    const Rect whole = frame.turned(layout_.blocks);
    std::vector<Stale> stale(static_cast<std::size_t>(whole.bottom));
    changed.for_each_by_rows([&](Tile tile) {
        count(world, tile);
        const Rect area = frame.turned(blocks_of(tile.cells())).grown({spread, 1}).clipped(whole);
        for (int line = area.top; line < area.bottom; ++line)
            stale[static_cast<std::size_t>(line)].add(area.left, area.right - 1);
    });
    const std::ptrdiff_t across = frame.across.x + frame.across.y * layout_.stride;
    const std::ptrdiff_t down = frame.down.x + frame.down.y * layout_.stride;
    Stale passed_on;
    for (int turn = 0; turn < whole.bottom; ++turn) {
        const int line = frame.sign() > 0 ? turn : whole.bottom - 1 - turn;
        Stale due = stale[static_cast<std::size_t>(line)];
        due.add(passed_on.first, passed_on.last);
        passed_on = {};
        for (int place = std::max(due.first, 0); place <= std::min(due.last, whole.right - 1); ++place) {
            Block* const block = blocks_.data() + layout_.index(frame.cell(place, line));
            const auto depth = static_cast<std::uint16_t>(depth_of(block, across, down));
            if (std::exchange(block->depth, depth) == depth) continue;
            passed_on.add(place - spread, place + spread);
            if (block->liquid > 0) tiles.insert(cells_shaded_by(frame.cell(place, line)));
        }
    }
}

void Depths::along_row(Point first, std::array<std::uint16_t, tile_width>& depths) const {
    // A block without liquid stands for the cell's own, so that nothing shows through a wall.
    const int other_row = (first.y & 2) != 0 ? layout_.stride : -layout_.stride;
    const int row_share = (first.y & 3) == 0 || (first.y & 3) == 3 ? 3 : 1;  // out of 8
    const Block* own = blocks_.data() + layout_.index(block_of(first));
    for (std::size_t x = 0; x < tile_width; x += block_side, ++own) {
        const auto depth = [&](int step) { return own[step].liquid > 0 ? own[step].depth : own->depth; };
        const auto column = [&](int step) {
            return depth(step) * (8 - row_share) + depth(step + other_row) * row_share;
        };
        const int middle = column(0);
        const int left = column(-1) - middle;
        const int right = column(1) - middle;
        const std::array eighths{3 * left, left, right, 3 * right};
        for (std::size_t cell = 0; cell < block_side; ++cell)
            depths[x + cell] = static_cast<std::uint16_t>((8 * middle + eighths[cell]) / 64);
    }
}

}  // namespace scree
