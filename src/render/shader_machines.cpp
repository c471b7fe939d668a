// This file shades charge, beams, the faces of parts, and shock waves.
#include "air/air_pass.hpp"
#include "circuits/partners.hpp"
#include "colour.hpp"
#include "shader_row.hpp"

namespace scree {
namespace {

constexpr Colour spark_colour = 0xffa8ecff;
constexpr Colour spark_light = 0xff2878ff;
constexpr Colour lamplight = 0xffffb030;
constexpr Colour digit_light = 0xffff4020;
constexpr Colour closed_switch = 0xff58c868;
constexpr Colour output_pin = 0xfff0c050;
constexpr Colour input_pin = 0xff58b8e8;

// A gate's front is its output, and each cell that a wire touches elsewhere is an input. Both brighten when
// live.
std::optional<Colour> pin_colour(const World& world, Point at) {
    const Wiring& wiring = world.materials().wiring();
    const MaterialId id = world.material_at(at);
    const Point front = wiring.kinds[id].step_of(world.grid.row(PartPlane, at.y)[at.x]);
    const auto pin = [](Colour colour, bool live) {
        return live ? blend(colour, 0xffffffff, 170) : blend(colour, opaque, 60);
    };
    const auto is_other = [&](Point step) {
        return !world.size().contains(at + step) || world.material_at(at + step) != id;
    };
    // A gate of one cell is all front, and keeps most of its own colour.
    if (is_other(front) && is_other(Point{} - front) && wiring.roles[id] == Role::Gate)
        return blend(flat_colour(world.materials()[id]), 0xffffffff, world.is_live(at) ? 150 : 40);
    if (is_other(front)) return pin(output_pin, world.is_live(at));
    for (const Point step : straight_steps) {
        if (wiring.roles[id] == Role::Gate && is_other(step) && world.size().contains(at + step) &&
            wiring.roles[world.material_at(at + step)] >= Role::Gate)
            return pin(input_pin, world.is_live(at + step));
    }
    return std::nullopt;
}

// Returns what a part's settings lay over its colour, with the share as the opacity.
std::optional<Colour> marking(const World& world, Point at) {
    const MaterialId id = world.material_at(at);
    const PartKind& kind = world.materials().wiring().kinds[id];
    const std::uint8_t part = world.grid.row(PartPlane, at.y)[at.x];
    const auto shared = [](Colour colour, unsigned share) { return (colour & rgb) | share << 24U; };
    const auto setting = [&] { return static_cast<std::size_t>(dial_at(world, at)); };
    switch (world.materials()[id].behaviour) {
        case Behaviour::Switch:
        case Behaviour::Relay:
        case Behaviour::Button:
            return (part & part_bits::on) != 0 ? std::optional(shared(closed_switch, 220)) : std::nullopt;
        case Behaviour::InsulatedWire:
        case Behaviour::ColourFilter:
        case Behaviour::ColourSensor: return shared(light_colours[setting()], 120);
        // Channels that are near in number are far apart in colour.
        case Behaviour::Wireless:
        case Behaviour::PortalIn:
        case Behaviour::PortalOut:
            return (at.x + at.y) % 2 == 0
                       ? std::optional(shared(blend(light_colours[1 + setting() % 7],
                                                    light_colours[1 + setting() / 7 % 7], 80),
                                              110))
                       : std::nullopt;
        case Behaviour::Belt: {
            const bool runs = (part & part_bits::wired) == 0 || world.is_live(at);
            const Point way = kind.step_of(part);
            const auto gone = static_cast<std::int64_t>(
                runs ? static_cast<double>(world.counters.tick) * dial_at(world, at) : 0);
            return ((at.x * way.x + at.y * way.y - gone) & 7) < 2 ? std::optional(shared(output_pin, 120))
                                                                  : std::nullopt;
        }
        default: return std::nullopt;
    }
}

}  // namespace

// A cell that is decorated, molten, alight or glowing only brightens when it is live, where others turn blue.
bool Shader::has_own_colour(const Row& row, int x) {
    const MaterialTable& materials = row.world.materials();
    const MaterialId id = row.plane(MaterialPlane)[x];
    const bool fiery = (row.cells.fiery >> x & 1U) != 0 && !materials.wiring().kinds[id].pours;
    return fiery || (row.out[x] & unlit::shines) != 0 || materials.chemistry().tags().glows.contains(id) ||
           (row.world.grid.uses(ColourPlane) && row.world.grid.colours(row.y)[row.left + x] != 0);
}

void Shader::add_charge(const Row& row) const {
    const World& world = row.world;
    const MaterialTable& materials = world.materials();
    const MaterialId* const ids = row.plane(MaterialPlane);
    const std::uint8_t* const charges = row.plane(ChargePlane);
    const std::uint8_t* const parts = row.plane(PartPlane);
    for (Lanes rest = row.cells.charged; rest != 0; rest &= rest - 1) {
        const int x = std::countr_zero(rest);
        const MaterialId id = ids[x];
        // Both shares are out of 256.
        const auto tint = [&](Colour colour, unsigned share, Colour light, unsigned glow) {
            recolour(row.out[x], blend(row.out[x], colour, share));
            row.out[x] |= share > 128 ? unlit::shines : 0;
            add_to(row.sources.glow, row.block(x), light, glow);
            add_to(row.haze(), row.block(x), light, glow);
        };
        const Role role = materials.wiring().roles[id];
        const Behaviour behaviour = materials[id].behaviour;
        const Point at{row.left + x, row.y};
        const bool is_on = (parts[x] & part_bits::on) != 0;
        const bool is_lamp = behaviour == Behaviour::Lamp || behaviour == Behaviour::HoldingLamp ||
                             behaviour == Behaviour::Digit;
        if (const std::optional<Colour> mark = marking(world, at)) tint(*mark, *mark >> 24U, 0, 0);
        if (behaviour == Behaviour::Pipe) {
            if (charges[x] != 0) tint(flat_colour(materials[row.plane(OfPlane)[x]]), 220, 0, 0);
            continue;
        }
        if (role == Role::None && charges[x] != 0) {
            const Colour beam = light_colours[charges[x] & ~charge::beam & 7U];
            tint(blend(beam, 0xffffffff, 70), 240, beam, 256);
        } else if (is_lamp && (behaviour == Behaviour::Lamp ? charges[x] != 0 : is_on)) {
            const Colour painted = world.grid.colours(row.y)[row.left + x];
            const Colour light = painted != 0                    ? painted
                                 : behaviour == Behaviour::Digit ? digit_light
                                                                 : lamplight;
            row.out[x] &= rgb;
            tint(blend(light, 0xffffffff, behaviour == Behaviour::Lamp ? 160 : 70), 256, light, 256);
        } else if (is_lamp) {
            // A lamp that is off takes no light, or beside a fire it would outshine one that is on.
            const bool is_painted = world.grid.colours(row.y)[row.left + x] != 0;
            const unsigned dimming = world.settings().sky == Sky::Cave ? 200 : is_painted ? 150 : 40;
            tint(blend(row.out[x], opaque, dimming), 256, 0, 0);
        } else if (role != Role::Gate && charges[x] != 0) {
            const auto youth = static_cast<unsigned>(
                std::max(charge::recovery - (charges[x] & charge::age_bits), 0) * 256 / charge::recovery);
            const bool is_wire = role == Role::Wire || role == Role::Link;
            const unsigned share = is_wire ? 72 + youth * 23 / 32 : 24 + youth / 8;
            // The glow is steady, since one that pulsed would have to be spread afresh on every frame.
            const unsigned glow = id >= materials.first_solid() && is_wire ? 80 : 12;
            if (has_own_colour(row, x)) {
                const bool glows = materials.chemistry().tags().glows.contains(id);
                tint(blend(row.out[x], 0xffffffff, share / 3), 256, row.out[x], glows ? 150 : glow);
            } else {
                tint(spark_colour, share, spark_light, glow);
            }
        } else if (materials.chemistry().tags().glows.contains(id)) {
            tint(row.out[x], 256, row.out[x], 150);
        }
        if (materials.wiring().kinds[id].facings == 0 || (parts[x] & part_bits::arm) != 0 || is_lamp ||
            behaviour == Behaviour::Photon)
            continue;
        if (const auto pin = pin_colour(world, at)) tint(*pin, 256, 0, 0);
    }
}

// The front of a shock wave shows as a pale ring, where fast air is piling up.
void Shader::add_shock(const Row& row) const {
    const Air& air = row.world.air;
    if (!air.moving.contains(Tile::of({row.left, row.y}))) return;
    for (int x = 0; x < row.width; x += block_side) {
        const Point block = block_of({row.left + x, row.y});
        const Point flow = air.flow_at(block);
        const int excess = std::max(std::abs(flow.x), std::abs(flow.y)) - least_seen_flow;
        if (excess <= 0) continue;
        const int inflow = air.at(AirRight, block)[-1] - *air.at(AirRight, block) +
                           air.at(AirDown, block)[-air.stride()] - *air.at(AirDown, block);
        const int strength =
            std::min({excess / (air_unit / 2000), (inflow - air_unit / 10) / (air_unit / 2400), 1500});
        if (strength > 0) add_to(row.haze(), row.block(x), 0xfffff4e8, static_cast<unsigned>(strength));
    }
}

}  // namespace scree
