// Highway compiles this file once for each instruction set, and picks one at run time.
#include "colour.hpp"
#include "noise.hpp"
#include "plumes.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "plume_kernels.cpp"
#include <hwy/foreach_target.h>
//
#include <hwy/highway.h>

#include "grid/vectors-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace scree::HWY_NAMESPACE {
namespace {

constexpr int field_margin = Plumes::margin;
constexpr int field_width = tile_width + 2 * field_margin;
constexpr int field_height = tile_height + 2 * field_margin;
constexpr int field_cells = field_width * field_height;

// A field covers a tile and its margin, row after row, with a spare row at each end. What a blur carries
// round the end of a row stays within the margin.
struct alignas(64) Field {
    std::uint16_t* cells() { return values.data() + field_width; }

    std::array<std::uint16_t, field_cells + 2 * field_width> values{};
};

constexpr int index_in_field(Point within_tile) {
    return (within_tile.y + field_margin) * field_width + within_tile.x + field_margin;
}

constexpr hn::CappedTag<std::uint16_t, 16> halves;
constexpr hn::RebindToSigned<decltype(halves)> signed_halves;
constexpr hn::Rebind<std::uint8_t, decltype(halves)> narrow_bytes;
constexpr hn::CappedTag<Colour, 8> colour_lanes;
using HalfVector = hn::Vec<decltype(signed_halves)>;
using ColourVector = hn::Vec<decltype(colour_lanes)>;

HWY_INLINE int half_count() {
    return static_cast<int>(hn::Lanes(halves));
}

HWY_INLINE HalfVector half(int value) {
    return hn::Set(signed_halves, static_cast<std::int16_t>(value));
}

HWY_INLINE HalfVector load_half(const std::uint16_t* from) {
    return hn::BitCast(signed_halves, hn::LoadU(halves, from));
}

HWY_INLINE void store_half(HalfVector values, std::uint16_t* to) {
    hn::StoreU(hn::BitCast(halves, values), halves, to);
}

// Returns `amount` in the lanes where `value` is over `limit`.
HWY_INLINE HalfVector where_over(HalfVector value, HalfVector limit, int amount) {
    return hn::IfThenElseZero(hn::Gt(value, limit), half(amount));
}

// Works as `blend` does, but leaves the top byte 0.
HWY_INLINE ColourVector blend_lanes(ColourVector from, ColourVector to, ColourVector part) {
    const ColourVector rest = hn::Sub(hn::Set(colour_lanes, 256), part);
    const auto mixed = [&](Colour channels) HWY_ATTR {
        const ColourVector mask = hn::Set(colour_lanes, channels);
        return hn::And(
            hn::ShiftRight<8>(hn::Add(hn::Mul(hn::And(from, mask), rest), hn::Mul(hn::And(to, mask), part))),
            mask);
    };
    return hn::Or(mixed(0xff00ff), mixed(0x00ff00));
}

// Fills the field with all ones where a cell is open.
HWY_INLINE void find_open(const World& world, Point corner, Field& open) {
    const HalfVector first_heavy = half(world.materials().first_heavy());
    for (int y = 0; y < field_height; ++y) {
        const MaterialId* const ids = world.grid.row(MaterialPlane, corner.y + y) + corner.x;
        for (int x = 0; x < field_width; x += half_count())
            store_half(
                where_over(first_heavy, hn::PromoteTo(signed_halves, hn::LoadU(narrow_bytes, ids + x)), -1),
                open.cells() + y * field_width + x);
    }
}

// Visits the cells of the field that `find` gives, for the 64 cells from a place in a row.
template <class Find, class Visit>
HWY_INLINE void for_each_in_field(const World& world, Point corner, Find find, Visit visit) {
    const Rect area = Rect::at(corner, {field_width, field_height}).clipped(Rect::of(world.size()));
    for (int y = area.top; y < area.bottom; ++y) {
        constexpr int overhang = field_width - tile_width;
        const std::array<Lanes, 2> words{find(Point{corner.x, y}),
                                         find(Point{corner.x + overhang, y}) >> (tile_width - overhang)};
        for (int word = 0; word < 2; ++word) {
            for (Lanes rest = words[static_cast<std::size_t>(word)]; rest != 0; rest &= rest - 1) {
                const int x = word * tile_width + std::countr_zero(rest);
                if (area.contains({corner.x + x, y}))
                    visit(Point{corner.x + x, y}, (y - corner.y) * field_width + x);
            }
        }
    }
}

// Averages each open cell with its two neighbours along one axis, in the rows from `top` up to `bottom`.
HWY_INLINE void blur(const std::uint16_t* from, const std::uint16_t* open, int step, int top, int bottom,
                     std::uint16_t* to) {
    const auto third = hn::Set(halves, 21846);
    for (int index = top * field_width; index < bottom * field_width;
         index += static_cast<int>(hn::Lanes(halves))) {
        const auto sum =
            hn::Add(hn::Add(hn::LoadU(halves, from + index - step), hn::LoadU(halves, from + index + step)),
                    hn::LoadU(halves, from + index));
        hn::StoreU(hn::And(hn::MulHigh(sum, third), hn::LoadU(halves, open + index)), halves, to + index);
    }
}

HWY_INLINE void blur(Field& field, Field& open, int rounds, int spare_rows) {
    Field other;
    for (int left = rounds - 1; left >= 0; --left) {
        const int top = field_margin - spare_rows - left;
        blur(field.cells(), open.cells(), field_width, top, field_height - top, other.cells());
        blur(other.cells(), open.cells(), 1, top, field_height - top, field.cells());
    }
}

constexpr int packed = 16384;  // the density of gas with no gaps
constexpr int field_blocks = field_width / block_side;

// Sums the channels of a block's fumes, each times its cell's weight. They lie two to a word, so that a sum
// takes few additions.
struct Tint {
    void add(Colour colour, unsigned amount) {
        blue_red += (std::uint64_t{colour & 0xffU} | std::uint64_t{colour & 0xff0000U} << 16U) * amount;
        green_opacity += (std::uint64_t{colour >> 8U & 0xffU} | std::uint64_t{colour >> 24U} << 32U) * amount;
        weight += amount;
    }

