// Highway compiles this file once for each instruction set, and picks one at run time.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "reactions/candidates.cpp"
#include <hwy/foreach_target.h>  // must precede highway.h
//
#include <hwy/highway.h>

#include "candidates.hpp"
#include "vectors-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace scree::HWY_NAMESPACE {
namespace {

Candidates candidates_in(const Cells& cells, const NeedsTable& needs, const std::uint8_t* row,
                         std::ptrdiff_t up) {
    Candidates found;
    Lanes warm = 0;
    Lanes convecting = 0;
    for (std::size_t i = 0; i < tile_width; i += hn::Lanes(bytes)) {
        const std::uint8_t* const cell = row + i;
        const ByteVector ids = hn::Load(bytes, cell);
        const ByteMask needy = is_in(needs.any, ids);
        if (hn::AllFalse(bytes, needy)) continue;
        found.needy |= lanes_of(needy, i);
        ByteVector unlike = hn::Load(bytes, cells.bytes_in(BurnPlane, cell));
        for (const std::ptrdiff_t offset : {std::ptrdiff_t{-1}, {1}, -cells.row_stride, cells.row_stride})
            unlike = hn::Or(unlike, hn::Xor(ids, hn::LoadU(bytes, cell + offset)));
        const ByteMask buried = hn::AndNot(is_in(needs.always, ids), hn::And(needy, is_zero(unlike)));
        found.likely |= lanes_of(hn::AndNot(buried, needy), i);
        if (hn::AllFalse(bytes, buried)) continue;
        warm |= lanes_of(is_in(needs.warm, ids), i);
        convecting |= lanes_of(is_in(needs.convecting, ids), i);
    }
    const Energy* const stored = &cells.energy(row);
    for (std::size_t i = 0; i < tile_width && (warm | convecting) >> i != 0; i += hn::Lanes(words)) {
        const auto energy = hn::Load(words, stored + i);
        found.likely |= warm & wide_lanes_of(hn::Ne(energy, hn::Zero(words)), i);
        if (convecting != 0)
            found.likely |= convecting & wide_lanes_of(hn::Gt(energy, hn::LoadU(words, stored + i + up)), i);
    }
    return found;
}

}  // namespace

CandidateFinder finder() {
    return candidates_in;
}

}  // namespace scree::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace scree {

HWY_EXPORT(finder);

CandidateFinder candidate_finder() {
    return HWY_DYNAMIC_DISPATCH(finder)();
}

}  // namespace scree
#endif
