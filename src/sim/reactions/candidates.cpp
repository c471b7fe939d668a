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

// The cells of a tile's row that have one of those beside them, or with `corners`, at a corner.
template <class Test>
HWY_INLINE Lanes lanes_next_to(const std::uint8_t* row, std::ptrdiff_t stride, bool corners, Test test) {
    Lanes lanes = 0;
    for (std::size_t i = 0; i < tile_width; i += hn::Lanes(bytes)) {
        const std::uint8_t* const cell = row + i;
        ByteMask any =
            hn::Or(hn::Or(test(cell - 1), test(cell + 1)), hn::Or(test(cell - stride), test(cell + stride)));
        for (const std::ptrdiff_t offset : {-stride, stride}) {
            if (corners) any = hn::Or(any, hn::Or(test(cell + offset - 1), test(cell + offset + 1)));
        }
        lanes |= lanes_of(any, i);
    }
    return lanes;
}

template <class Test>
HWY_INLINE Lanes lanes_where(const Energy* energies, Lanes among, Test test) {
    Lanes lanes = 0;
    for (Lanes rest = among; rest != 0;) {
        const auto i = static_cast<std::size_t>(std::countr_zero(rest)) & ~(hn::Lanes(words) - 1);
        lanes |= wide_lanes_of(test(energies + i), i);
        rest &= ~Lanes{0} << i << hn::Lanes(words);
    }
    return lanes & among;
}

Candidates candidates_in(const Cells& cells, const NeedsTable& table, const std::uint8_t* row,
                         std::ptrdiff_t up) {
    Candidates found{.needy = lanes_in(table.any, row)};
    if (found.needy == 0) return found;
    found.likely = lanes_in(table.always, row);
    const std::ptrdiff_t stride = cells.row_stride;
    const Energy* const energies = &cells.energy(row);
    // A row holds few materials, so each is tested in all its cells at once.
    for (Lanes rest = found.needy & ~found.likely; rest != 0;) {
        const MaterialId id = row[std::countr_zero(rest)];
        const Lanes alike = lanes_with(id, row);
        rest &= ~alike;
        const NeedsTable::Entry& entry = table.by_id[id];
        Lanes met = 0;
        Lanes exposed = alike & lanes_next_to(row, stride, false, [&](const std::uint8_t* cell) HWY_ATTR {
                            return hn::Ne(hn::LoadU(bytes, cell), all(id));
                        });
        if ((entry.needs & WhenPartnered) != 0 && exposed != 0)
            met = lanes_next_to(row, stride, false, [&](const std::uint8_t* cell) HWY_ATTR {
                return is_in(*entry.partners, hn::LoadU(bytes, cell));
            });
        if ((entry.needs & WhenWarm) != 0)
            met |= lanes_where(energies, alike, [](const Energy* own) HWY_ATTR {
                return hn::Ne(hn::Load(words, own), hn::Zero(words));
            });
        if ((entry.needs & WhenWarmerThanAbove) != 0)
            met |= lanes_where(energies, alike, [&](const Energy* own) HWY_ATTR {
                return hn::Gt(hn::Load(words, own), hn::LoadU(words, own + up));
            });
        if ((entry.needs & (WhenKindled | WhenExposed)) != 0) {
            const std::ptrdiff_t burn = BurnPlane * cells.plane_stride;
            if ((entry.needs & WhenExposed) == 0 && exposed != 0) {
                exposed &=
                    lanes_where(energies, exposed,
                                [&](const Energy* own) HWY_ATTR {
                                    return hn::Gt(hn::Load(words, own), hn::Set(words, entry.kindling - 1));
                                }) |
                    lanes_next_to(row, stride, true, [&](const std::uint8_t* cell) HWY_ATTR {
                        return hn::Or(is_in(*table.flames, hn::LoadU(bytes, cell)),
                                      hn::Not(is_zero(hn::LoadU(bytes, cell + burn))));
                    });
            }
            met |= exposed | ~lanes_with(0, row + burn);
        }
        found.likely |= met & alike;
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
