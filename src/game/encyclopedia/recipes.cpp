#include "recipes.hpp"

#include <algorithm>
#include <utility>

#include "services/palette.hpp"
#include "sightings.hpp"

namespace scree {
namespace {

// Picking a material that is not basic costs as much as this many steps, so any way from the basics is
// better.
constexpr int cost_of_picking = 1000;
constexpr int out_of_reach = 1'000'000;

// Plain chemistry is a better way to a thing than luck is, or breaking something else.
int cost_of(const Change& change) {
    return change.is_a_gamble || change.number == change::Crushed ? 6 : 1;
}

// A melt stands for the solid that it sets into.
Entry entry_for(const std::string& name, const MaterialIndex& materials) {
    const ListedSubstance substance = materials.substance_of(name);
    return materials.has(name) ? substance.id : substance.of;
}

// A step is a change, with its names looked up.
struct Step {
    Step(Change made, const MaterialIndex& materials)
        : change(std::move(made)), input(materials.id_of(change.material)) {
        if (materials.means_a_tag(change.partner, input)) {
            const EntrySet members = materials.called(change.partner, input);
            for (Entry entry = 0; entry < materials.end(); ++entry) {
                if (members[entry]) partners.push_back(entry);
            }
        } else {
            partners.push_back(change.partner.empty() ? Entry{0} : entry_for(change.partner, materials));
        }
        const std::vector<Reaction>& reactions = materials[input].reactions;
        if (change.number < reactions.size() && !reactions[change.number].of.empty())
            input = materials.id_of(reactions[change.number].of);
        for (const std::string& product : change.products) products.push_back(entry_for(product, materials));
    }

    Change change;
    Entry input;
    std::vector<Entry> partners;  // Any one of them will do.
    std::vector<Entry> products;
};

}  // namespace

// The costs are relaxed until none improves, as in the Bellman-Ford algorithm.
Recipes::Recipes(const MaterialIndex& materials) {
    std::vector<Step> steps;
    std::vector<int> costs(materials.size(), cost_of_picking);
    for (const Material& material : materials.catalogue()) {
        for (Change& change : changes_of(material, materials.catalogue())) {
            for (const Entry product : steps.emplace_back(std::move(change), materials).products)
                costs[product] = out_of_reach;
        }
        sources_[material.name];
    }
    for (Entry entry = 0; entry < materials.end(); ++entry) {
        if (entry == 0 || Palette::is_basic(materials[entry].name)) costs[entry] = 0;
    }
    const auto improve = [&](const Step& step) {
        if (step.partners.empty() || costs[step.input] == out_of_reach) return false;
        const Entry partner = std::ranges::min(step.partners, {}, [&](Entry entry) { return costs[entry]; });
        const int cost = costs[step.input] + costs[partner] + cost_of(step.change);
        bool has_improved = false;
        for (const Entry product : step.products) {
            if (costs[product] <= cost) continue;
            costs[product] = cost;
            Source& source = sources_[materials[product].name] = {step.change, {materials[step.input].name}};
            if (partner != 0) source.inputs.push_back(materials[partner].name);
            has_improved = true;
        }
        return has_improved;
    };
    const auto relax = [&] {
        while (std::ranges::count_if(steps, improve) > 0) {
        }
    };
    relax();
    // What is left is made only by some round of changes, which then starts from the first of its materials.
    for (int& cost : costs) {
        if (cost < out_of_reach) continue;
        cost = cost_of_picking;
        relax();
    }
}

void Recipes::collect(const std::string& name, std::vector<Change>& steps,
                      std::vector<std::string>& picked) const {
    const Source& source = sources_.at(name);
    if (!source.change) {
        if (!Palette::is_basic(name) && std::ranges::count(picked, name) == 0) picked.push_back(name);
        return;
    }
    if (std::ranges::count(steps, *source.change) > 0) return;
    for (const std::string& input : source.inputs) collect(input, steps, picked);
    steps.push_back(*source.change);
}

std::vector<Change> Recipes::way_to(const std::string& name) const {
    std::vector<Change> steps;
    std::vector<std::string> picked;
    collect(name, steps, picked);
    return steps;
}

std::vector<std::string> Recipes::picked_for(const std::string& name) const {
    std::vector<Change> steps;
    std::vector<std::string> picked;
    collect(name, steps, picked);
    return picked;
}

}  // namespace scree
