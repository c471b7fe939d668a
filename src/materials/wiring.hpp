#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "behaviour_table.hpp"
#include "id_set.hpp"

namespace scree {

class MaterialTable;

// A conductor's byte in the charge plane is 0, or 1 more than the moments since its last pulse.
namespace charge {
inline constexpr int moments_a_tick = 6;
inline constexpr std::uint64_t beat_ticks = 6;  // sources pulse, and gates decide, this often
inline constexpr int recovery = 24;             // moments before a cell can carry another pulse
// A cell stays live for more moments than a beat has, so that a train of pulses is steady power.
inline constexpr int live_for = 48;
inline constexpr std::uint8_t age_bits = 63;
inline constexpr std::uint8_t fresh = 1;
// This bit is set if the last pulse began as a spark, off the beat, and no beat has come since.
inline constexpr std::uint8_t sparked = 64;
// This bit is set if a source reached the cell on the last beat. It then stays live even if it misses a
// pulse.
inline constexpr std::uint8_t held = 128;

constexpr int age_in(std::uint8_t byte) {
    return (byte & age_bits) - 1;
}
// Returns the moments that a pulse takes to go one cell.
constexpr int moments_for(bool across_a_corner) {
    return across_a_corner ? 3 : 2;
}

// A gate's byte has its output in this bit, and a count in the bits below.
inline constexpr std::uint8_t output = 128;
// In a cell that is neither conductor nor gate, these bits mean that a beam of light is passing. The rest are
// its colour.
inline constexpr std::uint8_t beam = 248;
// In a pipe, this value shows what it carries.
inline constexpr std::uint8_t cargo = 1;
// A counter's byte has its count in these bits, and its last input in the next.
inline constexpr std::uint8_t count_bits = 63;
inline constexpr std::uint8_t counted = 64;
}  // namespace charge

// Holds what circuits, machines and the air need to know of a material table.
struct Wiring {
    Wiring() = default;
    explicit Wiring(const MaterialTable& materials);

    // `part` is the cell's byte in the part plane.
    [[nodiscard]] bool conducts(MaterialId id, std::uint8_t part) const {
        switch (roles[id]) {
            case Role::Wire:
            case Role::Link:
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
    IdSet conduits;  // valves, filters and the walls that let something through
    IdSet choosy;    // passes pulses only to or from some conductors
    IdSet instant;
    IdSet cloners;
    // The circuit pass gives a turn to each cell of these kinds, and `active` holds them all.
    IdSet sources;
    IdSet gates;
    IdSet bolts;
    IdSet attractors;
    IdSet magnets;
    IdSet tornadoes;
    IdSet pumps;
    IdSet lasers;
    IdSet pistons;
    IdSet wireless;
    IdSet detectors;  // the sensors that look on every tick
    IdSet latching;   // is switched by the wires beside it
    IdSet emitters;
    IdSet air_pumps;
    IdSet pipes;
    IdSet portals;
    IdSet belts;
    IdSet thrusters;
    IdSet accelerators;
    IdSet active;
    IdSet colouring;  // needs the colour plane for its behaviour
    IdSet feels_pressure;
    IdSet bare;       // lights touchy fuel while it is live
    IdSet touchy;     // explosives, fuses, fumes and the liquids that give those off
    IdSet sensitive;  // burns or reacts when a spark touches it
};

}  // namespace scree
