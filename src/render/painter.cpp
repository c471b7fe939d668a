#include "painter.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "colour.hpp"
#include "limits.hpp"
#include "scree/sandbox.hpp"

namespace scree {
namespace {

constexpr unsigned shades = 32;
constexpr std::array<Colour, 3> dusk{0xff0d1020, 0xff181c33, 0xff2c2740};  // the backdrop, top to bottom
constexpr Colour daylight = 0xfffff6e0;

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
    }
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
