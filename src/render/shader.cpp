#include "shader.hpp"

#include <cmath>
#include <cstring>

#include "colour.hpp"
#include "shader_row.hpp"

namespace scree {
namespace {

constexpr unsigned shades = 32;
constexpr std::array<Colour, 3> dusk{0xff0d1020, 0xff181c33, 0xff2c2740};  // the backdrop, top to bottom
constexpr Colour daylight = 0xfffff6e0;
constexpr Colour foam = 0xfff0faff;

constexpr std::array<Colour, 6> embers{0xff5c1408, 0xffc0300a, 0xffff7a1a,
                                       0xffffc84a, 0xfffff0b8, 0xffffffff};
// Degrees above room temperature.
constexpr float first_glow = 430;
constexpr float white_heat = 2300;

// Bits of a cell's facing: it has open space above; a solid has it below, or a liquid is running.
constexpr unsigned on_top = 1;
constexpr unsigned other_face = 2;
constexpr unsigned facings = 4;

constexpr std::size_t lut_index(MaterialId material, unsigned facing, unsigned shade) {
    return (material * facings + facing) * shades + shade * shades / 256;
}

Unlit marks_of(State state) {
    switch (state) {
        case State::Liquid: return unlit::darkening(140);
        case State::Powder: return unlit::darkening(60);
        case State::Solid: return unlit::darkening(72);
        default: return unlit::open | unlit::darkening(72);
    }
}

Colour faced(Colour colour, State state, unsigned facing) {
    if (state == State::Liquid) {
        const Colour pale = blend(colour, foam, 170);
        return blend(colour, pale,
                     ((facing & on_top) != 0 ? 150 : 0) + ((facing & other_face) != 0 ? 44 : 0));
    }
    if ((facing & on_top) != 0) return blend(colour, daylight, 56);
    return (facing & other_face) != 0 && state == State::Solid ? blend(colour, opaque, 72) : colour;
}

Colour over(Colour behind, Colour colour) {
    return blend(behind, colour, (colour >> 24U) + 1);
}

// Deeper in hue than what gives it, which keeps a glow from washing out to grey.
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

}  // namespace

Shader::Shader(const MaterialTable& materials, Look look)
    : look_(look),
      lit_(look.light && look.view == View::Normal),
      lut_(materials.size() * facings * shades),
      gases_(std::size_t{materials.first_heavy()} * shades),
      flames_(materials.chemistry().tags().flame) {
    for (unsigned step = 0; step < embers_.size(); ++step) embers_[step] = along(embers, step);
    for (std::size_t index = 0; index < materials.size(); ++index) {
        const auto id = static_cast<MaterialId>(index);
        const Material& material = materials[id];
        const PartKind& kind = materials.wiring().kinds[id];
        const bool glows = materials.chemistry().tags().glows.contains(id);
        if (glows && id < materials.first_heavy()) flames_.insert(id);
        if (kind.facings > 0 || material.behaviour == Behaviour::Switch ||
            material.behaviour == Behaviour::Lamp || (glows && id >= materials.first_heavy()))
            parts_.insert(id);
        first_glow_[id] = id < materials.first_heavy()
                              ? std::numeric_limits<Energy>::max()
                              : static_cast<Energy>(materials.thermals()[{id}].capacity * first_glow);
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

void Shader::shade(const World& world, Tile tile, Unlit* cells, std::ptrdiff_t pitch,
                   TileSources& sources) const {
    const Rect area = tile.cells().clipped(Rect::of(world.size()));
    const MaterialId first_heavy = world.materials().first_heavy();
    std::array<std::uint8_t, tile_width> filled{};  // so far, in each column of a row of blocks
    for (int line = 0; line < tile_height; ++line) {
        const int y = std::min(area.top + line, area.bottom - 1);
        const Unlit backdrop =
            look_.view == View::Normal
                ? (along(dusk, static_cast<unsigned>(y * 256 / world.size().height)) & rgb) |
                      marks_of(State::Empty)
                : lut_[0];
        Unlit* const out = cells + line * pitch;
        const Row row{
            world, y,        area.left, area.width(),
            out,   backdrop, sources,   static_cast<std::size_t>(line / block_side * tile_blocks.width)};
        if (look_.view == View::Heat || look_.view == View::Speed) {
            shade_quantity(row);
        } else {
            shade_matter(row);
        }
        if (shows_air(look_.view)) shade_air(row);
        if (lit_ && line % block_side == 0) add_shock(row);
        if (look_.found) pick_out(row);
        if (!lit_) {
            for (int x = 0; x < row.width; ++x) row.out[x] |= opaque;
            continue;
        }
        std::array<MaterialId, tile_width> ids;
        std::memcpy(ids.data(), row.plane(MaterialPlane), tile_width);
        std::fill(ids.begin() + row.width, ids.end(),
                  MaterialId{ids[static_cast<std::size_t>(row.width) - 1]});
        for (std::size_t x = 0; x < tile_width; ++x)
            filled[x] += static_cast<std::uint8_t>(ids[x] >= first_heavy);
        if (line % block_side != block_side - 1) continue;
        for (std::size_t block = 0; block < tile_blocks.width; ++block) {
            const std::uint8_t* const four = &filled[block * block_side];
            sources.filled[row.first_block + block] =
                static_cast<std::uint16_t>(four[0] + four[1] + four[2] + four[3]);
        }
        filled = {};
    }
}

void Shader::shade_matter(const Row& row) const {
    constexpr std::array<MaterialId, tile_width> nothing{};
    const World& world = row.world;
    const MaterialId* const ids = row.plane(MaterialPlane);
    Unlit* const out = row.out;
    const Unlit backdrop = row.backdrop;
    if (std::memcmp(ids, nothing.data(), tile_width) == 0) {
        std::fill_n(out, tile_width, backdrop);
        if (look_.view == View::Normal && world.grid.uses(ChargePlane)) add_charge(row);
        return;
    }
    const MaterialId first_heavy = world.materials().first_heavy();
    const MaterialId first_solid = world.materials().first_solid();
    const MaterialId* const above = world.grid.row(MaterialPlane, std::max(row.y - 1, 0)) + row.left;
    const MaterialId* const below =
        world.grid.row(MaterialPlane, std::min(row.y + 1, world.size().height - 1)) + row.left;
    const std::uint8_t* const shade = row.plane(ShadePlane);
    const std::uint8_t* const across = row.plane(VelocityXPlane);
    const std::uint8_t* const down = row.plane(VelocityYPlane);
    // Without branches, so that it vectorises: in a shower of grains they would be wrong half the time.
    std::array<std::uint16_t, tile_width> indices;
    std::uint8_t any_gas = 0;
    for (std::size_t x = 0; x < tile_width; ++x) {
        const auto is = [](bool truth) { return static_cast<std::uint8_t>(truth); };
        const auto other = static_cast<std::uint8_t>(
            (is(ids[x] >= first_solid) & is(below[x] < first_heavy)) | is((across[x] | down[x]) != 0));
        const auto facing =
            static_cast<std::uint8_t>(is(above[x] < first_heavy) * on_top + other * other_face);
        indices[x] =
            static_cast<std::uint16_t>((ids[x] * facings + facing) * shades + shade[x] / (256 / shades));
        any_gas |= static_cast<std::uint8_t>(is(ids[x] != empty_id) & is(ids[x] < first_heavy));
    }
    const Unlit* const lut = lut_.data();
    std::array<Unlit, tile_width> colours;
    for (std::size_t x = 0; x < tile_width; ++x) colours[x] = lut[indices[x]];
    for (std::size_t x = 0; x < tile_width; ++x)
        colours[x] = indices[x] < facings * shades ? backdrop : colours[x];
    std::memcpy(out, colours.data(), sizeof(colours));

    if (look_.view == View::State) return;
    if (world.grid.uses(ColourPlane)) add_decoration(row);
    if (look_.view != View::Normal) return;
    if (any_gas != 0) add_gases(row);
    if (world.grid.uses(HeatPlane)) add_fire(row);
    if (world.present.meets(parts_) || world.grid.uses(ChargePlane)) add_charge(row);
}

void Shader::add_decoration(const Row& row) const {
    const Colour* const colours = row.world.grid.colours(row.y) + row.left;
    const std::uint8_t* const shade = row.plane(ShadePlane);
    for (int x = 0; x < row.width; ++x) {
        if (colours[x] == 0) continue;
        // A little of the grain shows through, so that painted sand still looks like sand.
        const Colour paint = look_.view == View::Flat
                                 ? colours[x]
                                 : blend(colours[x], colours[x] & opaque, (255U - shade[x]) / 10);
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
    for (int x = 0; x < row.width; ++x) {
        const MaterialId id = ids[x];
        if (id == empty_id || id >= materials.first_heavy()) continue;
        // One with a lifetime goes down its ramp as it ages, and thins out.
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
    for (int x = 0; x < row.width; ++x) {
        const MaterialId id = ids[x];
        if (energies[x] < first_glow_[id] && (burns[x] | ofs[x]) == 0) continue;
        Colour colour = row.out[x];
        unsigned glow = 0;
        if (burns[x] != 0) {
            // How far it has burnt changes by chance on each tick, which makes it flicker.
            const unsigned flicker = (burns[x] * 37U + shade[x]) % 80;
            colour = blend(colour, embers_[32 + flicker + (255U - burns[x]) / 5], 225);
            glow = 200;
        } else if (id >= materials.first_heavy()) {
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
