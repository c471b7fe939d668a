// Highway compiles the users of these helpers once for each instruction set, so the include guard toggles.
#if defined(SCREE_VECTORS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef SCREE_VECTORS_INL
#undef SCREE_VECTORS_INL
#else
#define SCREE_VECTORS_INL
#endif

#include <hwy/cache_control.h>
#include <hwy/highway.h>

#include <bit>

#include "id_set.hpp"
#include "tiles.hpp"

HWY_BEFORE_NAMESPACE();
namespace scree::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using Bytes = hn::CappedTag<std::uint8_t, tile_width>;
using ByteVector = hn::Vec<Bytes>;
using ByteMask = decltype(hn::MaskFromVec(hn::Zero(Bytes())));
inline constexpr Bytes bytes;
inline constexpr hn::CappedTag<std::int32_t, 16> words;
using WordVector = hn::Vec<decltype(words)>;

static_assert(std::endian::native == std::endian::little, "mask bits are read as one word");

HWY_INLINE ByteVector all(int value) {
    return hn::Set(bytes, static_cast<std::uint8_t>(value));
}

HWY_INLINE ByteMask is_zero(ByteVector values) {
    return hn::Eq(values, hn::Zero(bytes));
}

// This form is cheaper than Highway's unsigned comparisons, which most instruction sets lack.
HWY_INLINE ByteMask at_most(ByteVector a, ByteVector b) {
    return hn::Eq(hn::Min(a, b), a);
}
// Compares the lanes as signed bytes.
HWY_INLINE ByteMask small_less(ByteVector a, ByteVector b) {
    const hn::RebindToSigned<Bytes> as_signed;
    return hn::RebindMask(bytes, hn::Lt(hn::BitCast(as_signed, a), hn::BitCast(as_signed, b)));
}

// Keeps a vector of one repeated byte in memory, since a loop that writes bytes would otherwise rebuild it on
// each turn.
class Splat {
public:
    explicit Splat(int value) { lanes_.fill(static_cast<std::uint8_t>(value)); }
    HWY_INLINE ByteVector operator()() const { return hn::Load(bytes, lanes_.data()); }

private:
    alignas(64) std::array<std::uint8_t, tile_width> lanes_{};
};

HWY_INLINE Lanes lanes_of(ByteMask mask, std::size_t first_lane) {
    Lanes bits = 0;
    hn::StoreMaskBits(bytes, mask, reinterpret_cast<std::uint8_t*>(&bits));
    return bits << first_lane;
}

HWY_INLINE ByteMask mask_of(Lanes lanes, std::size_t first_lane) {
    const Lanes bits = lanes >> first_lane;
    return hn::LoadMaskBits(bytes, reinterpret_cast<const std::uint8_t*>(&bits));
}

template <class Mask>
HWY_INLINE Lanes wide_lanes_of(Mask mask, std::size_t first_lane) {
    Lanes bits = 0;
    hn::StoreMaskBits(words, mask, reinterpret_cast<std::uint8_t*>(&bits));
    return bits << first_lane;
}

HWY_INLINE auto wide_mask_of(Lanes lanes, std::size_t first_lane) {
    const Lanes bits = lanes >> first_lane;
    return hn::LoadMaskBits(words, reinterpret_cast<const std::uint8_t*>(&bits));
}

// Prefetches a tile's row of a plane, since the processor's own prefetcher cannot follow so many rows.
template <class Value>
HWY_INLINE void prefetch_row(const Value* row) {
    for (std::size_t line = 0; line < sizeof(Value); ++line)
        hwy::Prefetch(row + line * tile_width / sizeof(Value));
}

HWY_INLINE ByteMask is_in(const IdSet& set, ByteVector ids) {
#if HWY_TARGET == HWY_SCALAR
    return mask_of(set.contains(hn::GetLane(ids)) ? 1 : 0, 0);
#else
    alignas(16) static constexpr std::array<std::uint8_t, 16> powers{1, 2, 4, 8, 16, 32, 64, 128};
    const ByteVector index = hn::And(hn::ShiftRight<3>(ids), all(15));
    const ByteVector group = hn::IfThenElse(
        hn::TestBit(ids, all(128)), hn::TableLookupBytes(hn::LoadDup128(bytes, set.bits() + 16), index),
        hn::TableLookupBytes(hn::LoadDup128(bytes, set.bits()), index));
    return hn::TestBit(group,
                       hn::TableLookupBytes(hn::LoadDup128(bytes, powers.data()), hn::And(ids, all(7))));
#endif
}

// Returns the lanes of a tile's row whose materials are in the set.
HWY_INLINE Lanes lanes_in(const IdSet& set, const MaterialId* ids) {
    Lanes lanes = 0;
    for (std::size_t i = 0; i < tile_width; i += hn::Lanes(bytes))
        lanes |= lanes_of(is_in(set, hn::LoadU(bytes, ids + i)), i);
    return lanes;
}

HWY_INLINE Lanes lanes_with(MaterialId id, const MaterialId* ids) {
    Lanes lanes = 0;
    for (std::size_t i = 0; i < tile_width; i += hn::Lanes(bytes))
        lanes |= lanes_of(hn::Eq(hn::LoadU(bytes, ids + i), all(id)), i);
    return lanes;
}

}  // namespace scree::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
