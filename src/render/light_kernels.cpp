// Stores and blurs the layers of light. Highway compiles this file once for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "light_kernels.cpp"
#include <hwy/foreach_target.h>  // must precede highway.h
//
#include <hwy/highway.h>

#include "light_kernels.hpp"

HWY_BEFORE_NAMESPACE();
namespace scree::light_kernels::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
constexpr std::size_t blocks = tile_blocks.width;

// The separable blur uses this bell, which reaches zero just past the radius and sums to 1.
constexpr auto weights = [] {
    std::array<float, radius + 1> bell{};
    float sum = 0;
    for (std::size_t index = 0; index < bell.size(); ++index) {
        const float out = static_cast<float>(index) / (radius + 1);
        bell[index] = (1 - out * out) * (1 - out * out) / (1 + 3 * out * out);
        sum += index == 0 ? bell[index] : 2 * bell[index];
    }
    for (float& weight : bell) weight /= sum;
    return bell;
}();

using Floats = hn::CappedTag<float, blocks>;
constexpr Floats floats;
using FloatVector = hn::Vec<Floats>;

// Stores the values of some blocks in a row, and returns the blocks that changed.
template <class Tag>
HWY_INLINE TileBlocks replace(Tag tag, hn::Vec<Tag> values, hn::TFromD<Tag>* row, std::ptrdiff_t y,
                              std::size_t x) {
    TileBlocks changed = 0;
    hn::StoreMaskBits(tag, hn::Ne(values, hn::LoadU(tag, row + x)),
                      reinterpret_cast<std::uint8_t*>(&changed));
    hn::StoreU(values, tag, row + x);
    return changed << (static_cast<std::size_t>(y) * blocks + x);
}

TileBlocks put_sums(const std::uint16_t* sums, std::uint16_t* layer, std::ptrdiff_t stride) {
    const hn::CappedTag<std::uint16_t, blocks> words;
    TileBlocks changed = 0;
    for (int y = 0; y < tile_blocks.height; ++y, sums += blocks, layer += stride) {
        for (std::size_t x = 0; x < blocks; x += hn::Lanes(words))
            changed |= replace(words, hn::LoadU(words, sums + x), layer, y, x);
    }
    return changed;
}

TileBlocks put_means(const std::uint16_t* sums, std::uint8_t* levels, std::ptrdiff_t stride) {
    static_assert(block_side * block_side == 1 << 4);
    const hn::CappedTag<std::uint16_t, blocks> words;
    const hn::RebindToSigned<decltype(words)> as_signed;
    const hn::Rebind<std::uint8_t, decltype(words)> bytes;
    TileBlocks changed = 0;
    for (int y = 0; y < tile_blocks.height; ++y, sums += blocks, levels += stride) {
        for (std::size_t x = 0; x < blocks; x += hn::Lanes(words)) {
            const auto means = hn::BitCast(as_signed, hn::ShiftRight<4>(hn::LoadU(words, sums + x)));
            changed |= replace(bytes, hn::DemoteTo(bytes, means), levels, y, x);
        }
    }
    return changed;
}

// Blurs a tile's four rows side by side, since each sum is a chain of additions that wait on each other.
template <class Take>
HWY_INLINE void weigh(const float* middle, std::ptrdiff_t stride, std::ptrdiff_t step, Take take) {
    static_assert(tile_blocks.height == 4);
    for (std::size_t x = 0; x < blocks; x += hn::Lanes(floats)) {
        const auto at = [&](std::ptrdiff_t y, std::ptrdiff_t apart)
                            HWY_ATTR { return hn::LoadU(floats, middle + x + y * stride + apart * step); };
        FloatVector weight = hn::Set(floats, weights[0]);
        FloatVector first = hn::Mul(at(0, 0), weight);
        FloatVector second = hn::Mul(at(1, 0), weight);
        FloatVector third = hn::Mul(at(2, 0), weight);
        FloatVector fourth = hn::Mul(at(3, 0), weight);
        for (std::ptrdiff_t apart = 1; apart <= radius; ++apart) {
            weight = hn::Set(floats, weights[static_cast<std::size_t>(apart)]);
            const auto pair = [&](std::ptrdiff_t y)
                                  HWY_ATTR { return hn::Mul(hn::Add(at(y, -apart), at(y, apart)), weight); };
            first = hn::Add(first, pair(0));
            second = hn::Add(second, pair(1));
            third = hn::Add(third, pair(2));
            fourth = hn::Add(fourth, pair(3));
        }
        take(first, 0, x);
        take(second, 1, x);
        take(third, 2, x);
        take(fourth, 3, x);
    }
}

TileBlocks across(const std::uint16_t* sums, float* spread, std::ptrdiff_t stride) {
    constexpr std::ptrdiff_t length = blocks + 2 * std::size_t{radius};
    std::array<float, length * tile_blocks.height> lines;
    for (std::ptrdiff_t y = 0; y < tile_blocks.height; ++y)
        std::copy_n(sums + y * stride - radius, length, lines.begin() + y * length);
    TileBlocks changed = 0;
    weigh(lines.data() + radius, length, 1, [&](FloatVector sum, std::ptrdiff_t y, std::size_t x) HWY_ATTR {
        changed |= replace(floats, sum, spread + y * stride, y, x);
    });
    return changed;
}

TileBlocks down(const float* spread, std::uint8_t* levels, std::ptrdiff_t stride, Layer layer) {
    constexpr float full_block = block_side * block_side;
    // A few flames already give much of the light that a lake of lava does.
    constexpr float half_lit = 255 * full_block * 0.16F;
    const hn::RebindToSigned<Floats> whole;
    const hn::Rebind<std::uint8_t, Floats> bytes;
    if (layer == Layer::Filled) spread -= shadow_drop * stride;
    TileBlocks changed = 0;
    weigh(spread, stride, stride, [&](FloatVector sum, std::ptrdiff_t y, std::size_t x) HWY_ATTR {
        const FloatVector share = hn::Mul(sum, hn::Set(floats, 1 / full_block));
        const FloatVector level =
            layer == Layer::Glow
                ? hn::Div(hn::Mul(hn::Set(floats, 255), sum), hn::Add(sum, hn::Set(floats, half_lit)))
                : hn::Mul(hn::Mul(hn::Set(floats, 255.4F), share), share);
        changed |=
            replace(bytes, hn::DemoteTo(bytes, hn::ConvertTo(whole, level)), levels + y * stride, y, x);
    });
    return changed;
}

}  // namespace
}  // namespace scree::light_kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace scree::light_kernels {

HWY_EXPORT(put_sums);
HWY_EXPORT(put_means);
HWY_EXPORT(across);
HWY_EXPORT(down);

TileBlocks store_sums(const TileSources::Sums& sums, std::uint16_t* layer, std::ptrdiff_t stride) {
    return HWY_DYNAMIC_DISPATCH(put_sums)(sums.data(), layer, stride);
}

TileBlocks store_means(const TileSources::Sums& sums, std::uint8_t* levels, std::ptrdiff_t stride) {
    return HWY_DYNAMIC_DISPATCH(put_means)(sums.data(), levels, stride);
}

TileBlocks spread_across(const std::uint16_t* sums, float* spread, std::ptrdiff_t stride) {
    return HWY_DYNAMIC_DISPATCH(across)(sums, spread, stride);
}

TileBlocks spread_down(const float* spread, std::uint8_t* levels, std::ptrdiff_t stride, Layer layer) {
    return HWY_DYNAMIC_DISPATCH(down)(spread, levels, stride, layer);
}

}  // namespace scree::light_kernels
#endif
