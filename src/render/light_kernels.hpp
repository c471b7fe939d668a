#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "light.hpp"

// These kernels are the inner loops of lighting. Each works on one tile, and its pointers are to the tile's
// first block or cell.
namespace scree::light_kernels {

inline constexpr int radius = 12;  // blocks
// Shadow falls this many blocks below what casts it, so that daylight comes from above.
inline constexpr int shadow_drop = 6;

// These four return the blocks that they changed.
TileBlocks store_sums(const TileSources::Sums& sums, std::uint16_t* layer, std::ptrdiff_t stride);
TileBlocks store_means(const TileSources::Sums& sums, std::uint8_t* levels, std::ptrdiff_t stride);
TileBlocks spread_across(const std::uint16_t* sums, float* spread, std::ptrdiff_t stride);
enum class Layer : std::uint8_t { Glow, Filled };
TileBlocks spread_down(const float* spread, std::uint8_t* levels, std::ptrdiff_t stride, Layer layer);

using Levels = std::array<const std::uint8_t*, 8>;
void compose(const Levels& levels, std::ptrdiff_t stride, const UnlitTile& cells, const Lighting& lighting,
             TileRows rows, Colour* pixels, std::ptrdiff_t pitch);

}  // namespace scree::light_kernels
