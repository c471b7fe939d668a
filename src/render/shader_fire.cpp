// This file shades gases, and cells that burn or glow.
#include "noise.hpp"
#include "shader_row.hpp"

namespace scree {
namespace {

constexpr float white_heat = 2300;  // degrees above room temperature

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
    return (colour & 0xff0000U) | (colour >> 8U & 255U) * 92 / 256 << 8U | (colour & 255U) / 10;
}

}  // namespace

// The plumes stand for most gas cells. Only stars, neutrons and embers are drawn one by one.
void Shader::add_gases(const Row& row) const {
    if ((row.plumes->fume_rows >> row.line_in_tile & 1U) != 0)
        plume_kernels::lay_over(row.plumes->fumes[row.line_in_tile], 0, row.out);
    if ((row.plumes->flame_rows >> row.line_in_tile & 1U) != 0)
        plume_kernels::lay_over(row.plumes->flames[row.line_in_tile], unlit::shines, row.out);

    const Plumes::Inks& inks = plumes_.inks();
    const MaterialId* const ids = row.plane(MaterialPlane);
    const std::uint8_t* const shade = row.plane(ShadePlane);
    const std::uint8_t* const lives = row.plane(LifePlane);
    const Colour* const paints =
        row.world.grid.uses(ColourPlane) ? row.world.grid.colours(row.y) + row.left : nullptr;
    for (Lanes rest = row.cells.gases; rest != 0; rest &= rest - 1) {
        constexpr unsigned ember_ticks = 40;  // out of a life of 255
        const int x = std::countr_zero(rest);
        const MaterialId id = ids[x];
        const bool is_fume = inks.fumes.contains(id);
        if (is_fume && (shade[x] & shade_bits::ember) != 0 && lives[x] < ember_ticks) {
            shine(row, x, {embers_[190 - 4 * lives[x]], 256});
            continue;
        }
        if (is_fume) {
            if (const unsigned heat = heat_of_smoke(shade[x], lives[x]); heat > 0)
                add_to(row.sources.glow, row.block(x), 0xffff5810, heat);
            continue;
        }
        const bool ages = inks.ageing.contains(id);
        const unsigned youth = ages ? 255U - lives[x] : 255U;
        Colour colour = colour_of_gas(inks, id, shade[x], ages ? std::optional(youth) : std::nullopt);
        const unsigned opacity = (colour >> 24U) * std::min(256U, 48 + 3 * youth) / 256;
        const bool is_painted = paints != nullptr && paints[x] != 0;
        if (is_painted) colour = over(colour, paints[x]);
        const bool is_tongue = inks.flames.contains(id);
        if (!is_tongue || is_painted)
            row.out[x] = unlit::open | unlit::shines | (blend(row.out[x], colour, opacity + 1) & rgb);
        if (!lit_) continue;
        add_to(row.sources.glow, row.block(x), glow_of(colour), opacity);
        // Stars and neutrons come one by one, and would be lost without a halo.
        if (!is_tongue) add_to(row.haze(), row.block(x), glow_of(colour), opacity * 5 / 2);
    }
}

// A solid blackens first, then glows along its grain, and dulls toward its end.
Shader::Glow Shader::glow_of_burning(Colour colour, State state, unsigned burnt, unsigned shade) const {
    // The burn byte changes by chance on each tick, which makes the cell flicker.
    const unsigned flicker = (burnt * 37 + shade) % 80;
    if (state != State::Solid) return {blend(colour, embers_[32 + flicker + (255 - burnt) / 5], 225), 200};
    const unsigned glowing =
        std::min({burnt * 3, 256U, 140 + (255 - burnt) * 2}) * (110 + shade * 146 / 255) / 256;
    const Colour charred = blend(colour, char_colour, std::min(burnt * 7, 256U));
    return {blend(charred, embers_[glowing * 3 / 8 + flicker / 2], std::min(glowing * 3 / 2, 256U)),
            60 + glowing * 5 / 8};
}

// Lava is plates of dark crust with bright cracks between them. The cracks close as it cools.
Shader::Glow Shader::glow_of_lava(Point at, float warmth, unsigned shade, bool is_running) const {
    constexpr float setting = 950;  // degrees above room temperature
    const Crazing::Spot spot = crazing().at(at);
    const int heat = std::clamp(static_cast<int>((warmth - setting) / 8), 0, 200) + (is_running ? 30 : 0);
    const int out =
        (is_running ? spot.edge / 5 : spot.edge) + static_cast<int>(shade) / 40 - heat / 7 - spot.plate / 32;
    if (out < 0) return {embers_[static_cast<std::size_t>(std::min(96 + heat / 3 - 3 * out, 220))], 256};
    const Colour crust =
        blend(0xff240e0e, 0xff741c0c, static_cast<unsigned>(std::min(heat + spot.plate / 3, 256)));
    return {blend(embers_[static_cast<std::size_t>(48 + heat / 5)], crust,
                  static_cast<unsigned>(std::min(out * 7, 256))),
            230};
}

Shader::Glow Shader::glow_of_heat(Colour colour, float warmth, unsigned shade, bool is_melt) const {
    const float heat = (warmth - first_glow) / (white_heat - first_glow);
    if (heat <= 0) return {colour, 0};
    const auto step = static_cast<unsigned>(std::min(heat * 255 + static_cast<float>(shade) / 9, 255.F));
    const auto strength = static_cast<unsigned>(std::min(heat * 1000, 256.F));
    return {blend(colour, embers_[step], std::min(strength, is_melt ? 150U : 235U)), strength};
}

void Shader::shine(const Row& row, int x, Glow glow) const {
    constexpr unsigned outshines_light = 140;
    const Unlit marks =
        glow.strength > outshines_light ? unlit::shines | unlit::darkening(24) : row.out[x] & ~rgb;
    row.out[x] = marks | (glow.colour & rgb);
    if (glow.strength == 0 || !lit_) return;
    add_to(row.sources.glow, row.block(x), firelight_of(glow.colour), glow.strength);
    add_to(row.haze(), row.block(x), firelight_of(glow.colour), glow.strength / 3);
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
        const Material& material = materials[id];
        Colour colour = row.out[x];
        if (burns[x] != 0) {
            shine(row, x, glow_of_burning(colour, material.state, burns[x], shade[x]));
            continue;
        }
        const float warmth = materials.thermals()[{id, ofs[x]}].warmth(energies[x]);
        if (material.remembers && material.viscosity >= 0.3 && warmth > first_glow) {
            // A thin stream has no crust.
            const auto is_open_at = [&](int place) {
                const Point at = Point{row.left + x, row.y} + row.world.frame().across * place;
                return row.world.material_at(at) < materials.first_heavy();
            };
            const bool is_running = (row.plane(VelocityXPlane)[x] | row.plane(VelocityYPlane)[x]) != 0 ||
                                    ((is_open_at(-2) || is_open_at(-6)) && (is_open_at(2) || is_open_at(6)));
            shine(row, x, glow_of_lava({row.left + x, row.y}, warmth, shade[x], is_running));
            continue;
        }
        if (ofs[x] != empty_id && !material.remembers && material.behaviour != Behaviour::Fissile)
            colour = blend(colour, flat_colour(materials[ofs[x]]), 100);
        shine(row, x, glow_of_heat(colour, warmth, shade[x], material.remembers));
    }
}

}  // namespace scree
