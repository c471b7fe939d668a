#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "survey.cpp"
#include <hwy/foreach_target.h>  // must precede highway.h
//
#include "grid/vectors-inl.hpp"
#include "survey.hpp"

HWY_BEFORE_NAMESPACE();
namespace scree::HWY_NAMESPACE {
namespace {

constexpr std::size_t energies_a_line = line_bytes / sizeof(Energy);

HWY_INLINE Lanes not_blank(const std::uint8_t* row) {
    Lanes blank = 0;
    for (std::size_t x = 0; x < tile_width; x += hn::Lanes(bytes))
        blank |= lanes_of(is_zero(hn::LoadU(bytes, row + x)), x);
    return ~blank;
}

HWY_INLINE Lanes glowing(const MaterialId* ids, const Energy* energies, Lanes heavy,
                         const SurveyTerms& terms) {
    const hn::CappedTag<Energy, tile_width> wide;
    const hn::Rebind<MaterialId, decltype(wide)> narrow;
    const auto colder = [&](std::size_t x, hn::Vec<decltype(wide)> limit) HWY_ATTR {
        Lanes bits = 0;
        hn::StoreMaskBits(wide, hn::Lt(hn::LoadU(wide, energies + x), limit),
                          reinterpret_cast<std::uint8_t*>(&bits));
        return bits << x;
    };
    Lanes cold = ~heavy;
    for (std::size_t x = 0; x < tile_width; x += hn::Lanes(wide))
        cold |= colder(x, hn::Set(wide, terms.least_glow));
    if (~cold == 0) return 0;
    for (std::size_t x = 0; x < tile_width; x += hn::Lanes(wide))
        cold |= colder(x, hn::GatherIndex(wide, terms.first_glow.data(),
                                          hn::PromoteTo(wide, hn::LoadU(narrow, ids + x))));
    return ~cold;
}

// Prefetches the flows from which shock waves are drawn.
void fetch_flows(const Air& air, Tile tile) {
    if (!air.moving.contains(tile)) return;
    const Point first = block_of(tile.cells().first());
    for (int y = -1; y < tile_blocks.height; ++y) {
        for (const int x : {0, tile_blocks.width - 1}) {
            if (y >= 0) __builtin_prefetch(air.at(AirRight, first + Point{x, y}));
            __builtin_prefetch(air.at(AirDown, first + Point{x, y}));
        }
    }
}

Survey survey_tile(const World& world, Tile tile, const SurveyTerms& terms) {
    const Grid& grid = world.grid;
    const Rect area = tile.cells_in(world.size());
    const Lanes inside = ~Lanes{0} >> (tile_width - area.width());
    const ByteVector first_heavy = all(world.materials().first_heavy());
    const bool has_heat = grid.uses(HeatPlane);
    const bool has_liquid = world.present.meets(world.materials().liquids());
    const bool has_glass = world.present.meets(terms.glassy);
    const bool has_charge = grid.uses(ChargePlane);
    const auto y_of = [&](std::size_t line) {
        return std::min(area.top + static_cast<int>(line), area.bottom - 1);
    };
    fetch_flows(world.air, tile);
    Survey survey;
    for (std::size_t line = 0; line < tile_height; ++line) {
        const auto row = [&](Plane plane) { return grid.row(plane, y_of(line)) + area.left; };
        Lanes heavy = 0;
        Lanes charged = 0;
        for (std::size_t x = 0; x < tile_width; x += hn::Lanes(bytes)) {
            const ByteVector ids = hn::LoadU(bytes, row(MaterialPlane) + x);
            heavy |= lanes_of(at_most(first_heavy, ids), x);
            charged |= lanes_of(is_in(terms.parts, ids), x);
        }
        __builtin_prefetch(row(MaterialPlane) + tile_width);
        if (has_charge) {
            charged |= not_blank(row(ChargePlane));
            __builtin_prefetch(row(ChargePlane) + tile_width);
        }
        const Lanes matter = not_blank(row(MaterialPlane)) & inside;
        survey[line] = {.heavy = heavy & inside, .gases = matter & ~heavy, .charged = charged & inside};
        if (matter == 0) continue;
        __builtin_prefetch(row(ShadePlane));
        if (has_heat) {
            __builtin_prefetch(row(BurnPlane));
            __builtin_prefetch(row(OfPlane));
            if (survey[line].gases != 0) __builtin_prefetch(row(LifePlane));
        }
        if (survey[line].heavy == 0) continue;
        if (has_liquid)
            survey[line].liquids = lanes_in(world.materials().liquids(), row(MaterialPlane)) & inside;
        if (has_glass) survey[line].glassy = lanes_in(terms.glassy, row(MaterialPlane)) & inside;
        __builtin_prefetch(row(VelocityXPlane));
        __builtin_prefetch(row(VelocityYPlane));
        if (!has_heat) continue;
        for (std::size_t x = 0; x < tile_width; x += energies_a_line)
            __builtin_prefetch(grid.energies(y_of(line)) + area.left + x);
    }
    for (std::size_t line = 0; line < tile_height; ++line) {
        const Lanes firm = survey[line].heavy & ~survey[line].liquids;
        for (std::size_t x = 0; x < tile_width && firm != 0; x += hn::Lanes(bytes)) {
            const ByteVector shades = hn::LoadU(bytes, grid.row(ShadePlane, y_of(line)) + area.left + x);
            survey[line].sooty |=
                firm & lanes_of(hn::Not(is_zero(hn::And(shades, all(shade_bits::soot)))), x);
        }
    }
    if (!has_heat) return survey;
    for (std::size_t line = 0; line < tile_height; ++line) {
        const auto row = [&](Plane plane) { return grid.row(plane, y_of(line)) + area.left; };
        RowSurvey& found = survey[line];
        if ((found.heavy | found.gases) == 0) continue;
        found.fiery = not_blank(row(BurnPlane)) & inside;
        if (found.heavy == 0) continue;
        found.fiery |= (not_blank(row(OfPlane)) & found.heavy) |
                       glowing(row(MaterialPlane), grid.energies(y_of(line)) + area.left, found.heavy, terms);
    }
    return survey;
}

}  // namespace
}  // namespace scree::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace scree {

HWY_EXPORT(survey_tile);

Survey survey_of(const World& world, Tile tile, const SurveyTerms& terms) {
    return HWY_DYNAMIC_DISPATCH(survey_tile)(world, tile, terms);
}

}  // namespace scree
#endif
