// Plain loops, which the compiler vectorises for each instruction set that Highway compiles this file for.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "light_kernels.cpp"
#include <hwy/foreach_target.h>  // must precede highway.h
//
#include <hwy/highway.h>

#include <cstring>

#include "light_kernels.hpp"

HWY_BEFORE_NAMESPACE();
namespace scree::light_kernels::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Level = std::uint16_t;
using Row = std::array<Level, tile_width>;
constexpr std::size_t blocks = tile_blocks.width;

// A bell that reaches zero just past the radius, and sums to 1.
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

HWY_INLINE void weigh(const float* middle, std::ptrdiff_t step, float* out) {
    const hn::CappedTag<float, blocks> floats;
    for (std::size_t x = 0; x < blocks; x += hn::Lanes(floats)) {
        const float* const here = middle + x;
        auto sum = hn::Mul(hn::LoadU(floats, here), hn::Set(floats, weights[0]));
        for (std::ptrdiff_t apart = 1; apart <= radius; ++apart) {
            const auto pair =
                hn::Add(hn::LoadU(floats, here - apart * step), hn::LoadU(floats, here + apart * step));
            sum = hn::Add(sum, hn::Mul(pair, hn::Set(floats, weights[static_cast<std::size_t>(apart)])));
        }
        hn::StoreU(sum, floats, out + x);
    }
}

void across(const std::uint16_t* sums, float* spread, std::ptrdiff_t stride) {
    for (int row = 0; row < tile_blocks.height; ++row, sums += stride, spread += stride) {
        std::array<float, blocks + 2 * std::size_t{radius}> line;
        std::copy_n(sums - radius, line.size(), line.begin());
        weigh(line.data() + radius, 1, spread);
    }
}

bool down(const float* spread, std::uint8_t* levels, std::ptrdiff_t stride, Layer layer) {
    constexpr float full_block = block_side * block_side;
    // A few flames already give much of the light that a lake of lava does.
    constexpr float half_lit = 255 * full_block * 0.16F;
    bool changed = false;
    for (int row = 0; row < tile_blocks.height; ++row, spread += stride, levels += stride) {
        std::array<float, blocks> sums;
        weigh(layer == Layer::Glow ? spread : spread - shadow_drop * stride, stride, sums.data());
        if (layer == Layer::Glow) {
            for (float& sum : sums) sum = 255 * sum / (sum + half_lit);
        } else {
            for (float& sum : sums) sum = 255.4F * (sum / full_block) * (sum / full_block);
        }
        std::array<std::uint8_t, blocks> fresh;
        for (std::size_t x = 0; x < blocks; ++x)
            fresh[x] = static_cast<std::uint8_t>(static_cast<int>(sums[x]));
        changed = changed || std::memcmp(levels, fresh.data(), blocks) != 0;
        std::memcpy(levels, fresh.data(), blocks);
    }
    return changed;
}

// From the middles of blocks to each cell of a row, in eighths.
HWY_INLINE void widen(const std::uint8_t* HWY_RESTRICT levels, Level* HWY_RESTRICT row) {
    static_assert(block_side == 4);
    for (std::ptrdiff_t x = 0; x < tile_blocks.width; ++x) {
        row[4 * x] = static_cast<Level>(3 * levels[x - 1] + 5 * levels[x]);
        row[4 * x + 1] = static_cast<Level>(levels[x - 1] + 7 * levels[x]);
        row[4 * x + 2] = static_cast<Level>(7 * levels[x] + levels[x + 1]);
        row[4 * x + 3] = static_cast<Level>(5 * levels[x] + 3 * levels[x + 1]);
    }
}

HWY_INLINE Level times(Level a, Level b) {
    return static_cast<Level>(a * b) >> 8U;
}

bool is_dark(const std::uint8_t* levels, std::ptrdiff_t stride) {
    constexpr std::array<std::uint8_t, blocks + 2> none{};
    for (int row = -1; row <= tile_blocks.height; ++row) {
        if (std::memcmp(levels + row * stride - 1, none.data(), none.size()) != 0) return false;
    }
    return true;
}

