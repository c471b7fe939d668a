#include "painter.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "colour.hpp"
#include "limits.hpp"
#include "scree/sandbox.hpp"

namespace scree {
namespace {

constexpr unsigned shades = 32;
constexpr std::array<Colour, 3> dusk{0xff0d1020, 0xff181c33, 0xff2c2740};  // the backdrop, top to bottom
constexpr Colour daylight = 0xfffff6e0;

constexpr std::array<Colour, 5> embers{0xff5c1408, 0xffc0300a, 0xffff7a1a, 0xffffc84a, 0xfffff6d0};
// Degrees above room temperature.
constexpr float first_glow = 430;
constexpr float white_heat = 1900;

constexpr std::size_t lut_index(MaterialId material, bool lit, unsigned shade) {
    return (material * 2U + (lit ? 1U : 0U)) * shades + shade * shades / 256;
}

Colour shaded(const Material& material, bool lit, unsigned shade) {
    const Colour colour = along(material.colours, shade);
    const Colour seen = blend(dusk[1], colour, (colour >> 24U) + 1) | opaque;
    return lit && material.state != State::Gas ? blend(seen, daylight, 64) : seen;
}

}  // namespace

Painter::Painter(const MaterialTable& materials, View view)
    : view_(view), lut_(materials.size() * 2 * shades) {
    for (std::size_t index = 0; index < materials.size(); ++index) {
        const auto id = static_cast<MaterialId>(index);
        for (unsigned shade = 0; shade < 256; shade += 256 / shades) {
            for (const bool lit : {false, true}) {
                lut_[lut_index(id, lit, shade)] =
                    view == View::Flat ? flat_colour(materials[id]) : shaded(materials[id], lit, shade);
            }
        }
    }
}

void Painter::paint(const World& world, Rect area, Colour* pixels, std::ptrdiff_t pitch) const {
    if (view_ == View::Heat) return paint_heat(world, area, pixels, pitch);
    const MaterialId first_heavy = world.materials().first_heavy();
    const Colour* const lut = lut_.data();
    for (int y = area.top; y < area.bottom; ++y) {
        const MaterialId* const materials = world.grid.row(MaterialPlane, y);
        const MaterialId* const above = world.grid.row(MaterialPlane, std::max(y - 1, 0));
        const std::uint8_t* const shade = world.grid.row(ShadePlane, y);
        const Colour backdrop =
            view_ == View::Flat ? lut[0] : along(dusk, static_cast<unsigned>(y * 256 / world.size().height));
        Colour* const out = pixels + (y - area.top) * pitch;
        for (int x = area.left; x < area.right; ++x) {
            const Colour colour = lut[lut_index(materials[x], above[x] < first_heavy, shade[x])];
            // A mask, not a branch: in a shower of grains a branch would be wrong half the time.
            const Colour is_empty = materials[x] == empty_id ? ~Colour{0} : 0;
            out[x - area.left] = colour ^ ((colour ^ backdrop) & is_empty);
        }
        if (view_ == View::Normal && world.grid.uses_all_planes())
            add_age_and_fire(world, y, area, {out, out + area.width()}, backdrop);
    }
}

void Painter::add_age_and_fire(const World& world, int y, Rect area, std::span<Colour> out,
                               Colour backdrop) const {
    const MaterialTable& materials = world.materials();
    const MaterialId* const ids = world.grid.row(MaterialPlane, y);
    const std::uint8_t* const shades_here = world.grid.row(ShadePlane, y);
    const std::uint8_t* const lives = world.grid.row(LifePlane, y);
    const std::uint8_t* const burns = world.grid.row(BurnPlane, y);
    const std::uint8_t* const ofs = world.grid.row(OfPlane, y);
    const Energy* const energies = world.grid.energies(y);
    for (int x = area.left; x < area.right; ++x) {
        const MaterialId id = ids[x];
        if (id == empty_id || (energies[x] <= 0 && (lives[x] | burns[x] | ofs[x]) == 0)) continue;
        const Material& material = materials[id];
        Colour& colour = out[static_cast<std::size_t>(x - area.left)];
        const unsigned grain = shades_here[x];
        if (burns[x] != 0) {
            // How far it has burnt changes by chance on each tick, which makes it flicker.
            const unsigned flicker = (burns[x] * 37U + grain) % 96;
            colour = blend(colour, along(embers, 40 + flicker + (255U - burns[x]) / 4), 225);
        } else if (id < materials.first_heavy()) {
            // A gas with a lifetime goes down its ramp as it ages, and thins out.
            if (material.lifetime == 0) continue;
            const unsigned youth = 255U - lives[x];
            colour = blend(backdrop, lut_[lut_index(id, false, (youth * 7 + grain) / 8)],
                           std::min(256U, 48 + 3 * youth));
        } else {
            if (ofs[x] != empty_id && !material.remembers)
                colour = blend(colour, flat_colour(materials[ofs[x]]), 100);
            const float heat = (materials.thermals()[{id, ofs[x]}].warmth(energies[x]) - first_glow) /
                               (white_heat - first_glow);
            if (heat <= 0) continue;
            const auto glow =
                static_cast<unsigned>(std::min(heat * 230 + static_cast<float>(grain) / 7, 255.F));
            colour = blend(colour, along(embers, glow),
                           static_cast<unsigned>(std::min(heat * 900, material.remembers ? 150.F : 235.F)));
        }
    }
}

void Painter::paint_heat(const World& world, Rect area, Colour* pixels, std::ptrdiff_t pitch) {
    for (Point at{0, area.top}; at.y < area.bottom; ++at.y, pixels += pitch) {
        double last_celsius = std::nan("");
        Colour colour = 0;
        for (at.x = area.left; at.x < area.right; ++at.x) {
            const double celsius = world.temperature_at(at);
            if (celsius != std::exchange(last_celsius, celsius)) colour = heat_colour(celsius);
            // Empty space is dimmer, so that shapes still show where all is at one temperature.
            pixels[at.x - area.left] =
                world.material_at(at) == empty_id ? blend(opaque, colour, 140) : colour;
        }
    }
}

Colour heat_colour(double celsius) {
    constexpr std::array<double, 9> stops{-273, -60, 0, 20, 100, 300, 800, 1800, 5000};
    constexpr std::array<Colour, 9> colours{0xffe4ffff, 0xff48c8f0, 0xff2856b8, 0xff383456, 0xff9a2c8c,
                                            0xffdc3c3c, 0xfff89020, 0xfffce858, 0xffffffff};
    const auto above = static_cast<std::size_t>(
        std::upper_bound(stops.begin() + 1, stops.end() - 1, celsius) - stops.begin());
    const double part =
        std::clamp((celsius - stops[above - 1]) / (stops[above] - stops[above - 1]), 0.0, 1.0);
    return blend(colours[above - 1], colours[above], static_cast<unsigned>(part * 256));
}

Size checked_picture_size(Size world, int scale) {
    if (scale < 1 || std::int64_t{scale} * scale > limits::picture_pixels / world.area()) {
        throw Error(fmt::format("cannot draw a {}x{} world at scale {}: a picture is 1 to {} pixels",
                                world.width, world.height, scale, limits::picture_pixels));
    }
    return {world.width * scale, world.height * scale};
}

namespace {

// Nearest-neighbour, up or down.
Picture draw_at_size(const World& world, View view, Size size) {
    const Painter painter(world.materials(), view);
    const Size cells = world.size();
    Picture picture{size, {}};
    picture.pixels.reserve(static_cast<std::size_t>(size.area()));
    std::vector<Colour> row(static_cast<std::size_t>(cells.width));
    for (std::int64_t y = 0; y < size.height; ++y) {
        const auto source = static_cast<int>(y * cells.height / size.height);
        painter.paint(world, {0, source, cells.width, source + 1}, row.data(), 0);
        for (std::int64_t x = 0; x < size.width; ++x) {
            picture.pixels.push_back(row[static_cast<std::size_t>(x * cells.width / size.width)]);
        }
    }
    return picture;
}

}  // namespace

Picture thumbnail(const World& world, int side) {
    const Size cells = world.size();
    const int longest = std::max({cells.width, cells.height, side});
    return draw_at_size(
        world, View::Normal,
        {std::max(1, cells.width * side / longest), std::max(1, cells.height * side / longest)});
}

Picture draw(const Sandbox& sandbox, View view, int scale) {
    return draw_at_size(sandbox.world(), view, checked_picture_size(sandbox.size(), scale));
}

}  // namespace scree
