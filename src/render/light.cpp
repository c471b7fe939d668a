#include "light.hpp"

#include "light_kernels.hpp"

namespace scree {
namespace {

constexpr int margin = light_kernels::radius + light_kernels::shadow_drop;  // blocks, on every side

// Stores a tile's values in a layer, and returns whether that changed it.
template <class Value, class Convert>
bool store(const TileSources::Sums& sums, Value* layer, std::ptrdiff_t stride, Convert convert) {
    unsigned differences = 0;
    for (const std::uint16_t* row = sums.data(); row != sums.data() + sums.size();
         row += tile_blocks.width, layer += stride) {
        for (int x = 0; x < tile_blocks.width; ++x) {
            const auto value = static_cast<Value>(convert(row[x]));
            differences |= static_cast<unsigned>(layer[x] ^ value);
            layer[x] = value;
        }
    }
    return differences != 0;
}

}  // namespace

Light::Light(Size world)
    : blocks_{in_whole_tiles(world).width / block_side, in_whole_tiles(world).height / block_side},
      stride_(blocks_.width + 2 * margin),
      glow_stale_(world),
      filled_stale_(world),
      look_changed_(world) {
    const auto count = static_cast<std::size_t>(stride_ * (blocks_.height + 2 * margin));
    for (auto& layer : sources_) layer.resize(count);
    for (auto& layer : spread_across_) layer.resize(count);
    for (auto& layer : levels_) layer.resize(count);
}

std::ptrdiff_t Light::first_block(Tile tile) const {
    return (tile.row * tile_blocks.height + margin) * stride_ + tile.column * tile_blocks.width + margin;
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

void Light::mark_look_changed(Tile tile) {
    look_changed_.insert(tile.cells().grown(1));
}

void Light::set_sources(Tile tile, const TileSources& sources) {
    const std::ptrdiff_t first = first_block(tile);
    for (std::size_t layer = 0; layer < spread_layers; ++layer) {
        const bool glow = layer < sources.glow.size();
        if (!store(glow ? sources.glow[layer] : sources.filled, sources_[layer].data() + first, stride_,
                   std::identity{}))
            continue;
        repeat_at_edges(tile, sources_[layer].data(), {light_kernels::radius, 0});
        (glow ? glow_stale_ : filled_stale_).insert(tile);
    }
    for (std::size_t layer = spread_layers; layer < layers; ++layer) {
        const auto mean = [](unsigned sum) { return std::min(sum / (block_side * block_side), 255U); };
        if (!store(sources.haze[layer - spread_layers], levels_[layer].data() + first, stride_, mean))
            continue;
        repeat_at_edges(tile, levels_[layer].data(), {1, 1});
        mark_look_changed(tile);
    }
}

void Light::spread_over(const TileSet& stale, std::size_t first_layer, std::size_t end_layer,
                        ThreadPool& pool) {
    constexpr int distance = light_kernels::radius * block_side;
    const TileSet beside = stale.grown({distance, 0});
    for_each_shared(beside, pool, [&](Tile tile) {
        const std::ptrdiff_t first = first_block(tile);
        for (std::size_t layer = first_layer; layer < end_layer; ++layer) {
            light_kernels::spread_across(sources_[layer].data() + first, spread_across_[layer].data() + first,
                                         stride_);
            repeat_at_edges(tile, spread_across_[layer].data(), {0, margin});
        }
    });
    for_each_shared(beside.grown({0, margin * block_side}), pool, [&](Tile tile) {
        const std::ptrdiff_t first = first_block(tile);
        for (std::size_t layer = first_layer; layer < end_layer; ++layer) {
            const auto kind =
                layer + 1 < spread_layers ? light_kernels::Layer::Glow : light_kernels::Layer::Filled;
            if (!light_kernels::spread_down(spread_across_[layer].data() + first,
                                            levels_[layer].data() + first, stride_, kind))
                continue;
            repeat_at_edges(tile, levels_[layer].data(), {1, 1});
            mark_look_changed(tile);
        }
    });
}

void Light::spread(TileSet& changed, ThreadPool& pool) {
    spread_over(glow_stale_, 0, spread_layers - 1, pool);
    spread_over(filled_stale_, spread_layers - 1, spread_layers, pool);
    changed.insert(look_changed_);
    for (TileSet* tiles : {&glow_stale_, &filled_stale_, &look_changed_}) tiles->clear();
}

void Light::apply(Tile tile, const Unlit* cells, Colour* pixels, std::ptrdiff_t pitch) const {
    std::array<const std::uint8_t*, layers> levels{};
    std::ranges::transform(levels_, levels.begin(),
                           [&](const auto& layer) { return layer.data() + first_block(tile); });
    light_kernels::compose(levels, stride_, cells, pixels, pitch);
}

}  // namespace scree
