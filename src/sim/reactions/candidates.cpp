// Highway compiles this file once for each instruction set, and picks one at run time.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "reactions/candidates.cpp"
#include <hwy/foreach_target.h>  // must precede highway.h
//
#include <hwy/highway.h>

#include "candidates.hpp"
#include "grid/vectors-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace scree::HWY_NAMESPACE {
namespace {

// Returns the cells of a tile's row that have a neighbour which passes `test`. `corners` adds the diagonals.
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

// In may_react() and may_burn(), `alike` is a row's cells of one material, and `exposed` is those of them
// that touch another material.
HWY_INLINE Lanes may_react(const Cells& cells, const NeedsTable::Entry& entry, const std::uint8_t* row,
                           Lanes alike, Lanes exposed) {
    if ((entry.needs & AlwaysReacts) != 0) return alike;
    Lanes met = 0;
    if ((entry.needs & ReactsWhenPartnered) != 0 && exposed != 0)
        met = lanes_next_to(row, cells.row_stride, false, [&](const std::uint8_t* cell) HWY_ATTR {
            return is_in(*entry.partners, hn::LoadU(bytes, cell));
        });
    if ((entry.needs & ReactsWhenWarm) != 0)
        met |= lanes_where(&cells.energy(row), alike, [](const Energy* own) HWY_ATTR {
            return hn::Ne(hn::Load(words, own), hn::Zero(words));
        });
    return met & alike;
}

HWY_INLINE Lanes may_burn(const Cells& cells, const NeedsTable::Entry& entry, const IdSet& flames,
                          const std::uint8_t* row, Lanes alike, Lanes exposed) {
    if ((entry.needs & AlwaysBurns) != 0) return alike;
    if ((entry.needs & (BurnsWhenKindled | BurnsWhenExposed)) == 0) return 0;
    const std::ptrdiff_t burn = BurnPlane * cells.plane_stride;
    Lanes met = (entry.needs & BurnsInside) != 0 ? alike : exposed;
    if ((entry.needs & BurnsWhenExposed) == 0 && met != 0) {
        met &= lanes_where(&cells.energy(row), met,
                           [&](const Energy* own) HWY_ATTR {
                               return hn::Gt(hn::Load(words, own), hn::Set(words, entry.kindling - 1));
                           }) |
               lanes_next_to(row, cells.row_stride, true, [&](const std::uint8_t* cell) HWY_ATTR {
                   return hn::Or(is_in(flames, hn::LoadU(bytes, cell)),
                                 hn::Not(is_zero(hn::LoadU(bytes, cell + burn))));
               });
    }
    return (met | ~lanes_with(0, row + burn)) & alike;
}

Candidates candidates_in(const Cells& cells, const NeedsTable& table, const std::uint8_t* row,
                         std::ptrdiff_t up) {
    Candidates found{.needy = lanes_in(table.any, row)};
    // A row holds few materials, so each is tested in all its cells at once.
    for (Lanes rest = found.needy; rest != 0;) {
        const MaterialId id = row[std::countr_zero(rest)];
        const Lanes alike = lanes_with(id, row);
        rest &= ~alike;
        const NeedsTable::Entry& entry = table.by_id[id];
        const Lanes exposed =
            alike & lanes_next_to(row, cells.row_stride, false, [&](const std::uint8_t* cell) HWY_ATTR {
                return hn::Ne(hn::LoadU(bytes, cell), all(id));
            });
        found.reacting |= may_react(cells, entry, row, alike, exposed);
        found.burning |= may_burn(cells, entry, *table.flames, row, alike, exposed);
        if ((entry.needs & Acts) != 0) {
            found.likely |= alike;
        } else if ((entry.needs & ConvectsWhenWarmerThanAbove) != 0) {
            found.likely |= lanes_where(&cells.energy(row), alike, [&](const Energy* own) HWY_ATTR {
                return hn::Gt(hn::Load(words, own), hn::LoadU(words, own + up));
            });
        }
    }
    found.likely |= found.reacting | found.burning;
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
