#pragma once

#include <algorithm>
#include <array>

#include "names.hpp"
#include "parts.hpp"

namespace scree {

// A role says what a material is to a circuit. The roles from Wire on carry pulses.
enum class Role : std::uint8_t {
    None,
    Insulator,  // No pulse cuts across its corner, nor across that of any part that does not conduct.
    Crossing,
    Gate,
    Wire,
    Load,      // A load does something while it is live, or makes pulses.
    Optional,  // The part is a load only if it is set to be wired.
    Switch,
    Diode,
};

// A behaviour is what a material does that its data cannot express.
struct BehaviourInfo {
    Behaviour behaviour;
    std::string_view name;      // Files call it this.
    std::string_view phrase;    // Players are told that the material does this.
    bool acts = false;          // Its cells get a turn in the reaction pass; see sim/behaviours/turn.hpp.
    bool comes_singly = false;  // A brush paints only a few cells of it, or they would be a lump.
    bool colours = false;       // It decorates what it makes, and so needs the colour plane.
    Role role = Role::None;     // With none, the material's tags decide.
    PartKind part{};
};

// The usual value of a rate is the material's `pace`.
inline constexpr Dial rate_dial{"Rate", "", 0, 0.005, 200, 0};
inline constexpr Dial speed_dial{"Speed", "", 0, 0.005, 200, 0};
inline constexpr std::string_view inverted_sensor = "Fires below it, not above";

// The rows are in the order of the enum.
inline constexpr auto behaviour_table = std::to_array<BehaviourInfo>({
    {.behaviour = Behaviour::None, .name = "none", .phrase = "does nothing of its own accord"},
    {.behaviour = Behaviour::Spout,
     .name = "spout",
     .phrase = "pours a material",
     .acts = true,
     .role = Role::Optional,
     .part = {.pours = true, .has_rate = true, .dial = rate_dial, .may_be_wired = true}},
    {.behaviour = Behaviour::Drain,
     .name = "drain",
     .phrase = "swallows what touches it",
     .acts = true,
     .role = Role::Optional,
     .part = {.has_rate = true, .dial = rate_dial, .may_be_wired = true}},
    {.behaviour = Behaviour::Clone,
     .name = "clone",
     .phrase = "copies what touches it",
     .acts = true,
     .role = Role::Optional,
     .part = {.pours = true, .has_rate = true, .dial = rate_dial, .may_be_wired = true}},
    {.behaviour = Behaviour::Filter,
     .name = "filter",
     .phrase = "lets liquid drip through",
     .part = {.has_rate = true, .dial = rate_dial}},
    {.behaviour = Behaviour::Seed, .name = "seed", .phrase = "sprouts on moist ground", .acts = true},
    {.behaviour = Behaviour::Shoot, .name = "shoot", .phrase = "grows into a plant", .acts = true},
    {.behaviour = Behaviour::Plant, .name = "plant", .phrase = "needs water to live", .acts = true},
    {.behaviour = Behaviour::Climb, .name = "climb", .phrase = "climbs along solids", .acts = true},
    {.behaviour = Behaviour::Crawl, .name = "crawl", .phrase = "crawls", .acts = true, .comes_singly = true},
    {.behaviour = Behaviour::Dig, .name = "dig", .phrase = "digs", .acts = true, .comes_singly = true},
    {.behaviour = Behaviour::Swim, .name = "swim", .phrase = "swims", .acts = true, .comes_singly = true},
    {.behaviour = Behaviour::Fly, .name = "fly", .phrase = "flies", .acts = true, .comes_singly = true},
    {.behaviour = Behaviour::Fan,
     .name = "fan",
     .phrase = "blows the air",
     .acts = true,
     .role = Role::Optional,
     .part = {.has_rate = true, .dial = speed_dial, .facings = 8, .may_be_wired = true}},
    {.behaviour = Behaviour::Pump,
     .name = "pump",
     .phrase = "pumps",
     .role = Role::Optional,
     .part = {.has_rate = true,
              .dial = rate_dial,
              .facings = 4,
              .usual_facing = Facing::Up,
              .may_be_wired = true}},
    {.behaviour = Behaviour::Rocket,
     .name = "rocket",
     .phrase = "flies up and bursts",
     .acts = true,
     .colours = true},
    {.behaviour = Behaviour::Fissile,
     .name = "fissile",
     .phrase = "splits when neutrons hit it",
     .acts = true},
    {.behaviour = Behaviour::Neutron, .name = "neutron", .phrase = "flies as a neutron does", .acts = true},
    {.behaviour = Behaviour::Laser,
     .name = "laser",
     .phrase = "shines a beam",
     .role = Role::Optional,
     .part = {.facings = 8, .may_be_wired = true}},
    {.behaviour = Behaviour::Attract, .name = "attract", .phrase = "pulls things toward it"},
    {.behaviour = Behaviour::Repel, .name = "repel", .phrase = "pushes things away"},
    {.behaviour = Behaviour::Bolt,
     .name = "bolt",
     .phrase = "strikes as lightning does",
     .comes_singly = true},
    {.behaviour = Behaviour::Battery, .name = "battery", .phrase = "powers a circuit", .role = Role::Load},
    {.behaviour = Behaviour::Switch,
     .name = "switch",
     .phrase = "opens and closes a circuit",
     .role = Role::Switch,
     .part = {.on_means = "Closed"}},
    {.behaviour = Behaviour::Lamp, .name = "lamp", .phrase = "lights up when live", .role = Role::Load},
    {.behaviour = Behaviour::Heater,
     .name = "heater",
     .phrase = "heats when live",
     .acts = true,
     .role = Role::Load,
     .part = {.dial = Dial{"Heats to", "°C", 0, 10, 400, 400}}},
    {.behaviour = Behaviour::Cooler,
     .name = "cooler",
     .phrase = "cools when live",
     .acts = true,
     .role = Role::Load,
     .part = {.dial = Dial{"Cools to", "°C", -230, 1, 250, -40}}},
    {.behaviour = Behaviour::Valve, .name = "valve", .phrase = "opens when live", .role = Role::Load},
    {.behaviour = Behaviour::Piston,
     .name = "piston",
     .phrase = "pushes when live",
     .role = Role::Load,
     .part = {.dial = Dial{"Reach", "cells", 1, 1, 127, 16},
              .facings = 4,
              .on_means = "Pulls back what it pushed"}},
    {.behaviour = Behaviour::HeatSensor,
     .name = "heat sensor",
     .phrase = "senses heat",
     .role = Role::Load,
     .part = {.dial = Dial{"Threshold", "°C", -270, 5, 854, 100, -50}, .on_means = inverted_sensor}},
    {.behaviour = Behaviour::PressureSensor,
     .name = "pressure sensor",
     .phrase = "senses pressure",
     .role = Role::Load,
     .part = {.dial = Dial{"Threshold", "", -100, 1, 600, 5, -50}, .on_means = inverted_sensor}},
    {.behaviour = Behaviour::TouchSensor,
     .name = "touch sensor",
     .phrase = "senses a touch",
     .role = Role::Load},
    {.behaviour = Behaviour::Diode,
     .name = "diode",
     .phrase = "carries pulses one way",
     .role = Role::Diode,
     .part = {.facings = 4}},
    {.behaviour = Behaviour::Crossing,
     .name = "crossing",
     .phrase = "lets wires cross",
     .role = Role::Crossing},
    {.behaviour = Behaviour::And,
     .name = "and",
     .phrase = "works as an AND gate",
     .role = Role::Gate,
     .part = {.facings = 4}},
    {.behaviour = Behaviour::Or,
     .name = "or",
     .phrase = "works as an OR gate",
     .role = Role::Gate,
     .part = {.facings = 4}},
    {.behaviour = Behaviour::Xor,
     .name = "xor",
     .phrase = "works as an XOR gate",
     .role = Role::Gate,
     .part = {.facings = 4}},
    {.behaviour = Behaviour::Not,
     .name = "not",
     .phrase = "works as a NOT gate",
     .role = Role::Gate,
     .part = {.facings = 4}},
    {.behaviour = Behaviour::Delay,
     .name = "delay",
     .phrase = "delays a signal",
     .role = Role::Gate,
     .part = {.dial = Dial{"Delay", "s", 0.1, 0.1, 119, 1}, .facings = 4}},
    {.behaviour = Behaviour::Toggle,
     .name = "toggle",
     .phrase = "flips at each signal",
     .role = Role::Gate,
     .part = {.facings = 4}},
    {.behaviour = Behaviour::Magnet, .name = "magnet", .phrase = "pulls what is magnetic"},
    {.behaviour = Behaviour::Electromagnet,
     .name = "electromagnet",
     .phrase = "pulls what is magnetic, when live",
     .role = Role::Load},
    {.behaviour = Behaviour::Bomb,
     .name = "bomb",
     .phrase = "is lit when it lands",
     .acts = true,
     .comes_singly = true},
    {.behaviour = Behaviour::Mine,
     .name = "mine",
     .phrase = "is lit by a tread",
     .acts = true,
     .comes_singly = true},
    {.behaviour = Behaviour::Tornado,
     .name = "tornado",
     .phrase = "whirls as a tornado does",
     .comes_singly = true},
    {.behaviour = Behaviour::Stain,
     .name = "stain",
     .phrase = "colours what it touches",
     .acts = true,
     .colours = true},
    {.behaviour = Behaviour::Bleach, .name = "bleach", .phrase = "takes colours off", .acts = true},
    {.behaviour = Behaviour::Glue,
     .name = "glue",
     .phrase = "sticks to things",
     .acts = true,
     .colours = true},
    {.behaviour = Behaviour::Turf, .name = "turf", .phrase = "spreads over earth", .acts = true},
});

constexpr const BehaviourInfo& describe(Behaviour behaviour) {
    return behaviour_table[static_cast<std::size_t>(behaviour)];
}
static_assert(std::ranges::all_of(behaviour_table,
                                  [](const BehaviourInfo& row) { return &describe(row.behaviour) == &row; }));

inline constexpr auto behaviour_names = [] {
    Names<Behaviour, behaviour_table.size()> names{};
    std::ranges::transform(behaviour_table, names.spellings.begin(), &BehaviourInfo::name);
    return names;
}();

}  // namespace scree
