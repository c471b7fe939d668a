#include "wiring.hpp"

#include "material_table.hpp"

namespace scree {
namespace {

Role role_of(const Material& material, MaterialId id, const KnownTags& tags) {
    if (const Role own = describe(material.behaviour).role; own != Role::None) return own;
    if (tags.conductor.contains(id)) return Role::Wire;
    return tags.insulator.contains(id) ? Role::Insulator : Role::None;
}

bool is_touchy(const Material& material) {
    // Flame runs over petrol and spirits at least this readily, and over oil and wax less so.
    constexpr double volatile_spread = 0.5;
    if (!material.burns) return false;
    return material.burns->sealed || material.burns->blast > 0 || material.state == State::Gas ||
           (material.state == State::Liquid && material.burns->spread >= volatile_spread);
}

}  // namespace

Wiring::Wiring(const MaterialTable& materials) {
    for (std::size_t index = 0; index < materials.size(); ++index) {
        const auto id = static_cast<MaterialId>(index);
        const Material& material = materials[id];
        const Behaviour behaviour = material.behaviour;
        kinds.push_back(part_kind_of(material));
        roles[id] = role_of(material, id, materials.chemistry().tags());
        const auto add_if = [&](IdSet& set, bool belongs) {
            if (belongs) set.insert(id);
        };
        const auto is_any = [&](auto... behaviours) { return ((behaviour == behaviours) || ...); };
        using enum Behaviour;
        add_if(wires, roles[id] == Role::Wire);
        add_if(seals, material.state == State::Solid && !is_any(Fan, AirWall, GasWall));
        add_if(fans, is_any(Fan));
        add_if(valves, is_any(Valve));
        add_if(conduits, is_any(Valve, Filter, GasWall, LiquidWall, PowderWall, PressureWall));
        add_if(choosy, roles[id] == Role::Link || is_any(Diode, HotSwitch, ColdSwitch, Relay));
        add_if(instant, is_any(InstantWire));
        add_if(wireless, is_any(Wireless));
        add_if(detectors, is_any(LightSensor, ColourSensor, MaterialSensor, SpeedSensor));
        add_if(latching, is_any(HotSwitch, ColdSwitch, Relay, HoldingLamp, AirPump, Pipe));
        add_if(emitters, is_any(Emitter, Copier));
        add_if(air_pumps, is_any(AirPump));
        add_if(pipes, is_any(Pipe));
        add_if(portals, is_any(PortalIn, PortalOut));
        add_if(belts, is_any(Belt));
        add_if(thrusters, is_any(Thruster));
        add_if(accelerators, is_any(Accelerator));
        add_if(cloners, is_any(Clone));
        add_if(sources, is_any(Battery, HeatSensor, PressureSensor, TouchSensor, Button, Key));
        add_if(gates, roles[id] == Role::Gate);
        add_if(bolts, is_any(Bolt));
        add_if(attractors, is_any(Attract, Repel));
        add_if(magnets, is_any(Magnet, Electromagnet));
        add_if(tornadoes, is_any(Tornado));
        add_if(pumps, is_any(Pump));
        add_if(lasers, is_any(Laser));
        add_if(pistons, is_any(Piston));
        add_if(colouring, describe(behaviour).colours || is_any(Photon));
        add_if(feels_pressure,
               materials.thermals().volatiles().contains(id) ||
                   (material.burns && material.burns->shock > 0) ||
                   std::ranges::any_of(materials.chemistry()[id].rules, &ReactionRule::needs_pressure));
        add_if(bare, roles[id] == Role::Wire || is_any(Battery));
        add_if(touchy, is_touchy(material));
        add_if(sensitive, is_touchy(material) || std::ranges::any_of(material.reactions, &Reaction::charged));
    }
    for (const IdSet* kind :
         {&sources, &gates, &bolts, &attractors, &magnets, &tornadoes, &pumps, &lasers, &pistons, &wireless,
          &detectors, &latching, &emitters, &air_pumps, &pipes, &portals, &belts, &thrusters, &accelerators})
        active.insert(*kind);
}

}  // namespace scree
