#include "material_facts.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "limits.hpp"
#include "names.hpp"
#include "wording.hpp"

namespace scree {
namespace {

// Describes one way in which a material changes.
struct Change {
    std::string cause;  // such as "above 100 °C"
    std::string partner;
    std::vector<std::string> products;
};

bool is_with_air(const Reaction& reaction) {
    return reaction.with == "empty" || reaction.with == "open";
}

// Where a material and a tag share a name, the name means the material.
std::string partner_in_words(const std::string& name, const Material& self, const Catalogue& others) {
    const bool is_material = name == self.name || name.starts_with("molten ") ||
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

std::vector<Change> changes_of(const Material& material, const Catalogue& others) {
    std::vector<Change> changes;
    const auto add = [&](std::string cause, std::vector<std::string> products, std::string partner = {}) {
        std::erase_if(products, [](const std::string& name) { return name.empty() || name == "empty"; });
        products.erase(std::unique(products.begin(), products.end()), products.end());
        changes.push_back({std::move(cause), std::move(partner), std::move(products)});
    };
    if (material.heated) add(fmt::format("above {:g} °C", material.heated->at), {material.heated->into});
    if (material.cooled) add(fmt::format("below {:g} °C", material.cooled->at), {material.cooled->into});
    if (material.burns)
        add(fmt::format("burning, from {:g} °C", material.burns->at),
            {material.burns->flame, material.burns->leaves});
    if (material.lifetime > 0) {
        add("after " + seconds_in_words(material.lifetime / tick_rate), {material.leaves});
    } else if (!material.leaves.empty()) {
        add(material.behaviour == Behaviour::Dig       ? "digging"
            : material.behaviour == Behaviour::Fissile ? "split by neutrons"
                                                       : "without water",
            {material.leaves});
    }
    if (!material.crushed.empty()) add("crushed", {material.crushed});
    if (material.grows) add("on moist ground", {material.grows->stem, material.grows->crown});
    for (const Reaction& reaction : material.reactions) {
        if (reaction.becomes.empty() && reaction.makes.empty() && reaction.with.empty())
            continue;  // The reaction only warms.
        add(cause_of(reaction, material, others), {reaction.becomes, reaction.makes},
            is_with_air(reaction) ? "" : reaction.with);
    }
    return changes;
}

std::string outcome_of(const Change& change) {
    std::string outcome;
    for (const std::string& product : change.products)
        outcome += (outcome.empty() ? "" : " and ") + material_word(product);
    return outcome.empty() ? "nothing" : outcome;
}

bool answers_to(const Material& material, const std::string& name) {
    return name == material.name || std::ranges::count(material.tags, name) > 0 ||
           (name == "flammable" && material.burns) || name == fmt::format("molten {}", material.name);
}

}  // namespace

MaterialFacts own_facts_of(const Material& material, const Catalogue& catalogue) {
    MaterialFacts facts;
    for (const Change& change : changes_of(material, catalogue)) {
        Fact fact{fmt::format("{} → {}", change.cause, outcome_of(change)), change.products};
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
                                           {other.name, change.partner}});
            } else if (answers_to(material, change.partner)) {
                Fact fact{fmt::format("with {} → {}", material_word(other.name), outcome_of(change)),
                          change.products};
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
