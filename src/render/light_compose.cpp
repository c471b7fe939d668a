// Interpolates the blocks' levels bilinearly over a tile's cells. Highway compiles this file once for each
// instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "light_compose.cpp"
#include <hwy/foreach_target.h>  // must precede highway.h
//
#include <hwy/highway.h>

#include "light_kernels.hpp"

HWY_BEFORE_NAMESPACE();
namespace scree::light_kernels::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
// Each cell has a lane. Even lanes hold the left half of the cells and odd ones the right, because two
// vectors of colours come apart into that order without a shuffle.
using Words = hn::CappedTag<std::uint16_t, 32>;
using WordVector = hn::Vec<Words>;
constexpr Words words;

constexpr std::size_t glow_layer = 0;
constexpr std::size_t filled_layer = 3;
constexpr std::size_t haze_layer = 4;
constexpr std::size_t opacity_layer = 7;
static_assert(block_side == 4);

HWY_INLINE WordVector each(unsigned value) {
    return hn::Set(words, static_cast<std::uint16_t>(value));
}

// Multiplies in fixed point: one factor is out of 256.
HWY_INLINE WordVector times(WordVector a, WordVector b) {
    return hn::ShiftRight<8>(hn::Mul(a, b));
}

#if HWY_TARGET == HWY_SCALAR

HWY_INLINE void load_halves(const Unlit* cells, WordVector& low, WordVector& high) {
    low = each(*cells);
    high = each(*cells >> 16U);
}

HWY_INLINE void store_halves(WordVector low, WordVector high, Colour* pixels) {
    *pixels = Colour{hn::GetLane(high)} << 16U | hn::GetLane(low);
}

HWY_INLINE void widen(const std::uint8_t* levels, std::uint16_t* row) {
    for (std::ptrdiff_t x = 0; x < tile_width; ++x) {
        const std::uint8_t* const left = levels + (x + 2) / 4 - 1;
        const std::ptrdiff_t share = (x + 2) % 4 * 2 + 1;
        row[x] = static_cast<std::uint16_t>(left[0] * (8 - share) + left[1] * share);
    }
}

#else

constexpr hn::RepartitionToWide<Words> colours;

HWY_INLINE void load_halves(const Unlit* cells, WordVector& low, WordVector& high) {
    const auto left = hn::LoadU(colours, cells);
    const auto right = hn::LoadU(colours, cells + hn::Lanes(colours));
    low = hn::OddEven(hn::BitCast(words, hn::ShiftLeft<16>(right)), hn::BitCast(words, left));
    high = hn::OddEven(hn::BitCast(words, right), hn::BitCast(words, hn::ShiftRight<16>(left)));
}

HWY_INLINE void store_halves(WordVector low, WordVector high, Colour* pixels) {
    const auto left = hn::OddEven(hn::BitCast(words, hn::ShiftLeft<16>(hn::BitCast(colours, high))), low);
    const auto right = hn::OddEven(high, hn::BitCast(words, hn::ShiftRight<16>(hn::BitCast(colours, low))));
    hn::StoreU(hn::BitCast(colours, left), colours, pixels);
    hn::StoreU(hn::BitCast(colours, right), colours, pixels + hn::Lanes(colours));
}

// Interpolates from the middles of blocks to each cell of a row. The results are in eighths.
HWY_INLINE void widen(const std::uint8_t* levels, std::uint16_t* row) {
    const hn::Repartition<std::uint8_t, Words> bytes;
    const WordVector lane = hn::Iota(words, 0);
    const WordVector half = each(static_cast<unsigned>(hn::Lanes(colours)));
    // Cells are counted from the middle of the block before the first.
    const WordVector cell =
        hn::Add(hn::Add(hn::ShiftRight<1>(lane), hn::Mul(hn::And(lane, each(1)), half)), each(2));
    const WordVector left = hn::Or(hn::ShiftRight<2>(cell), each(0x8000));  // picks 0 for the high byte
    const WordVector right = hn::Add(left, each(1));
    const WordVector right_share = hn::Add(hn::ShiftLeft<1>(hn::And(cell, each(3))), each(1));
    const WordVector left_share = hn::Sub(each(8), right_share);
    for (std::size_t x = 0; x < tile_width; x += hn::Lanes(words)) {
        const WordVector near = hn::BitCast(words, hn::LoadDup128(bytes, levels + x / block_side - 1));
        hn::Store(hn::Add(hn::Mul(hn::TableLookupBytesOr0(near, left), left_share),
                          hn::Mul(hn::TableLookupBytesOr0(near, right), right_share)),
                  words, row + x);
    }
}

#endif

// Says whether those layers are blank in all the blocks that a tile's cells can see.
HWY_INLINE bool are_blank(const Levels& levels, std::size_t first, std::size_t end, std::ptrdiff_t stride) {
    const hn::CappedTag<std::uint8_t, tile_blocks.width> bytes;
    auto any = hn::Zero(bytes);
    for (std::size_t layer = first; layer < end; ++layer) {
        for (int y = -1; y <= tile_blocks.height; ++y) {
            const std::uint8_t* const row = levels[layer] + y * stride;
            for (std::size_t x = 0; x < tile_blocks.width; x += hn::Lanes(bytes))
                any = hn::Or(any, hn::Or(hn::LoadU(bytes, row + x - 1), hn::LoadU(bytes, row + x + 1)));
        }
    }
    return hn::AllTrue(bytes, hn::Eq(any, hn::Zero(bytes)));
}

// Holds the layers of one row of blocks, interpolated to each cell along it.
struct alignas(64) Widened : std::array<std::array<std::uint16_t, tile_width>, std::tuple_size_v<Levels>> {};

