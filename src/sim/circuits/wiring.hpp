#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "id_set.hpp"
#include "parts.hpp"

namespace scree {

class MaterialTable;

// What a material is to a circuit. Those from Wire on carry pulses.
enum class Role : std::uint8_t {
    None,
    Insulator,  // no pulse cuts across its corner, nor across that of any part that does not conduct
    Crossing,
    Gate,
    Wire,
    Load,      // it does something while it is live, or makes pulses
    Optional,  // a load, if it is set to be wired
    Switch,
    Diode,
};

// A conductor's byte in the charge plane is 0, or 1 more than the moments since its last pulse.
namespace charge {
inline constexpr int moments_a_tick = 6;
inline constexpr std::uint64_t beat_ticks = 6;  // sources pulse, and gates decide, this often
inline constexpr int recovery = 24;             // moments before it can carry another
inline constexpr int live_for = 48;  // longer than a beat, so that a train of pulses is steady power
inline constexpr std::uint8_t age_bits = 63;
inline constexpr std::uint8_t fresh = 1;
// This is added if that pulse began as a spark, off the beat, and no beat has come since.
inline constexpr std::uint8_t sparked = 64;
// This is added if a source reached the cell on the last beat. It then stays live, even if it misses a pulse.
inline constexpr std::uint8_t held = 128;

constexpr int age_in(std::uint8_t byte) {
    return (byte & age_bits) - 1;
}
// A pulse takes this long to go one cell.
constexpr int moments_for(bool across_a_corner) {
    return across_a_corner ? 3 : 2;
}

// A gate's byte has its output here, and a count below.
inline constexpr std::uint8_t output = 128;
// In any other cell, a beam of light is passing.
inline constexpr std::uint8_t beam = 255;
}  // namespace charge

// The side of a material table that circuits, machines and the air ask about.
struct Wiring {
    Wiring() = default;
    explicit Wiring(const MaterialTable& materials);

    // `part` is the cell's byte of that plane.
    [[nodiscard]] bool conducts(MaterialId id, std::uint8_t part) const {
        switch (roles[id]) {
            case Role::Wire:
            case Role::Diode: return true;
            case Role::Load: return (part & part_bits::arm) == 0;
            case Role::Optional: return (part & part_bits::wired) != 0;
            case Role::Switch: return (part & part_bits::on) != 0;
            default: return false;
        }
    }
    [[nodiscard]] bool is_live(MaterialId id, std::uint8_t charge, std::uint8_t part) const {
        return roles[id] == Role::Gate ? (charge & charge::output) != 0 : charge != 0 && conducts(id, part);
    }

    std::array<Role, 256> roles{};
    std::vector<PartKind> kinds;
    IdSet wires;
    IdSet seals;
    IdSet fans;
    IdSet valves;
    IdSet conduits;  // valves and filters
    IdSet cloners;
    // The circuit pass gives a turn to each cell of these kinds, and `active` holds them all.
    IdSet sources;
    IdSet gates;
    IdSet bolts;
    IdSet attractors;
    IdSet pumps;
    IdSet lasers;
    IdSet pistons;
    IdSet active;
    IdSet colouring;  // its reaction needs the colour plane
    IdSet feels_pressure;
    IdSet bare;       // lights touchy fuel while it is live
    IdSet touchy;     // explosives, fuses, fumes and the liquids that give those off
    IdSet sensitive;  // burns or reacts when a spark touches it
};

}  // namespace scree
