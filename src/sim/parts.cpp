#include "parts.hpp"

namespace scree {
namespace {

PartKind kind_for(Behaviour behaviour, double pace) {
    const Dial rate{"Rate", "", 0, 0.005, 200, pace};
    Dial speed = rate;
    speed.name = "Speed";
    constexpr std::string_view inverted = "Fires below it, not above";
    switch (behaviour) {
        case Behaviour::Spout:
        case Behaviour::Clone: return {.pours = true, .has_rate = true, .dial = rate, .may_be_wired = true};
        case Behaviour::Drain: return {.has_rate = true, .dial = rate, .may_be_wired = true};
        case Behaviour::Filter: return {.has_rate = true, .dial = rate};
        case Behaviour::Fan: return {.has_rate = true, .dial = speed, .facings = 8, .may_be_wired = true};
        case Behaviour::Pump:
            return {.has_rate = true,
                    .dial = rate,
                    .facings = 4,
                    .usual_facing = Facing::Up,
                    .may_be_wired = true};
        case Behaviour::Laser: return {.facings = 8, .may_be_wired = true};
        case Behaviour::Switch: return {.on_means = "Closed"};
        case Behaviour::Heater: return {.dial = Dial{"Heats to", "°C", 0, 10, 400, 400}};
        case Behaviour::Cooler: return {.dial = Dial{"Cools to", "°C", -230, 1, 250, -40}};
        case Behaviour::Piston:
            return {.dial = Dial{"Reach", "cells", 1, 1, 127, 16},
                    .facings = 4,
                    .on_means = "Pulls back what it pushed"};
        case Behaviour::HeatSensor:
            return {.dial = Dial{"Threshold", "°C", -270, 5, 854, 100, -50}, .on_means = inverted};
        case Behaviour::PressureSensor:
            return {.dial = Dial{"Threshold", "", -100, 1, 600, 5, -50}, .on_means = inverted};
        case Behaviour::Delay: return {.dial = Dial{"Delay", "s", 0.1, 0.1, 119, 1}, .facings = 4};
        case Behaviour::Diode:
        case Behaviour::And:
        case Behaviour::Or:
        case Behaviour::Xor:
        case Behaviour::Not:
        case Behaviour::Toggle: return {.facings = 4};
        default: return {};
    }
}

}  // namespace

PartKind part_kind_of(const Material& material) {
    PartKind kind = kind_for(material.behaviour, material.pace);
    // An age needs the life plane, and leaves the dial at its usual value.
    if (kind.dial && material.lifetime > 0)
        kind.dial = Dial{kind.dial->name, kind.dial->unit, kind.dial->usual, 1, 0, kind.dial->usual};
    return kind;
}

}  // namespace scree