// `below` is the lower row's share, in eighths.
template <bool Glows, bool Hazy>
HWY_INLINE void compose_row(const Widened& upper, const Widened& lower, unsigned below,
                            const Lighting lighting, const Unlit* cells, Colour* pixels) {
    const WordVector lower_share = each(below);
    const WordVector upper_share = each(8 - below);
    for (std::size_t x = 0; x < tile_width; x += hn::Lanes(words)) {
        const auto level = [&](std::size_t layer) HWY_ATTR {
            return hn::ShiftRight<6>(hn::Add(hn::Mul(hn::Load(words, &upper[layer][x]), upper_share),
                                             hn::Mul(hn::Load(words, &lower[layer][x]), lower_share)));
        };
        WordVector low;
        WordVector high;
        load_halves(cells + x, low, high);
        const WordVector darkening = hn::And(hn::ShiftRight<8>(high), each(0xfc));
        const WordVector daylight = hn::Sub(each(256), times(darkening, level(filled_layer)));
        const WordVector takes_light =
            hn::IfThenZeroElse(hn::TestBit(high, each(unlit::shines >> 16U)), daylight);
        const auto open = hn::TestBit(high, each(unlit::open >> 16U));
        // The sky's own light does not fall on the sky, nor on what shines.
        const WordVector exempt =
            each((lighting.is_dark ? unlit::shines : unlit::shines | unlit::open) >> 16U);
        const auto takes_ambient = hn::Eq(hn::And(high, exempt), each(0));
        WordVector clarity = each(256);
        if constexpr (Hazy) clarity = hn::Sub(clarity, hn::IfThenElseZero(open, level(opacity_layer)));
        const auto channel = [&](WordVector own, std::size_t index) HWY_ATTR {
            WordVector value = times(times(own, daylight),
                                     hn::IfThenElse(takes_ambient, each(lighting.ambient[index]), each(256)));
            if constexpr (Glows) {
                const WordVector glow = times(level(glow_layer + index), takes_light);
                // Eyes that are used to the dark make twice as much of a light, but pale rock keeps its
                // grain.
                WordVector lit = times(own, glow);
                if (lighting.is_dark)
                    lit = hn::Min(hn::Add(lit, lit), hn::Add(times(own, each(152)), each(60)));
                value = hn::Min(hn::Add(hn::Add(value, lit), times(glow, each(lighting.halo))), each(255));
            }
            if constexpr (Hazy) {
                const WordVector haze = hn::IfThenElseZero(open, level(haze_layer + index));
                value = hn::Min(hn::Add(times(value, clarity), haze), each(255));
            }
            return value;
        };
        const WordVector blue = channel(hn::And(low, each(255)), 0);
        const WordVector green = channel(hn::ShiftRight<8>(low), 1);
        const WordVector red = channel(hn::And(high, each(255)), 2);
        store_halves(hn::Or(blue, hn::ShiftLeft<8>(green)), hn::Or(red, each(0xff00)), pixels + x);
    }
}

template <bool Glows, bool Hazy>
void compose_rows(const Levels& levels, std::ptrdiff_t stride, const UnlitTile& cells,
                  const Lighting& lighting, TileRows rows, Colour* pixels, std::ptrdiff_t pitch) {
    std::array<Widened, 2> wide;  // The two take turns as the upper and the lower row.
    int widened = 0;              // rows of blocks dealt with, from the one above the tile
    for (unsigned rest = rows; rest != 0; rest &= rest - 1) {
        const int y = std::countr_zero(rest);
        const int upper = (y + 2) / block_side;
        for (widened = std::max(widened, upper); widened <= upper + 1; ++widened) {
            for (std::size_t layer = Glows ? glow_layer : filled_layer;
                 layer < (Hazy ? levels.size() : haze_layer); ++layer)
                widen(levels[layer] + (widened - 1) * stride,
                      wide[static_cast<std::size_t>(widened % 2)][layer].data());
        }
        Colour* const out = pixels + y * pitch;
        const Unlit* const in = cells[static_cast<std::size_t>(y)].data();
        const auto turn = static_cast<std::size_t>(upper % 2);
        compose_row<Glows, Hazy>(wide[turn], wide[1 - turn],
                                 static_cast<unsigned>((y + 2) % block_side * 2 + 1), lighting, in, out);
    }
}

void compose_tile(const Levels& levels, std::ptrdiff_t stride, const UnlitTile& cells,
                  const Lighting& lighting, TileRows rows, Colour* pixels, std::ptrdiff_t pitch) {
    // All the rows are prefetched at once, so that their waits overlap.
    for (unsigned rest = rows; rest != 0; rest &= rest - 1) {
        const int y = std::countr_zero(rest);
        for (std::size_t x = 0; x < tile_width; x += line_bytes / sizeof(Colour)) {
            __builtin_prefetch(&cells[static_cast<std::size_t>(y)][x]);
            __builtin_prefetch(pixels + y * pitch + x, 1);
        }
    }
    if (!are_blank(levels, haze_layer, levels.size(), stride))
        return compose_rows<true, true>(levels, stride, cells, lighting, rows, pixels, pitch);
    if (!are_blank(levels, glow_layer, filled_layer, stride))
        return compose_rows<true, false>(levels, stride, cells, lighting, rows, pixels, pitch);
    compose_rows<false, false>(levels, stride, cells, lighting, rows, pixels, pitch);
}

}  // namespace
}  // namespace scree::light_kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace scree::light_kernels {

HWY_EXPORT(compose_tile);

void compose(const Levels& levels, std::ptrdiff_t stride, const UnlitTile& cells, const Lighting& lighting,
             TileRows rows, Colour* pixels, std::ptrdiff_t pitch) {
    HWY_DYNAMIC_DISPATCH(compose_tile)(levels, stride, cells, lighting, rows, pixels, pitch);
}

}  // namespace scree::light_kernels
#endif
