#include "shader.hpp"

#include <cmath>
#include <utility>

#include "colour.hpp"
#include "grid/speed.hpp"
#include "shader_row.hpp"

namespace scree {
namespace {

constexpr unsigned shades = 32;
constexpr std::array<Colour, 3> dusk{0xff0d1020, 0xff181c33, 0xff2c2740};  // the backdrop, top to bottom
constexpr Colour daylight = 0xfffff6e0;
constexpr Colour foam = 0xfff0faff;

constexpr std::array<Colour, 6> embers{0xff5c1408, 0xffc0300a, 0xffff7a1a,
                                       0xffffc84a, 0xfffff0b8, 0xffffffff};
// These thresholds are in degrees above room temperature.
constexpr float first_glow = 430;
constexpr float white_heat = 2300;

// A cell's facing has two bits. `on_top` means open space above. `other_face` means that a solid has open
// space below, or that a liquid is running.
constexpr unsigned on_top = 1;
constexpr unsigned other_face = 2;
constexpr unsigned facings = 4;

constexpr std::size_t lut_index(MaterialId material, unsigned facing, unsigned shade) {
    return (material * facings + facing) * shades + shade * shades / 256;
}

Unlit marks_of(State state) {
    switch (state) {
        case State::Liquid: return 0;  // Its depth darkens it instead.
        case State::Powder: return unlit::darkening(60);
        case State::Solid: return unlit::darkening(72);
        default: return unlit::open | unlit::darkening(72);
    }
}

Colour faced(Colour colour, State state, unsigned facing) {
    if (state == State::Liquid) {
        const Colour pale = blend(colour, foam, 170);
        return blend(colour, pale,
                     ((facing & on_top) != 0 ? 210 : 0) + ((facing & other_face) != 0 ? 44 : 0));
    }
    if ((facing & on_top) != 0) return blend(colour, daylight, 56);
    return (facing & other_face) != 0 && state == State::Solid ? blend(colour, opaque, 72) : colour;
}

Colour over(Colour behind, Colour colour) {
    return blend(behind, colour, (colour >> 24U) + 1);
}

// A glow is deeper in hue than its source, which keeps it from washing out to grey.
Colour glow_of(Colour colour) {
    const unsigned brightest = std::max({colour & 255U, colour >> 8U & 255U, colour >> 16U & 255U});
    const auto deepened = [&](unsigned shift) {
        const unsigned own = colour >> shift & 255U;
        return (own == brightest ? own : own * (own + 96) / 512) << shift;
    };
    return deepened(0) | deepened(8) | deepened(16);
}

// Even white heat gives a warm light: a white one would look like fog.
Colour firelight_of(Colour colour) {
    return (colour & 0xff0000U) | (colour >> 8U & 255U) * 76 / 256 << 8U | (colour & 255U) / 20;
}

// Counts the heavy cells of each block. Past the world's edge, its last cells count again.
void count_filled(const Survey& survey, int width, TileSources::Sums& filled) {
    constexpr Lanes pairs = 0x5555'5555'5555'5555;
    constexpr Lanes fours = 0x3333'3333'3333'3333;
    constexpr Lanes even_blocks = 0x0f0f'0f0f'0f0f'0f0f;
    const Lanes last = Lanes{1} << (width - 1);
    for (std::size_t top = 0; top < tile_height; top += block_side) {
        // Each block's count takes one byte of these.
        Lanes even = 0;
        Lanes odd = 0;
        for (std::size_t line = top; line < top + block_side; ++line) {
            Lanes counts = survey[line].heavy | (Lanes{0} - (survey[line].heavy & last));
            counts -= counts >> 1U & pairs;
            counts = (counts & fours) + (counts >> 2U & fours);
            even += counts & even_blocks;
            odd += counts >> 4U & even_blocks;
        }
        std::uint16_t* const sums = &filled[top / block_side * tile_blocks.width];
        for (std::size_t block = 0; block < tile_blocks.width; block += 2, even >>= 8U, odd >>= 8U) {
            sums[block] = even & 255U;
            sums[block + 1] = odd & 255U;
        }
    }
}

}  // namespace

Shader::Shader(const World& world, Look look)
    : look_(look),
      lit_(look.light && look.view == View::Normal),
      lut_(world.materials().size() * facings * shades),
      gases_(std::size_t{world.materials().first_heavy()} * shades),
      flames_(world.materials().chemistry().tags().flame) {
    const MaterialTable& materials = world.materials();
    if (lit_) depths_.emplace(world.size(), static_cast<int>(deepest_shade) * one_cell);
    if (look.view == View::Pressure) depths_.emplace(world.size(), std::numeric_limits<std::uint16_t>::max());
    terms_.least_glow = std::numeric_limits<Energy>::max();
    for (unsigned step = 0; step < embers_.size(); ++step) embers_[step] = along(embers, step);
    for (std::size_t index = 0; index < materials.size(); ++index) {
        const auto id = static_cast<MaterialId>(index);
        const Material& material = materials[id];
        const PartKind& kind = materials.wiring().kinds[id];
        const bool glows = materials.chemistry().tags().glows.contains(id);
        if (glows && id < materials.first_heavy()) flames_.insert(id);
        if (kind.facings > 0 || material.behaviour == Behaviour::Switch ||
            material.behaviour == Behaviour::Lamp || (glows && id >= materials.first_heavy()))
            terms_.parts.insert(id);
        terms_.first_glow[id] = id < materials.first_heavy()
                                    ? std::numeric_limits<Energy>::max()
                                    : static_cast<Energy>(materials.thermals()[{id}].capacity * first_glow);
        terms_.least_glow = std::min(terms_.least_glow, terms_.first_glow[id]);
        for (unsigned shade = 0; shade < 256; shade += 256 / shades) {
            const Colour own = along(material.colours, shade);
            if (id < materials.first_heavy()) gases_[id * shades + shade * shades / 256] = own;
            for (unsigned facing = 0; facing < facings; ++facing) {
                Colour colour = faced(over(dusk[1], own), material.state, facing);
                if (look.view == View::Flat) colour = flat_colour(material);
                if (look.view == View::State) colour = state_colour(material.state);
                lut_[lut_index(id, facing, shade)] = (colour & rgb) | marks_of(material.state);
            }
        }
    }
}

void Shader::paint(const World& world, Tile tile, Colour* pixels, std::ptrdiff_t pitch) const {
    const Survey survey = survey_of(world, tile, terms_);
    TileSources unused;
    for (std::size_t line = 0; line < tile_height; ++line, pixels += pitch) {
        Row row(world, tile, line, survey, pixels, unused);
        row.backdrop = backdrop_at(row.y, world.size());
        shade_row(row);
        for (std::size_t x = 0; x < tile_width; ++x) pixels[x] |= opaque;
    }
}

TileRows Shader::shade(const World& world, Tile tile, UnlitTile& cells, TileRows& bare,
                       TileSources& sources) const {
    const Survey survey = survey_of(world, tile, terms_);
    count_filled(survey, tile.cells().clipped(Rect::of(world.size())).width(), sources.filled);
    const unsigned was_bare = std::exchange(bare, 0);
    if (!look_.found) {
        for (std::size_t line = 0; line < tile_height; ++line) {
            const RowSurvey& found = survey[line];
            if ((found.heavy | found.gases | found.charged) == 0) bare |= static_cast<TileRows>(1U << line);
        }
    }
    const unsigned settled = was_bare & bare;
    for (std::size_t line = 0; line < tile_height; ++line) {
        if ((settled >> line & 1U) != 0) continue;
        for (std::size_t x = 0; x < tile_width; x += line_bytes / sizeof(Unlit))
            __builtin_prefetch(&cells[line][x]);
    }
    TileRows changed = 0;
    alignas(line_bytes) UnlitRow fresh;
    for (std::size_t line = 0; line < tile_height; ++line) {
        Row row(world, tile, line, survey, fresh.data(), sources);
        if (line % block_side == 0) add_shock(row);
        if ((settled >> line & 1U) != 0) continue;
        row.backdrop = backdrop_at(row.y, world.size());
        shade_row(row);
        if (fresh == cells[line]) continue;
        cells[line] = fresh;
        changed |= static_cast<TileRows>(1U << line);
    }
    return changed;
}

Unlit Shader::backdrop_at(int y, Size world) const {
    if (look_.view != View::Normal) return lut_[0];
    return (along(dusk, static_cast<unsigned>(y * 256 / world.height)) & rgb) | marks_of(State::Empty);
}

void Shader::shade_row(const Row& row) const {
    if (look_.view == View::Heat || look_.view == View::Speed) {
        shade_quantity(row);
    } else {
        shade_matter(row);
    }
    if (shows_air(look_.view)) shade_air(row);
    if (look_.found) pick_out(row);
}

void Shader::shade_matter(const Row& row) const {
    const bool normal = look_.view == View::Normal;
    const Lanes matter = row.cells.heavy | row.cells.gases;
    std::fill_n(row.out, tile_width, Unlit{row.backdrop});
    if (const Lanes plain = normal ? row.cells.heavy : matter; plain != 0) look_up(row, plain);
    if (row.cells.liquids != 0 && lit_) add_depth(row);
    if (matter != 0 && look_.view != View::State && row.world.grid.uses(ColourPlane)) add_decoration(row);
    if (!normal) return;
    if (row.cells.liquids != 0) add_foam(row);
    if (row.cells.gases != 0) add_gases(row);
    if (row.cells.fiery != 0) add_fire(row);
    if (row.cells.charged != 0) add_charge(row);
}

void Shader::look_up(const Row& row, Lanes cells) const {
    const World& world = row.world;
    const MaterialId* const ids = row.plane(MaterialPlane);
    const MaterialId first_heavy = world.materials().first_heavy();
    const MaterialId first_solid = world.materials().first_solid();
    const MaterialId* const above = world.grid.row(MaterialPlane, std::max(row.y - 1, 0)) + row.left;
    const MaterialId* const below =
        world.grid.row(MaterialPlane, std::min(row.y + 1, world.size().height - 1)) + row.left;
    const std::uint8_t* const shade = row.plane(ShadePlane);
    const std::uint8_t* const across = row.plane(VelocityXPlane);
    const std::uint8_t* const down = row.plane(VelocityYPlane);
    // The loop has no branches, so that it vectorises. In a shower of grains, half would be mispredicted.
    std::array<std::uint16_t, tile_width> indices;
    for (std::size_t x = 0; x < tile_width; ++x) {
        const auto is = [](bool truth) { return static_cast<std::uint8_t>(truth); };
        const auto other = static_cast<std::uint8_t>(
            (is(ids[x] >= first_solid) & is(below[x] < first_heavy)) | is((across[x] | down[x]) != 0));
        const auto facing =
            static_cast<std::uint8_t>(is(above[x] < first_heavy) * on_top + other * other_face);
        indices[x] =
            static_cast<std::uint16_t>((ids[x] * facings + facing) * shades + shade[x] / (256 / shades));
    }
    const Unlit* const lut = lut_.data();
    Unlit* const out = row.out;
    if (~cells == 0) {
        for (std::size_t x = 0; x < tile_width; ++x) out[x] = lut[indices[x]];
        return;
    }
    for (; cells != 0; cells &= cells - 1) {
        const auto x = static_cast<std::size_t>(std::countr_zero(cells));
        out[x] = lut[indices[x]];
    }
}

void Shader::add_decoration(const Row& row) const {
    const Colour* const colours = row.world.grid.colours(row.y) + row.left;
    const std::uint8_t* const shade = row.plane(ShadePlane);
    const Lanes tinted = row.world.settings().flow ? row.cells.liquids : 0;
    for (int x = 0; x < row.width; ++x) {
        if (colours[x] == 0) continue;
        // A little of the grain shows through, so that painted sand still looks like sand.
        Colour paint = look_.view == View::Flat
                           ? colours[x]
                           : blend(colours[x], colours[x] & opaque, (255U - shade[x]) / 10);
        // A little ink goes a long way in a liquid.
        if ((tinted >> x & 1U) != 0)
            paint = (paint & rgb) | static_cast<Colour>(std::sqrt(static_cast<float>(255 * (paint >> 24U))))
                                        << 24U;
        row.out[x] = (row.out[x] & ~rgb) | (over(row.out[x], paint) & rgb);
    }
}

// With light, most of a gas goes into the haze, and its cell is only a faint speck in that.
void Shader::add_gases(const Row& row) const {
    const MaterialTable& materials = row.world.materials();
    const MaterialId* const ids = row.plane(MaterialPlane);
    const std::uint8_t* const shade = row.plane(ShadePlane);
    const std::uint8_t* const lives = row.world.grid.uses(LifePlane) ? row.plane(LifePlane) : nullptr;
    const Colour* const paints =
        row.world.grid.uses(ColourPlane) ? row.world.grid.colours(row.y) + row.left : nullptr;
    for (Lanes rest = row.cells.gases; rest != 0; rest &= rest - 1) {
        const int x = std::countr_zero(rest);
        const MaterialId id = ids[x];
        // A gas with a lifetime goes down its colour ramp as it ages, and thins out.
        const bool ages = materials[id].lifetime > 0;
        const unsigned youth = ages && lives != nullptr ? 255U - lives[x] : 255U;
        Colour colour = gases_[id * shades + (ages ? (youth * 7 + shade[x]) / 8 : shade[x]) * shades / 256];
        const unsigned opacity = (colour >> 24U) * std::min(256U, 48 + 3 * youth) / 256;
        if (paints != nullptr && paints[x] != 0) colour = over(colour, paints[x]);
        const bool flame = flames_.contains(id);
        const Unlit marks = flame ? unlit::open | unlit::shines : row.backdrop & ~rgb;
        row.out[x] = marks | (blend(row.backdrop, colour, lit_ && !flame ? opacity / 6 : opacity + 1) & rgb);
        if (!lit_) continue;
        const std::size_t block = row.block(x);
        if (flame) {
            // Stars and neutrons come one by one, and would be lost without a halo.
            const bool is_cool = materials.chemistry().tags().glows.contains(id);
            add_to(row.sources.glow, block, glow_of(colour), opacity);
            add_to(row.haze(), block, glow_of(colour), is_cool ? opacity * 5 / 2 : opacity * 3 / 4);
        } else {
            add_to(row.haze(), block, colour, opacity * 3 / 2);
            row.sources.haze[3][block] += static_cast<std::uint16_t>(opacity * 3 / 2);
        }
    }
}

void Shader::add_fire(const Row& row) const {
    const MaterialTable& materials = row.world.materials();
    const MaterialId* const ids = row.plane(MaterialPlane);
    const std::uint8_t* const shade = row.plane(ShadePlane);
    const std::uint8_t* const burns = row.plane(BurnPlane);
    const std::uint8_t* const ofs = row.plane(OfPlane);
    const Energy* const energies = row.world.grid.energies(row.y) + row.left;
    for (Lanes rest = row.cells.fiery; rest != 0; rest &= rest - 1) {
        const int x = std::countr_zero(rest);
        const MaterialId id = ids[x];
        Colour colour = row.out[x];
        unsigned glow = 0;
        if (burns[x] != 0) {
            // The burn byte changes by chance on each tick, which makes the cell flicker.
            const unsigned flicker = (burns[x] * 37U + shade[x]) % 80;
            colour = blend(colour, embers_[32 + flicker + (255U - burns[x]) / 5], 225);
            glow = 200;
        } else {
            const bool melt = materials[id].remembers;
            if (ofs[x] != empty_id && !melt && materials[id].behaviour != Behaviour::Fissile)
                colour = blend(colour, flat_colour(materials[ofs[x]]), 100);
            const float heat = (materials.thermals()[{id, ofs[x]}].warmth(energies[x]) - first_glow) /
                               (white_heat - first_glow);
            if (heat > 0) {
                const auto step =
                    static_cast<unsigned>(std::min(heat * 255 + static_cast<float>(shade[x]) / 9, 255.F));
                glow = static_cast<unsigned>(std::min(heat * 1000, 256.F));
                colour = blend(colour, embers_[step], std::min(glow, melt ? 150U : 235U));
            }
        }
        constexpr unsigned outshines_light = 140;
        const Unlit marks = glow > outshines_light ? unlit::shines | unlit::darkening(24) : row.out[x] & ~rgb;
        row.out[x] = marks | (colour & rgb);
        if (glow == 0 || !lit_) continue;
        add_to(row.sources.glow, row.block(x), firelight_of(colour), glow);
        add_to(row.haze(), row.block(x), firelight_of(colour), glow / 3);
    }
}

}  // namespace scree
