#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "light.hpp"

// The inner loops of lighting, each for one tile. Pointers are to its first block or cell.
namespace scree::light_kernels {

inline constexpr int radius = 12;  // blocks
// Shadow falls this many blocks below what casts it, so that daylight comes from above.
inline constexpr int shadow_drop = 6;

void spread_across(const std::uint16_t* sums, float* spread, std::ptrdiff_t stride);

enum class Layer : std::uint8_t { Glow, Filled };
// Returns whether any level changed.
bool spread_down(const float* spread, std::uint8_t* levels, std::ptrdiff_t stride, Layer layer);

void compose(const std::array<const std::uint8_t*, 8>& levels, std::ptrdiff_t stride, const Unlit* cells,
             Colour* pixels, std::ptrdiff_t pitch);

}  // namespace scree::light_kernels
