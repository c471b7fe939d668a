#include "chemistry.hpp"

#include "limits.hpp"
#include "material_table.hpp"

namespace scree {
namespace {

std::optional<Substance> product(const std::string& name, const MaterialTable& materials, Entry& lacking) {
    return name.empty() ? std::nullopt : materials.find(materials.index().substance_of(name), lacking);
}

ReactionRule rule_of(const Reaction& reaction, Entry owner, const MaterialTable& materials) {
    const MaterialIndex& index = materials.index();
    ReactionRule rule;
    const auto id_of_a_source = [&](Entry source) {
        rule.is_void = rule.is_void || !materials.members()[source];
        return materials.id_for(source);
    };
    rule.needs_neighbour = !reaction.with.empty();
    if (rule.needs_neighbour) rule.partners = materials.ids_for(index.called(reaction.with, owner));
    if (rule.needs_neighbour && !index.means_a_tag(reaction.with, owner)) {
        const ListedSubstance partner = index.substance_of(reaction.with);
        if (index[partner.id].remembers) rule.partner_of = id_of_a_source(partner.of);
    }
    if (!reaction.of.empty()) rule.own_of = id_of_a_source(index.id_of(reaction.of));
    rule.side = reaction.side;
    rule.needs_temperature =
        reaction.above > limits::temperature.least || reaction.below < limits::temperature.most;
    rule.above = reaction.above;
    rule.below = reaction.below;
    rule.odds = odds_of(reaction.chance);
    rule.becomes = product(reaction.becomes, materials, rule.lacking);
    rule.makes = product(reaction.makes, materials, rule.lacking);
    rule.heat = reaction.heat;
    rule.needs_pressure =
        reaction.pressure_above > limits::pressure.least || reaction.pressure_below < limits::pressure.most;
    rule.pressure_above = reaction.pressure_above;
    rule.pressure_below = reaction.pressure_below;
    rule.charged = reaction.charged;
    rule.blast = reaction.blast;
    rule.swells = reaction.swells;
    rule.throws = static_cast<float>(reaction.throws);
    if (!reaction.spawns.empty()) rule.spawns = species_id_of(reaction.spawns);
    return rule;
}

MaterialChemistry nature_of(Entry entry, const MaterialTable& materials) {
    const MaterialIndex& index = materials.index();
    const Material& material = index[entry];
    MaterialChemistry nature;
    Lacking& lacking = nature.lacking;
    const auto or_nothing = [&](const std::string& name, Entry& lacked) {
        return product(name, materials, lacked).value_or(Substance{});
    };
    for (const Reaction& reaction : material.reactions)
        nature.rules.push_back(rule_of(reaction, entry, materials));
    for (const ReactionRule& rule : nature.rules) nature.partners.insert(rule.partners);
    nature.reacts_alone = !std::ranges::all_of(nature.rules, &ReactionRule::needs_neighbour);
    nature.leaves = or_nothing(material.leaves, lacking.to_act);
    nature.emits = or_nothing(material.of, lacking.to_act);
    nature.crushed = product(material.crushed, materials, lacking.to_crumble);
    if (material.crushed.empty() && !materials.members()[index.debris()]) lacking.to_crumble = index.debris();
    if (material.burns) {
        nature.flame = or_nothing(material.burns->flame, lacking.to_burn);
        nature.cinders = or_nothing(material.burns->leaves, lacking.to_burn);
    }
    if (material.grows) {
        nature.tip = or_nothing(material.grows->tip, lacking.to_act);
        nature.stem = or_nothing(material.grows->stem, lacking.to_act);
        nature.crown = or_nothing(material.grows->crown, lacking.to_act);
    }
    nature.wetted = materials.id_for(index.wet_form(entry));
    return nature;
}

}  // namespace

Chemistry::Chemistry(const MaterialTable& materials) : debris_(materials.id_for(materials.index().debris())) {
    natures_.reserve(materials.size());
    for (std::size_t id = 0; id < materials.size(); ++id)
        natures_.push_back(nature_of(materials.entry_of(static_cast<MaterialId>(id)), materials));
    const auto tagged = [&](std::string_view tag) {
        return materials.ids_for(materials.index().tagged(tag));
    };
    tags_ = {tagged("flame"),     tagged("wet"),      tagged("porous"),    tagged("moist"),
             tagged("earth"),     tagged("living"),   tagged("conductor"), tagged("insulator"),
             tagged("mirror"),    tagged("clear"),    tagged("moderator"), tagged("absorber"),
             tagged("creature"),  tagged("glows"),    tagged("brittle"),   tagged("permeable"),
             tagged("absorbent"), tagged("miscible"), tagged("prompt"),    tagged("magnetic")};
}

}  // namespace scree
