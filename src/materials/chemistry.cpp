#include "chemistry.hpp"

#include <map>

#include "limits.hpp"
#include "material_table.hpp"
#include "text.hpp"

namespace scree {
namespace {

using Tags = std::map<std::string, IdSet, std::less<>>;

Tags tags_of(const MaterialTable& materials) {
    Tags tags{{"flammable", {}}};
    for (std::size_t index = 0; index < materials.size(); ++index) {
        const auto id = static_cast<MaterialId>(index);
        for (const std::string& tag : materials[id].tags) tags[folded(tag)].insert(id);
        if (materials[id].burns) tags["flammable"].insert(id);
        if (id < materials.first_heavy()) tags[std::string(open_cells)].insert(id);
    }
    return tags;
}

std::optional<Substance> product(const std::string& name, const MaterialTable& materials) {
    return name.empty() ? std::nullopt : std::optional(materials.substance_of(name));
}

ReactionRule rule_of(const Reaction& reaction, const MaterialTable& materials, const Chemistry& chemistry) {
    ReactionRule rule;
    rule.needs_neighbour = !reaction.with.empty();
    if (rule.needs_neighbour) rule.partners = chemistry.ids_called(reaction.with, materials);
    if (rule.needs_neighbour && !chemistry.is_only_a_tag(reaction.with, materials)) {
        const Substance partner = materials.substance_of(reaction.with);
        if (materials[partner.id].remembers) rule.partner_of = partner.of;
    }
    if (!reaction.of.empty()) rule.own_of = materials.id_of(reaction.of);
    rule.side = reaction.side;
    rule.needs_temperature =
        reaction.above > limits::temperature.least || reaction.below < limits::temperature.most;
    rule.above = reaction.above;
    rule.below = reaction.below;
    rule.odds = odds_of(reaction.chance);
    rule.becomes = product(reaction.becomes, materials);
    rule.makes = product(reaction.makes, materials);
    rule.heat = reaction.heat;
    rule.needs_pressure =
        reaction.pressure_above > limits::pressure.least || reaction.pressure_below < limits::pressure.most;
    rule.pressure_above = reaction.pressure_above;
    rule.pressure_below = reaction.pressure_below;
    rule.charged = reaction.charged;
    rule.blast = reaction.blast;
    return rule;
}

}  // namespace

bool Chemistry::is_only_a_tag(std::string_view name, const MaterialTable& materials) const {
    return tagged_.contains(folded(name)) && !materials.has(name);
}

IdSet Chemistry::ids_called(std::string_view name, const MaterialTable& materials) const {
    if (is_only_a_tag(name, materials)) return tagged_.at(folded(name));
    IdSet one;
    one.insert(materials.substance_of(name).id);
    return one;
}

Chemistry::Chemistry(const MaterialTable& materials) : tagged_(tags_of(materials)) {
    Tags tags = tagged_;
    const auto or_nothing = [&](const std::string& name) {
        return product(name, materials).value_or(Substance{});
    };
    for (std::size_t index = 0; index < materials.size(); ++index) {
        const Material& material = materials[static_cast<MaterialId>(index)];
        MaterialChemistry& nature = natures_.emplace_back();
        for (const Reaction& reaction : material.reactions)
            nature.rules.push_back(rule_of(reaction, materials, *this));
        for (const ReactionRule& rule : nature.rules) nature.partners.insert(rule.partners);
        nature.reacts_alone = !std::ranges::all_of(nature.rules, &ReactionRule::needs_neighbour);
        nature.leaves = or_nothing(material.leaves);
        nature.crushed = product(material.crushed, materials);
        nature.emits = or_nothing(material.of);
        if (material.burns) {
            nature.flame = or_nothing(material.burns->flame);
            nature.cinders = or_nothing(material.burns->leaves);
        }
        if (material.grows) {
            nature.tip = or_nothing(material.grows->tip);
            nature.stem = or_nothing(material.grows->stem);
            nature.crown = or_nothing(material.grows->crown);
        }
    }
    tags_ = {tags["flame"],     tags["wet"],       tags["porous"],    tags["moist"],  tags["earth"],
             tags["living"],    tags["conductor"], tags["insulator"], tags["mirror"], tags["clear"],
             tags["moderator"], tags["absorber"],  tags["creature"],  tags["glows"],  tags["brittle"],
             tags["permeable"], tags["absorbent"], tags["miscible"],  tags["prompt"]};
    const auto debris = std::ranges::find_if(materials.catalogue(), [&](const Material& material) {
        return tags["rubble"].contains(materials.id_of(material.name));
    });
    if (debris != materials.catalogue().end()) debris_ = materials.id_of(debris->name);
}

}  // namespace scree