// Without `Glows`, only the filled layer holds anything.
template <bool Glows>
HWY_INLINE void compose_rows(const std::array<const std::uint8_t*, 8>& levels, std::ptrdiff_t stride,
                             const Unlit* HWY_RESTRICT cells, Colour* HWY_RESTRICT pixels,
                             std::ptrdiff_t pitch) {
    constexpr std::size_t filled = 3;
    constexpr std::size_t haze = 4;
    std::array<std::array<Row, 8>, tile_blocks.height + 2> wide;
    for (std::size_t row = 0; row < wide.size(); ++row) {
        for (std::size_t layer = 0; layer < levels.size(); ++layer) {
            if (Glows || layer == filled)
                widen(levels[layer] + (static_cast<std::ptrdiff_t>(row) - 1) * stride,
                      wide[row][layer].data());
        }
    }
    for (std::size_t y = 0; y < tile_height; ++y, cells += pitch, pixels += pitch) {
        const auto& upper = wide[(y + 2) / 4];
        const auto& lower = wide[(y + 2) / 4 + 1];
        const auto below = static_cast<Level>((y + 2) % 4 * 2 + 1);
        const auto above = static_cast<Level>(8 - below);
        for (std::size_t x = 0; x < tile_width; ++x) {
            const auto level = [&](std::size_t layer) HWY_ATTR -> Level {
                return static_cast<Level>(upper[layer][x] * above + lower[layer][x] * below) >> 6U;
            };
            const Unlit cell = cells[x];
            const auto marks = static_cast<Level>(cell >> 24U);
            const Level daylight = 256 - times(marks & 0xfcU, level(filled));
            const Level takes_light = (marks & unlit::shines >> 24U) != 0 ? 0 : 0xffff;
            const Level open = (marks & unlit::open >> 24U) != 0 ? 0xffff : 0;
            const auto channel = [&](std::size_t index) HWY_ATTR -> Colour {
                const auto own = static_cast<Level>(cell >> (8 * index) & 255U);
                Level value = times(own, daylight);
                if constexpr (Glows) {
                    const Level glow = times(level(index) & takes_light, daylight);
                    const auto lit = static_cast<Level>(value + times(own, glow) + times(glow, 128));
                    value = std::min<Level>(lit, 255);
                    const auto hazy = static_cast<Level>(times(value, 256 - (level(haze + 3) & open)) +
                                                         (level(haze + index) & open));
                    value = std::min<Level>(hazy, 255);
                }
                return Colour{value} << (8 * index);
            };
            pixels[x] = 0xff000000 | channel(0) | channel(1) | channel(2);
        }
    }
}

void compose_tile(const std::array<const std::uint8_t*, 8>& levels, std::ptrdiff_t stride, const Unlit* cells,
                  Colour* pixels, std::ptrdiff_t pitch) {
    for (const std::size_t layer : {2U, 7U, 0U, 1U, 4U, 5U, 6U}) {
        if (!is_dark(levels[layer], stride)) return compose_rows<true>(levels, stride, cells, pixels, pitch);
    }
    compose_rows<false>(levels, stride, cells, pixels, pitch);
}

}  // namespace
}  // namespace scree::light_kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace scree::light_kernels {

HWY_EXPORT(across);
HWY_EXPORT(down);
HWY_EXPORT(compose_tile);

void spread_across(const std::uint16_t* sums, float* spread, std::ptrdiff_t stride) {
    HWY_DYNAMIC_DISPATCH(across)(sums, spread, stride);
}

bool spread_down(const float* spread, std::uint8_t* levels, std::ptrdiff_t stride, Layer layer) {
    return HWY_DYNAMIC_DISPATCH(down)(spread, levels, stride, layer);
}

void compose(const std::array<const std::uint8_t*, 8>& levels, std::ptrdiff_t stride, const Unlit* cells,
             Colour* pixels, std::ptrdiff_t pitch) {
    HWY_DYNAMIC_DISPATCH(compose_tile)(levels, stride, cells, pixels, pitch);
}

}  // namespace scree::light_kernels
#endif
