// Highway compiles this file once for each instruction set, and picks one at run time.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "liquids/survey.cpp"
#include <hwy/foreach_target.h>  // must precede highway.h
//
#include <hwy/highway.h>

#include "grid/vectors-inl.hpp"
#include "survey.hpp"

HWY_BEFORE_NAMESPACE();
namespace scree::HWY_NAMESPACE {
namespace {

void survey_rows(Cells cells, const MaterialTable& materials, const Frame& /*unused*/, Block& block) {
    const ByteVector first_heavy = all(materials.first_heavy());
    const ByteVector first_solid = all(materials.first_solid());
    const ByteVector heavy_ids = all(materials.first_solid() - materials.first_heavy());
    std::uint8_t* row = cells.at({block.first_place, block.first_line});
    for (std::size_t line = 0; line < tile_height; ++line, row += cells.row_stride) {
        prefetch_row(row + 2 * tile_width);
        Lanes calm = 0;
        for (std::size_t i = 0; i < tile_width; i += hn::Lanes(bytes)) {
            calm |= lanes_of(is_in(materials.liquids(), hn::Load(bytes, row + i)), i);
        }
        if (calm == 0) continue;
        prefetch_row(cells.in(VelocityYPlane, row) + tile_width);
        Lanes level = 0;
        Lanes same = 0;
        Lanes beside = 0;
        Lanes walled = 0;
        for (std::size_t i = 0; i < tile_width; i += hn::Lanes(bytes)) {
            const ByteVector here = hn::Load(bytes, row + i);
            const ByteVector left = hn::LoadU(bytes, row + i - 1);
            const ByteVector right = hn::LoadU(bytes, row + i + 1);
            level |= lanes_of(is_zero(hn::Load(bytes, cells.in(VelocityYPlane, row) + i)), i);
            walled |= lanes_of(at_most(first_solid, hn::Max(left, right)), i);
            same |= lanes_of(hn::Eq(here, left), i);
            beside |= lanes_of(
                hn::Or(hn::AndNot(hn::Eq(here, left), hn::Lt(hn::Sub(left, first_heavy), heavy_ids)),
                       hn::AndNot(hn::Eq(here, right), hn::Lt(hn::Sub(right, first_heavy), heavy_ids))),
                i);
        }
        block.calm[line] = calm & level;
        block.same_as_previous[line] = same & block.calm[line];
        block.beside_other_loose[line] = beside & block.calm[line];
        block.beside_solid[line] = walled & block.calm[line];
    }
}

}  // namespace

Surveyor survey() {
    return survey_rows;
}

}  // namespace scree::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace scree {
namespace {

void survey_cells(Cells cells, const MaterialTable& materials, const Frame& frame, Block& block) {
    const std::ptrdiff_t across = cells.offset(frame.across);
    for (int place = 0; place < block.places; ++place) {
        const Lanes bit = Lanes{1} << place;
        for (std::size_t line = 0; line < tile_height; ++line) {
            std::uint8_t* const cell =
                cells.at(frame.cell(block.first_place + place, block.first_line + static_cast<int>(line)));
            if (!materials.liquids().contains(*cell) || *cells.in(frame.down_plane(), cell) != 0) continue;
            const auto is_other_loose = [&](MaterialId id) {
                return id != *cell && id >= materials.first_heavy() && id < materials.first_solid();
            };
            block.calm[line] |= bit;
            if (std::max(cell[-across], cell[across]) >= materials.first_solid())
                block.beside_solid[line] |= bit;
            if (cell[-across] == *cell) block.same_as_previous[line] |= bit;
            if (is_other_loose(cell[-across]) || is_other_loose(cell[across]))
                block.beside_other_loose[line] |= bit;
        }
    }
}

}  // namespace

HWY_EXPORT(survey);

Surveyor vector_survey() {
    return HWY_DYNAMIC_DISPATCH(survey)();
}

Surveyor portable_survey() {
    return survey_cells;
}

}  // namespace scree
#endif
