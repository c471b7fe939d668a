#include "light.hpp"

#include "light_kernels.hpp"

namespace scree {
namespace {

// The margins are in blocks: `margin` above and below the world, and `side_margin` on each side.
constexpr int margin = light_kernels::radius + light_kernels::shadow_drop;
constexpr int side_margin = tile_blocks.width;
static_assert(side_margin >= light_kernels::radius);

constexpr TileBlocks top_blocks = 0xffff;
constexpr TileBlocks left_blocks = 0x0001'0001'0001'0001;
constexpr TileBlocks right_blocks = left_blocks << (tile_blocks.width - 1);

bool is_blank(const TileSources::Sums& sums) {
    std::uint16_t any = 0;
    for (const std::uint16_t sum : sums) any |= sum;
    return any == 0;
}

// Prefetching all that a tile needs before using any lets the waits for memory overlap.
template <class Value>
void fetch(const Value* first, std::ptrdiff_t stride, int rows = tile_blocks.height) {
    for (int y = 0; y < rows; ++y) __builtin_prefetch(first + y * stride);
}

// Returns the bounding rectangle, in cells, of these blocks. There must be at least one.
Rect cells_of(Tile tile, TileBlocks blocks) {
    const auto columns = static_cast<std::uint16_t>(blocks | blocks >> 16U | blocks >> 32U | blocks >> 48U);
    const Rect whole = tile.cells();
    return {whole.left + std::countr_zero(columns) * block_side,
            whole.top + std::countr_zero(blocks) / tile_blocks.width * block_side,
            whole.right - std::countl_zero(columns) * block_side,
            whole.bottom - std::countl_zero(blocks) / tile_blocks.width * block_side};
}

}  // namespace

Light::Light(Size world, bool with_shadows)
    : blocks_{in_whole_tiles(world).width / block_side, in_whole_tiles(world).height / block_side},
      // The stride is an odd number of tiles: with a power of two, a column would crowd one cache set.
      stride_((blocks_.width + 2 * side_margin) | tile_blocks.width),
      glow_stale_(world),
      filled_stale_(world),
      look_changed_(world),
      rows_changed_(static_cast<std::size_t>(blocks_.area() / tile_blocks.area())),
      in_use_(rows_changed_.size()) {
    const auto count = static_cast<std::size_t>(stride_ * (blocks_.height + 2 * margin));
    for (auto& layer : sources_) layer.resize(count);
    for (auto& layer : spread_across_) layer.resize(count);
    for (auto& layer : levels_) layer.resize(count);
    if (!with_shadows) return;
    blocking_.resize(count);
    shadows_.emplace(blocks_);
}

std::size_t Light::index_of(Tile tile) const {
    const int index = tile.row * look_changed_.columns() + tile.column;
    return static_cast<std::size_t>(index);
}

std::ptrdiff_t Light::first_block(Tile tile) const {
    return (tile.row * tile_blocks.height + margin) * stride_ + tile.column * tile_blocks.width + side_margin;
}

// Carries a tile's outermost blocks on into the margin, so that the world's edge is not taken for open space.
template <class Value>
void Light::repeat_at_edges(Tile tile, Value* layer, Point extent) const {
    const Rect world = Rect::of(blocks_);
    const Rect inside =
        Rect::at({tile.column * tile_blocks.width, tile.row * tile_blocks.height}, tile_blocks);
    const Rect around{inside.left == 0 ? -extent.x : inside.left, inside.top == 0 ? -extent.y : inside.top,
                      inside.right + (inside.right == world.right ? extent.x : 0),
                      inside.bottom + (inside.bottom == world.bottom ? extent.y : 0)};
    if (around == inside) return;
    Value* const origin = layer + first_block({0, 0});
    for (int y = around.top; y < around.bottom; ++y) {
        const Value* const nearest = origin + std::clamp(y, 0, world.bottom - 1) * stride_;
        for (int x = around.left; x < around.right; ++x)
            origin[y * stride_ + x] = nearest[std::clamp(x, 0, world.right - 1)];
    }
}

void Light::mark_rows(Tile tile, TileRows rows) {
    if (rows == 0 ||
        !Size{look_changed_.columns(), look_changed_.rows()}.contains(Point{tile.column, tile.row}))
        return;
    std::atomic<TileRows>& marked = rows_changed_[index_of(tile)];
    if ((marked.load(std::memory_order_relaxed) & rows) == rows) return;
    marked.fetch_or(rows, std::memory_order_relaxed);
    look_changed_.insert(tile);
}

// A block's level shows in its own cells, and in those up to half a block away.
void Light::mark_around(Tile tile, TileBlocks changed) {
    const auto mark_column = [&](int column, TileBlocks blocks) {
        if (blocks == 0) return;
        constexpr unsigned overlap = block_side / 2;
        unsigned rows = 0;  // Bit 0 is `overlap` rows above the tile.
        for (unsigned top = 0; top < tile_height; top += block_side, blocks >>= tile_blocks.width)
            rows |= (blocks & top_blocks) != 0 ? 0xffU << top : 0;
        mark_rows({column, tile.row - 1}, static_cast<TileRows>(rows << (tile_height - overlap)));
        mark_rows({column, tile.row}, static_cast<TileRows>(rows >> overlap));
        mark_rows({column, tile.row + 1}, static_cast<TileRows>(rows >> (tile_height + overlap)));
    };
    mark_column(tile.column - 1, changed & left_blocks);
    mark_column(tile.column, changed);
    mark_column(tile.column + 1, changed & right_blocks);
}

void Light::expect(Tile tile) const {
    const std::bitset<layers> in_use = in_use_[index_of(tile)];
    for (std::size_t layer = 0; layer < layers; ++layer) {
        if (!in_use[layer]) continue;
        if (layer < spread_layers) {
            fetch(sources_[layer].data() + first_block(tile), stride_);
        } else {
            fetch(levels_[layer].data() + first_block(tile), stride_);
        }
    }
}

void Light::set_tile(Tile tile, const TileSources& sources, TileRows changed) {
    mark_rows(tile, changed);
    const std::ptrdiff_t first = first_block(tile);
    // Most layers of most tiles are blank and stay so, and then need not be fetched.
    const auto matters = [&in_use = in_use_[index_of(tile)]](std::size_t layer,
                                                             const TileSources::Sums& sums) {
        const bool was_in_use = in_use[layer];
        in_use[layer] = !is_blank(sums);
        return was_in_use || in_use[layer];
    };
    for (std::size_t layer = 0; layer < spread_layers; ++layer) {
        const bool glow = layer < sources.glow.size();
        const TileSources::Sums& sums = glow ? sources.glow[layer] : sources.filled;
        if (!matters(layer, sums)) continue;
        const TileBlocks blocks = light_kernels::store_sums(sums, sources_[layer].data() + first, stride_);
        if (blocks == 0) continue;
        repeat_at_edges(tile, sources_[layer].data(), {light_kernels::radius, 0});
        const Rect cells = cells_of(tile, blocks);
        (glow ? glow_stale_ : filled_stale_)
            .insert(cells.grown(Point{light_kernels::radius * block_side, 0}));
    }
    if (shadows_ && light_kernels::store_sums(sources.blocking, blocking_.data() + first, stride_) != 0)
        glow_stale_.insert(tile);

    TileBlocks hazed = 0;
    for (std::size_t layer = spread_layers; layer < layers; ++layer) {
        const TileSources::Sums& sums = sources.haze[layer - spread_layers];
        if (!matters(layer, sums)) continue;
        const TileBlocks blocks = light_kernels::store_means(sums, levels_[layer].data() + first, stride_);
        if (blocks != 0) repeat_at_edges(tile, levels_[layer].data(), {1, 1});
        hazed |= blocks;
    }
    mark_around(tile, hazed);
}

void Light::spread_over(const TileSet& stale, std::size_t first_layer, std::size_t end_layer,
                        ThreadPool& pool) {
    const auto kind = end_layer < spread_layers ? light_kernels::Layer::Glow : light_kernels::Layer::Filled;
    const int drop = kind == light_kernels::Layer::Filled ? light_kernels::shadow_drop * block_side : 0;
    constexpr int distance = light_kernels::radius * block_side;
    TileSet reached({blocks_.width * block_side, blocks_.height * block_side});
    for_each_shared(stale, pool, [&](Tile tile) {
        const std::ptrdiff_t first = first_block(tile);
        for (std::size_t layer = first_layer; layer < end_layer; ++layer) {
            fetch(sources_[layer].data() + first - tile_blocks.width, stride_);
            fetch(sources_[layer].data() + first + tile_blocks.width, stride_);
            fetch(spread_across_[layer].data() + first, stride_);
        }
        TileBlocks changed = 0;
        for (std::size_t layer = first_layer; layer < end_layer; ++layer) {
            float* const spread = spread_across_[layer].data();
            changed |= light_kernels::spread_across(sources_[layer].data() + first, spread + first, stride_);
            repeat_at_edges(tile, spread, {0, margin});
        }
        if (changed == 0) return;
        const Rect cells = cells_of(tile, changed);
        reached.insert(
            Rect{cells.left, cells.top + drop - distance, cells.right, cells.bottom + drop + distance});
    });
    for_each_shared(reached, pool, [&](Tile tile) {
        const std::ptrdiff_t first = first_block(tile);
        for (std::size_t layer = first_layer; layer < end_layer; ++layer) {
            fetch(levels_[layer].data() + first, stride_);
            // Only the lowest rows need prefetching, since the tile above has just read the rest.
            fetch(spread_across_[layer].data() + first + (distance - drop) / block_side * stride_, stride_);
        }
        TileBlocks changed = 0;
        for (std::size_t layer = first_layer; layer < end_layer; ++layer) {
            const TileBlocks blocks = light_kernels::spread_down(
                spread_across_[layer].data() + first, levels_[layer].data() + first, stride_, kind);
            if (blocks != 0) repeat_at_edges(tile, levels_[layer].data(), {1, 1});
            changed |= blocks;
        }
        mark_around(tile, changed);
    });
}

void Light::cast_shadows(ThreadPool& pool) {
    if (glow_stale_.empty()) return;
    const auto layer_of = [&](const LineVector<std::uint16_t>& sums) {
        return Shadows::Layer<const std::uint16_t>{sums.data() + first_block({0, 0}), stride_};
    };
    shadows_->cast({layer_of(sources_[0]), layer_of(sources_[1]), layer_of(sources_[2])}, layer_of(blocking_),
                   pool);
    const auto store_row = [&](int row) {
        std::vector<std::uint8_t> fresh(static_cast<std::size_t>(blocks_.width));
        std::vector<TileBlocks> changed(static_cast<std::size_t>(look_changed_.columns()));
        for (std::size_t layer = 0; layer < spread_layers - 1; ++layer) {
            for (int line = 0; line < tile_blocks.height; ++line) {
                shadows_->levels_of(layer, row * tile_blocks.height + line, fresh.data());
                std::uint8_t* const levels = levels_[layer].data() + first_block({0, row}) + line * stride_;
                for (std::size_t column = 0; column < changed.size(); ++column) {
                    const std::size_t first = column * tile_blocks.width;
                    if (std::memcmp(levels + first, &fresh[first], tile_blocks.width) != 0)
                        changed[column] |= top_blocks << (line * tile_blocks.width);
                }
                std::ranges::copy(fresh, levels);
            }
        }
        for (Tile tile{0, row}; const TileBlocks blocks : changed) {
            for (std::size_t layer = 0; layer < spread_layers - 1 && blocks != 0; ++layer)
                repeat_at_edges(tile, levels_[layer].data(), {1, 1});
            mark_around(tile, blocks);
            ++tile.column;
        }
    };
    pool.run(look_changed_.rows(), std::ref(store_row), true);
}

void Light::spread(TileSet& changed, ThreadPool& pool) {
    shadows_ ? cast_shadows(pool) : spread_over(glow_stale_, 0, spread_layers - 1, pool);
    spread_over(filled_stale_, spread_layers - 1, spread_layers, pool);
    changed.clear();
    changed.insert(look_changed_);
    for (TileSet* tiles : {&glow_stale_, &filled_stale_, &look_changed_}) tiles->clear();
}

void Light::apply(Tile tile, const UnlitTile& cells, const Lighting& lighting, Colour* pixels,
                  std::ptrdiff_t pitch) {
    std::array<const std::uint8_t*, layers> levels{};
    std::ranges::transform(levels_, levels.begin(),
                           [&](const auto& layer) { return layer.data() + first_block(tile); });
    for (const std::uint8_t* const layer : levels)
        fetch(layer - stride_ + tile_blocks.width, stride_, tile_blocks.height + 2);
    std::atomic<TileRows>& rows = rows_changed_[index_of(tile)];
    light_kernels::compose(levels, stride_, cells, lighting, rows.load(std::memory_order_relaxed), pixels,
                           pitch);
    rows.store(0, std::memory_order_relaxed);
}

}  // namespace scree
