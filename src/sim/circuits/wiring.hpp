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

// A conductor's byte in the charge plane: 0, or 1 more than the moments since its last pulse; and above those
// bits, how tired that pulse was. A pulse takes two moments to go one cell, and three across a corner.
namespace charge {
inline constexpr int moments_a_tick = 6;
inline constexpr std::uint64_t beat_ticks = 6;  // sources pulse, and gates decide, this often
inline constexpr int recovery = 24;             // moments before it can carry another
inline constexpr int live_for = 48;  // longer than a beat, so that a train of pulses is steady power
inline constexpr std::uint8_t age_bits = 63;
inline constexpr std::uint8_t tiredness = 64;  // one step of it
inline constexpr std::uint8_t fresh = 1;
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
    IdSet active;     // the circuit pass gives each a turn
    IdSet colouring;  // its reaction needs the colour plane
    IdSet feels_pressure;
    IdSet bare;       // lights fuel while it is live
    IdSet sensitive;  // burns or reacts when a spark touches it
};

}  // namespace scree
