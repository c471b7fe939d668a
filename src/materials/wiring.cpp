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
        add_if(wires, roles[id] == Role::Wire);
        add_if(seals, material.state == State::Solid && behaviour != Behaviour::Fan);
        add_if(fans, behaviour == Behaviour::Fan);
        add_if(valves, behaviour == Behaviour::Valve);
        add_if(conduits, behaviour == Behaviour::Valve || behaviour == Behaviour::Filter);
        add_if(cloners, behaviour == Behaviour::Clone);
        add_if(sources, behaviour == Behaviour::Battery || behaviour == Behaviour::HeatSensor ||
                            behaviour == Behaviour::PressureSensor || behaviour == Behaviour::TouchSensor);
        add_if(gates, roles[id] == Role::Gate);
        add_if(bolts, behaviour == Behaviour::Bolt);
        add_if(attractors, behaviour == Behaviour::Attract || behaviour == Behaviour::Repel);
        add_if(magnets, behaviour == Behaviour::Magnet || behaviour == Behaviour::Electromagnet);
        add_if(tornadoes, behaviour == Behaviour::Tornado);
        add_if(pumps, behaviour == Behaviour::Pump);
        add_if(lasers, behaviour == Behaviour::Laser);
        add_if(pistons, behaviour == Behaviour::Piston);
        add_if(colouring, describe(behaviour).colours);
        add_if(feels_pressure,
               materials.thermals().volatiles().contains(id) ||
                   (material.burns && material.burns->shock > 0) ||
                   std::ranges::any_of(materials.chemistry()[id].rules, &ReactionRule::needs_pressure));
        add_if(bare, roles[id] == Role::Wire || behaviour == Behaviour::Battery);
        add_if(touchy, is_touchy(material));
        add_if(sensitive, is_touchy(material) || std::ranges::any_of(material.reactions, &Reaction::charged));
    }
    for (const IdSet* kind :
         {&sources, &gates, &bolts, &attractors, &magnets, &tornadoes, &pumps, &lasers, &pistons})
        active.insert(*kind);
}

}  // namespace scree