    std::uint64_t blue_red = 0;
    std::uint64_t green_opacity = 0;
    std::uint64_t weight = 0;
};

// Fills in the mean colour around each block of a tile's row, for each of its cells.
HWY_INLINE void spread_tints(const Tint* first, UnlitRow& colours) {
    const auto sum_of = [](const Tint& a, const Tint& b, const Tint& c) {
        return Tint{a.blue_red + b.blue_red + c.blue_red, a.green_opacity + b.green_opacity + c.green_opacity,
                    a.weight + b.weight + c.weight};
    };
    const auto column = [&](std::ptrdiff_t x) {
        return sum_of(first[x - field_blocks], first[x], first[x + field_blocks]);
    };
    Tint left = column(-1);
    Tint middle = column(0);
    for (std::ptrdiff_t x = 0; x < tile_blocks.width; ++x) {
        const Tint right = column(x + 1);
        const Tint sum = sum_of(left, middle, right);
        left = std::exchange(middle, right);
        const std::uint64_t share =
            sum.weight == 0 ? 0 : (1U << 24U) / static_cast<std::uint32_t>(sum.weight);
        const std::uint64_t even = sum.blue_red * share >> 24U;
        const std::uint64_t odd = sum.green_opacity * share >> 24U;
        const auto opacity = static_cast<Colour>(std::min<std::uint64_t>((odd >> 32U) * 3 / 2, 255));
        std::fill_n(colours.begin() + x * block_side, block_side,
                    static_cast<Colour>((even & 0xffU) | (odd & 0xffU) << 8U | (even >> 16U & 0xff0000U)) |
                        opacity << 24U);
    }
}

// Shades some of a row's cells, and returns whether any of them shows.
HWY_INLINE bool shade_fumes(const std::uint16_t* density, const std::uint16_t* own, int to_the_shade,
                            const Colour* colours, Colour* out) {
    // A bubble has no room to spread, and shows by its own weight.
    const HalfVector thick = hn::Max(load_half(density), hn::ShiftRight<5>(load_half(own)));
    if (hn::AllFalse(signed_halves, hn::Gt(thick, half(packed / 64)))) {
        std::fill_n(out, half_count(), 0);
        return false;
    }
    const auto over = [&](int share, int amount)
                          HWY_ATTR { return where_over(thick, half(packed / share), amount); };
    const HalfVector slope = hn::Sub(load_half(density + to_the_shade), load_half(density - to_the_shade));
    const HalfVector gentle = hn::MulHigh(thick, half(65536 / 5));
    const HalfVector steep = hn::MulHigh(hn::Add(thick, hn::Min(thick, half(packed - 1))), half(65536 / 3));
    alignas(32) std::array<std::array<std::uint16_t, 16>, 3> parts;
    store_half(hn::Add(hn::Add(over(64, 60), over(28, 70)), hn::Add(over(14, 66), over(7, 60))),
               parts[0].data());
    store_half(hn::Add(where_over(slope, gentle, 18), where_over(slope, steep, 22)), parts[1].data());
    store_half(hn::Add(where_over(hn::Neg(slope), gentle, 26), where_over(hn::Neg(slope), steep, 26)),
               parts[2].data());
    for (std::size_t x = 0; x < hn::Lanes(halves); x += hn::Lanes(colour_lanes)) {
        const auto part = [&](std::size_t which) HWY_ATTR {
            return hn::PromoteTo(colour_lanes, hn::LoadU(hn::Rebind<std::uint16_t, decltype(colour_lanes)>(),
                                                         &parts[which][x]));
        };
        const ColourVector colour = hn::LoadU(colour_lanes, colours + x);
        const ColourVector toward = hn::VecFromMask(colour_lanes, hn::Eq(part(2), hn::Zero(colour_lanes)));
        const ColourVector opacity = hn::ShiftRight<8>(hn::Mul(hn::ShiftRight<24>(colour), part(0)));
        hn::StoreU(hn::Or(blend_lanes(colour, toward, hn::Add(part(1), part(2))), hn::ShiftLeft<24>(opacity)),
                   colour_lanes, out + x);
    }
    return true;
}

TileRows fumes_of(const World& world, const Plumes::Inks& inks, Tile tile, UnlitTile& picture) {
    constexpr Colour soot_colour = 0xff28242a;
    const Point corner = tile.cells().grown(field_margin).first();
    const bool has_paint = world.grid.uses(ColourPlane);
    Field open;
    Field density;
    std::array<Tint, std::size_t{field_blocks} * (field_height / block_side)> tints{};
    find_open(world, corner, open);
    for_each_in_field(
        world, corner,
        [&](Point first)
            HWY_ATTR { return lanes_in(inks.fumes, world.grid.row(MaterialPlane, first.y) + first.x); },
        [&](Point at, int index) HWY_ATTR {
            const MaterialId id = world.material_at(at);
            const std::uint8_t shade = world.grid.row(ShadePlane, at.y)[at.x];
            const bool ages = inks.ageing.contains(id);
            const unsigned youth = ages ? 255U - world.grid.row(LifePlane, at.y)[at.x] : 255U;
            Colour colour = colour_of_gas(inks, id, shade, ages ? std::optional(youth) : std::nullopt);
            colour = blend(colour, soot_colour, 56 * static_cast<unsigned>(shade_bits::soot_of(shade)));
            if (const unsigned heat = heat_of_smoke(shade, 255 - youth); heat > 0)
                colour = blend(colour, along(fireball_colours, heat), std::min(3 * heat, 256U));
            if (const Colour paint = has_paint ? world.grid.colours(at.y)[at.x] : 0; paint != 0)
                colour = (colour & opaque) | (blend(colour, paint, (paint >> 24U) + 1) & ~opaque);
            const unsigned weight = std::min(256U, 40 + 2 * youth) * (160 + shade * 3U / 8) / 256;
            density.cells()[index] = static_cast<std::uint16_t>(weight * packed / 256);
            Tint& tint = tints[static_cast<std::size_t>(index / field_width / block_side * field_blocks +
                                                        index % field_width / block_side)];
            tint.add(colour, weight);
        });
    Field own = density;
    blur(density, open, 6, 2);

    // The light comes from above and a little to one side.
    const Point down = world.frame().down;
    const int to_the_shade = (2 * down.y + down.x) * field_width + 2 * down.x + down.y;
    TileRows rows = 0;
    alignas(64) UnlitRow colours;
    for (int y = 0; y < tile_height; ++y) {
        const int first = index_in_field({0, y});
        if (y % block_side == 0)
            spread_tints(
                tints.data() + (y + field_margin) / block_side * field_blocks + field_margin / block_side,
                colours);
        for (int x = 0; x < tile_width; x += half_count()) {
            if (shade_fumes(density.cells() + first + x, own.cells() + first + x, to_the_shade,
                            colours.data() + x, picture[static_cast<std::size_t>(y)].data() + x))
                rows |= static_cast<TileRows>(1U << y);
        }
    }
    return rows;
}

TileRows flames_of(const World& world, const Plumes::Inks& inks, Tile tile, UnlitTile& picture) {
    const Point corner = tile.cells().grown(field_margin).first();
    const Point down = world.frame().down;
    Field open;
    Field heat;
    Field kinds;  // Each has the strength of its strongest source in its high byte, and the flame in its low
                  // one.
    find_open(world, corner, open);
    const auto draw_out = [&](Point from, Point way, int length, unsigned weight, MaterialId flame) HWY_ATTR {
        Point within = from - corner;
        for (; length > 0 && Size{field_width, field_height}.contains(within);
             --length, within = within + way) {
            const int index = within.y * field_width + within.x;
            if (open.cells()[index] == 0) return;
            heat.cells()[index] = static_cast<std::uint16_t>(heat.cells()[index] + weight);
            kinds.cells()[index] =
                std::max(kinds.cells()[index], static_cast<std::uint16_t>(weight / 2 << 8U | flame));
            weight = weight * 13 / 16;
        }
    };
    const bool has_burning = world.grid.uses(BurnPlane);
    for_each_in_field(
        world, corner,
        [&](Point first) HWY_ATTR {
            return lanes_in(inks.flames, world.grid.row(MaterialPlane, first.y) + first.x) |
                   (has_burning ? ~lanes_with(0, world.grid.row(BurnPlane, first.y) + first.x) : 0);
        },
        [&](Point at, int /*index*/) HWY_ATTR {
            const MaterialId id = world.material_at(at);
            if (inks.flames.contains(id))
                return draw_out(at, down, 4, 255U - world.grid.row(LifePlane, at.y)[at.x] * 3U / 4, id);
            // A flame stands on its fuel.
            if (const auto [flame, weight] = inks.fuels[id]; weight > 0)
                draw_out(at - down, Point{} - down, 5, weight, flame);
        });
    blur(heat, open, 2, 0);
    Field other;
    for (const int step : {field_width, 1, field_width, 1}) {
        const std::uint16_t* const from = (step == 1 ? other : kinds).cells();
        std::uint16_t* const to = (step == 1 ? kinds : other).cells();
        for (int index = (field_margin - 1) * field_width;
             index < (field_height - field_margin + 1) * field_width; index += half_count())
            store_half(hn::Max(hn::Max(load_half(from + index - step), load_half(from + index + step)),
                               load_half(from + index)),
                       to + index);
    }

    // The streaks rise a little faster than the flames do.
    const Streaks& noise = streaks(down.y != 0);
    const auto risen = static_cast<int>(world.counters.tick % 1024 * 5 / 4);
    TileRows rows = 0;
    for (int y = 0; y < tile_height; ++y) {
        const std::uint16_t* const here = heat.cells() + index_in_field({0, y});
        const std::uint8_t* const streak = noise.row_from(tile.cells().first() + Point{0, y} + down * risen);
        alignas(64) std::array<std::uint8_t, tile_width> tones;
        for (int x = 0; x < tile_width; x += half_count()) {
            const HalfVector boost =
                hn::Add(hn::ShiftRight<1>(hn::PromoteTo(signed_halves, hn::LoadU(narrow_bytes, streak + x))),
                        half(20));
            const HalfVector strength =
                hn::Mul(hn::ShiftRight<1>(hn::Min(load_half(here + x), half(440))), boost);
            HalfVector tone = half(0);
#pragma GCC unroll 8
            for (const int least : {1150, 1900, 3000, 4600, 6800, 9600, 13500, 19000})
                tone = hn::Add(tone, where_over(strength, half(least), 1));
            hn::StoreU(hn::DemoteTo(narrow_bytes, tone), narrow_bytes, tones.data() + x);
        }
        const Lanes lit = ~lanes_with(0, tones.data());
        if (lit == 0) continue;
        rows |= static_cast<TileRows>(1U << y);
        UnlitRow& out = picture[static_cast<std::size_t>(y)] = {};
        for (Lanes rest = lit; rest != 0; rest &= rest - 1) {
            const int x = std::countr_zero(rest);
            const auto place = static_cast<std::size_t>(x);
            out[place] = inks.tongues[kinds.cells()[index_in_field({x, y})] & 255U][tones[place] - 1U];
        }
    }
    return rows;
}

void lay_row(const UnlitRow& picture, Unlit marks, Unlit* row) {
    for (std::size_t x = 0; x < tile_width; x += hn::Lanes(colour_lanes)) {
        const ColourVector front = hn::LoadU(colour_lanes, picture.data() + x);
        const ColourVector behind = hn::LoadU(colour_lanes, row + x);
        const ColourVector opacity = hn::IfThenElseZero(
            hn::TestBit(behind, hn::Set(colour_lanes, unlit::open)), hn::ShiftRight<24>(front));
        const ColourVector is_thick = hn::ShiftRight<7>(opacity);
        const ColourVector top = hn::Or(hn::And(behind, hn::Set(colour_lanes, opaque)),
                                        hn::Mul(is_thick, hn::Set(colour_lanes, marks)));
        hn::StoreU(hn::Or(blend_lanes(behind, front, hn::Add(opacity, is_thick)), top), colour_lanes,
                   row + x);
    }
}

}  // namespace
}  // namespace scree::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace scree {

HWY_EXPORT(fumes_of);
HWY_EXPORT(flames_of);
HWY_EXPORT(lay_row);

TileRows plume_kernels::draw_fumes(const World& world, const Plumes::Inks& inks, Tile tile,
                                   UnlitTile& picture) {
    return HWY_DYNAMIC_DISPATCH(fumes_of)(world, inks, tile, picture);
}

TileRows plume_kernels::draw_flames(const World& world, const Plumes::Inks& inks, Tile tile,
                                    UnlitTile& picture) {
    return HWY_DYNAMIC_DISPATCH(flames_of)(world, inks, tile, picture);
}

void plume_kernels::lay_over(const UnlitRow& picture, Unlit marks, Unlit* row) {
    HWY_DYNAMIC_DISPATCH(lay_row)(picture, marks, row);
}

}  // namespace scree
#endif
