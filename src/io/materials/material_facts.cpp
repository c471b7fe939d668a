#include "material_facts.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "limits.hpp"
#include "material_index.hpp"
#include "names.hpp"
#include "sightings.hpp"
#include "wording.hpp"

namespace scree {
namespace {

bool is_with_air(const Reaction& reaction) {
    return reaction.with == "empty" || reaction.with == "open";
}

// Where a material and a tag share a name, the name means the material.
std::string partner_in_words(const std::string& name, const Material& self, const Catalogue& others) {
    const bool is_material = name == self.name || name.starts_with("molten ") || name.starts_with("any ") ||
                             std::ranges::count(others, name, &Material::name) > 0;
    return is_material ? material_word(name) : anything_tagged(name);
}

// Writes two significant digits, but never in scientific notation.
std::string seconds_in_words(double seconds) {
    return seconds < 10 ? fmt::format("{:.2g} s", seconds) : fmt::format("{:.0f} s", seconds);
}

std::string cause_of(const Reaction& reaction, const Material& self, const Catalogue& others) {
    std::vector<std::string> parts;
    if (!reaction.of.empty())
        parts.push_back((self.remembers ? "as molten " : "holding ") + material_word(reaction.of));
    if (!reaction.with.empty()) {
        parts.push_back(is_with_air(reaction) ? "in the open"
                                              : "with " + partner_in_words(reaction.with, self, others));
    }
    if (reaction.above > limits::temperature.least)
        parts.push_back(fmt::format("above {:g} °C", reaction.above));
    if (reaction.below < limits::temperature.most)
        parts.push_back(fmt::format("below {:g} °C", reaction.below));
    if (reaction.pressure_above > limits::pressure.least)
        parts.push_back(fmt::format("at a pressure above {:g}", reaction.pressure_above));
    if (reaction.pressure_below < limits::pressure.most)
        parts.push_back(fmt::format("at a pressure below {:g}", reaction.pressure_below));
    if (reaction.charged) parts.emplace_back("when live");
    return parts.empty() ? "by itself" : fmt::format("{}", fmt::join(parts, ", "));
}

std::string outcome_of(const Change& change) {
    std::string outcome;
    for (const std::string& product : change.products)
        outcome += (outcome.empty() ? "" : " and ") + material_word(product);
    if (!change.spawns.empty()) outcome += (outcome.empty() ? "a " : " and a ") + change.spawns;
    return outcome.empty() ? "nothing" : outcome;
}

bool answers_to(const Material& material, const std::string& name) {
    // What meets any matter at all would fill every page.
    return name == material.name || (has_tag(material, name) && !name.starts_with("any ")) ||
           name == fmt::format("molten {}", material.name);
}

}  // namespace

std::vector<Change> changes_of(const Material& material, const Catalogue& others) {
    std::vector<Change> changes;
    const auto add = [&](unsigned number, std::string cause, std::vector<std::string> products,
                         std::string partner = {}) {
        std::erase_if(products, [](const std::string& name) { return name.empty() || name == "empty"; });
        products.erase(std::unique(products.begin(), products.end()), products.end());
        changes.push_back({material.name, number, std::move(cause), std::move(partner), std::move(products)});
    };
    if (material.heated)
        add(change::Heated, fmt::format("above {:g} °C", material.heated->at), {material.heated->into});
    // A melt that is always of something sets into that, which the solid's own page tells.
    if (material.cooled && !(material.remembers && !material.of.empty()))
        add(change::Cooled, fmt::format("below {:g} °C", material.cooled->at), {material.cooled->into});
    if (material.burns)
        add(change::Burnt, fmt::format("burning, from {:g} °C", material.burns->at),
            {material.burns->flame, material.burns->leaves});
    if (material.lifetime > 0) {
        add(change::Aged, "after " + seconds_in_words(material.lifetime / tick_rate), {material.leaves});
    } else if (!material.leaves.empty()) {
        add(change::Aged,
            material.behaviour == Behaviour::Dig       ? "digging"
            : material.behaviour == Behaviour::Fissile ? "split by neutrons"
            : material.behaviour == Behaviour::Glue    ? "touching a solid"
                                                       : "without water",
            {material.leaves});
    }
    if (!material.crushed.empty()) add(change::Crushed, "crushed", {material.crushed});
    if (material.grows) add(change::Grown, "on moist ground", {material.grows->stem, material.grows->crown});
    for (unsigned number = 0; number < material.reactions.size(); ++number) {
        const Reaction& reaction = material.reactions[number];
        if (reaction.becomes.empty() && reaction.makes.empty() && reaction.spawns.empty() &&
            (reaction.with.empty() || reaction.throws > 0 || reaction.heat != 0))
            continue;  // The reaction only warms or moves.
        const std::string cause = cause_of(reaction, material, others);
        const auto is_rival = [&](const Reaction& other) {
            return &other != &reaction && other.with == reaction.with && !other.becomes.empty() &&
                   !reaction.becomes.empty() && cause_of(other, material, others) == cause;
        };
        const bool is_a_gamble = std::ranges::any_of(material.reactions, is_rival);
        add(number, is_a_gamble ? cause + ", with luck" : cause, {reaction.becomes, reaction.makes},
            is_with_air(reaction) ? "" : reaction.with);
        changes.back().spawns = reaction.spawns;
        changes.back().is_a_gamble = is_a_gamble;
    }
    return changes;
}

std::string sentence_for(const Change& change) {
    return fmt::format("{}, {} → {}", material_word(change.material), change.cause, outcome_of(change));
}

MaterialFacts own_facts_of(const Material& material, const Catalogue& catalogue) {
    MaterialFacts facts;
    for (const Change& change : changes_of(material, catalogue)) {
        Fact fact{fmt::format("{} → {}", change.cause, outcome_of(change)), change.products, change};
        fact.materials.push_back(change.partner);
        (change.partner.empty() ? facts.becomes : facts.reacts).push_back(std::move(fact));
    }
    return facts;
}

MaterialFacts facts_of(const Material& material, const Catalogue& catalogue) {
    MaterialFacts facts = own_facts_of(material, catalogue);
    const std::string molten = fmt::format("molten {}", material.name);
    for (const Material& other : catalogue) {
        if (other.name == material.name) continue;
        for (const Change& change : changes_of(other, catalogue)) {
            if (std::ranges::count(change.products, material.name) +
                    std::ranges::count(change.products, molten) >
                0) {
                facts.made_from.push_back({fmt::format("{}, {}", material_word(other.name), change.cause),
                                           {other.name, change.partner},
                                           change});
            } else if (answers_to(material, change.partner)) {
                // Any conditions follow the partner, after a comma.
                const std::size_t conditions = std::min(change.cause.find(", "), change.cause.size());
                Fact fact{fmt::format("with {}{} → {}", material_word(other.name),
                                      change.cause.substr(conditions), outcome_of(change)),
                          change.products, change};
                fact.materials.push_back(other.name);
                if (std::ranges::count(facts.reacts, fact.text, &Fact::text) == 0)
                    facts.reacts.push_back(std::move(fact));
            }
        }
    }
    return facts;
}

std::string catalogue_as_markdown(const Catalogue& catalogue) {
    std::string page =
        "# Catalogue\n\nWritten by `scree materials --markdown`. [Materials](materials.md) explains the "
        "rules. Real things have their\n"
        "real densities, melting points and latent heats, but this is a toy, not exact physics or "
        "chemistry.\n";
    const std::string* category = nullptr;
    for (const Material& material : catalogue) {
        if (category == nullptr || *category != material.category) {
            category = &material.category;
            page += fmt::format(
                "\n## {}\n\n| Material | State | kg/m³ | What it does | Changes | Tags |\n| --- | --- | --- "
                "| --- | --- | --- |\n",
                printable(*category));
        }
        std::vector<std::string> changes;
        for (const Change& change : changes_of(material, catalogue))
            changes.push_back(fmt::format("{} → {}", change.cause, outcome_of(change)));
        page += fmt::format("| {} | {} | {:g} | {} | {} | {} |\n", material_word(material.name),
                            state_names.of(material.state), material.density, printable(material.description),
                            fmt::join(changes, "; "), fmt::join(material.tags, ", "));
    }
    return page;
}

}  // namespace scree
