// This file shades the views that show a quantity in place of the cells' own colours.
#include <cmath>

#include "air/air_access.hpp"
#include "colour.hpp"
#include "grid/speed.hpp"
#include "shader_row.hpp"

namespace scree {
namespace {

// Returns the pressure in the air's units. A sleeping pool has none on record, and so goes by its depth.
double liquid_pressure(const World& world, Point at, int depth) {
    const Flow& flow = world.flow;
    if (flow.carries(at)) return flow.plane(FlowPressure)[flow.block_at(at)] / pressure_of_air;
    const double weight = world.materials().physics(world.material_at(at)).density / 1000.0 * flow_gravity *
                          world.frame().strength / Frame::unit;
    return pressure_at(world, at) + weight * depth / one_cell / block_side / pressure_of_air;
}

}  // namespace

// Interpolates the air's colour between the middles of blocks. Loose matter shows faintly through it, and
// solids wholly.
void Shader::shade_air(const Row& row) const {
    const Air& air = row.world.air;
    const Rect blocks = blocks_of(Rect::of(row.world.size()));
    const auto colour_of = [&](int x, int y) {
        const Point block{std::clamp(x, 0, blocks.right - 1), std::clamp(y, 0, blocks.bottom - 1)};
        if (look_.view == View::Pressure)
            return pressure_colour(static_cast<double>(*air.at(AirPressure, block)) / air_unit);
        const Point flow = air.flow_at(block);
        return wind_colour(static_cast<double>(flow.x) / flow_of_unit_wind,
                           static_cast<double>(flow.y) / flow_of_unit_wind);
    };
    const Point first = block_of({row.left - 2, row.y - 2});
    const auto share = [](int cell) { return static_cast<unsigned>((cell + 2) % block_side * 64 + 32); };
    std::array<Colour, tile_blocks.width + 2> colours{};
    for (std::size_t index = 0; index < colours.size(); ++index) {
        const int x = first.x + static_cast<int>(index);
        colours[index] = blend(colour_of(x, first.y), colour_of(x, first.y + 1), share(row.y));
    }
    const MaterialId* const ids = row.plane(MaterialPlane);
    const MaterialId first_solid = row.world.materials().first_solid();
    const Lanes pressed = look_.view == View::Pressure && row.world.settings().flow ? row.cells.liquids : 0;
    std::array<std::uint16_t, tile_width> depths{};
    if (pressed != 0) depths_->along_row({row.left, row.y}, depths);
    for (int x = 0; x < row.width; ++x) {
        if ((pressed >> x & 1U) != 0) {
            const double pressure =
                liquid_pressure(row.world, {row.left + x, row.y}, depths[static_cast<std::size_t>(x)]);
            row.out[x] = blend(pressure_colour(pressure), 0xffd0d4e0, 40);
            continue;
        }
        const auto index = static_cast<std::size_t>(x + 2) / block_side;
        const Colour colour = blend(colours[index], colours[index + 1], share(x));
        row.out[x] = ids[x] == empty_id      ? colour
                     : ids[x] >= first_solid ? blend(row.out[x], 0xff9098a8, 150)
                                             : blend(colour, 0xffd0d4e0, 64);
    }
}

// Lines of equal potential show the shape that a sea would take.
void Shader::shade_field(const Row& row) const {
    constexpr float between_lines = 12;  // cells, at normal gravity
    const auto level = [&](Point at) { return std::floor(field_.potential_at(at) / between_lines); };
    for (int x = 0; x < row.width; ++x) {
        const Point at{row.left + x, row.y};
        const Vec pull = field_.pull_at(Vec::of(at));
        Colour colour = blend(opaque, gravity_colour(pull.x, pull.y), 190);
        if (level(at) != level(at + Point{1, 0}) || level(at) != level(at + Point{0, 1}))
            colour = blend(colour, 0xffffffff, 90);
        row.out[x] =
            row.plane(MaterialPlane)[x] == empty_id ? colour : blend(colour, row.out[x] | opaque, 150);
    }
}

void Shader::shade_quantity(const Row& row) const {
    const MaterialId* const ids = row.plane(MaterialPlane);
    double last = std::nan("");
    Colour colour = 0;
    for (int x = 0; x < row.width; ++x) {
        const bool heat = look_.view == View::Heat;
        const Point at{row.left + x, row.y};
        const double value = heat ? row.world.temperature_at(at) : velocity_of_cell(row.world, at).length();
        if (value != std::exchange(last, value)) colour = heat ? heat_colour(value) : speed_colour(value);
        // Empty space is dimmer, so that shapes still show where all is alike.
        row.out[x] = ids[x] == empty_id ? blend(opaque, colour, heat ? 140 : 80) : colour;
    }
}

void Shader::pick_out(const Row& row) const {
    constexpr Colour highlight = 0xff40ffc8;
    const MaterialId* const ids = row.plane(MaterialPlane);
    for (int x = 0; x < row.width; ++x) {
        const Colour colour = row.out[x];
        if (ids[x] == look_.found) {
            row.out[x] = unlit::shines | (blend(colour, highlight, 190) & rgb);
            // The haze is strong, so that a lone grain can be seen in a large world.
            add_to(row.haze(), row.block(x), highlight, 700);
        } else {
            const unsigned grey = ((colour & 255U) + 2 * (colour >> 8U & 255U) + (colour >> 16U & 255U)) / 10;
            recolour(row.out[x], blend(grey * 0x010101, colour, 24));
        }
    }
}

}  // namespace scree
