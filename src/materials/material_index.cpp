#include "material_index.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <deque>
#include <numeric>
#include <set>

#include "built_in.hpp"
#include "definition.hpp"
#include "names.hpp"
#include "rule_book.hpp"
#include "scree/error.hpp"
#include "species.hpp"
#include "text.hpp"

namespace scree {
namespace {

constexpr std::string_view molten = "molten ";

bool is_sound(const Material& material) {
    using namespace limits;
    const auto sound_change = [](const std::optional<PhaseChange>& change) {
        return !change || (temperature.holds(change->at) && latent.holds(change->latent));
    };
    const auto sound_reaction = [](const Reaction& reaction) {
        return chance.holds(reaction.chance) && warming.holds(reaction.heat) && blast.holds(reaction.blast) &&
               swelling.holds(reaction.swells) && jolt.holds(reaction.throws);
    };
    const Burning burns = material.burns.value_or(Burning{});
    const Growth grows = material.grows.value_or(Growth{});
    return material.state != State::Empty && !material.colours.empty() && density.holds(material.density) &&
           repose.holds(material.repose) && viscosity.holds(material.viscosity) &&
           temperature.holds(material.temperature.value_or(0)) && conductivity.holds(material.conductivity) &&
           heat_capacity.holds(material.heat_capacity) && sound_change(material.heated) &&
           sound_change(material.cooled) && ticks.holds(material.lifetime) &&
           std::ranges::all_of(material.reactions, sound_reaction) && ticks.holds(burns.ticks) &&
           temperature.holds(burns.temperature) && spread_radius.holds(burns.burst) &&
           blast.holds(burns.blast) && jolt.holds(burns.jolt) && strength.holds(material.strength) &&
           scatter.holds(burns.scatters) && bounce.holds(material.bounce) &&
           growth_height.holds(grows.height) && spread_radius.holds(grows.crown_radius) &&
           std::ranges::all_of(std::array{material.residue, material.pace, burns.spread, burns.flames,
                                          burns.residue, grows.branching},
                               [](double value) { return chance.holds(value); });
}

const Material& nothing() {
    static const Material empty{.name = "empty", .state = State::Empty, .colours = {0xff000000}};
    return empty;
}

// A program of the first release adds its material at the end, without knowing that the name is now built in.
Catalogue without_displaced_newcomers(Catalogue materials) {
    std::set<std::string> own;
    for (const Material& material : materials) {
        if (!is_built_in(material)) own.insert(folded(material.name));
    }
    std::erase_if(materials,
                  [&](const Material& each) { return own.contains(each.name) && is_newcomer(each); });
    return materials;
}

bool has_implied_tag(const Material& material, std::string_view tag) {
    if (tag == "flammable") return material.burns.has_value();
    if (tag == open_cells) return material.state <= State::Gas;
    if (!tag.starts_with("any ") || material.state == State::Empty ||
        (material.state == State::Solid && material.strength >= limits::strength.most))
        return false;
    return tag == "any matter" || tag.substr(4) == state_names.of(material.state);
}

}  // namespace

bool has_tag(const Material& material, std::string_view tag) {
    return std::ranges::count(material.tags, tag) > 0 || has_implied_tag(material, tag);
}

std::shared_ptr<const MaterialIndex> MaterialIndex::of(const Catalogue& catalogue) {
    constexpr std::size_t most_kept = 4;
    static std::mutex mutex;
    static std::deque<std::shared_ptr<const MaterialIndex>> kept;
    const std::lock_guard lock(mutex);
    const auto found =
        std::ranges::find_if(kept, [&](const auto& each) { return each->catalogue() == catalogue; });
    if (found != kept.end()) {
        std::rotate(kept.begin(), found, found + 1);
    } else {
        kept.push_front(std::make_shared<MaterialIndex>(catalogue));
        kept.resize(std::min(kept.size(), most_kept));
    }
    return kept.front();
}

MaterialIndex::MaterialIndex(Catalogue catalogue)
    : catalogue_(without_displaced_newcomers(std::move(catalogue))), listings_(catalogue_.size() + 1) {
    if (catalogue_.size() > limits::catalogue)
        throw Error(fmt::format("too many materials: a catalogue holds {} at most", limits::catalogue));
    list_materials();
    if (std::ranges::any_of(listings_, &Listing::is_namesake)) {
        for (Entry entry = 1; entry < end(); ++entry) spare_namesakes(entry);
    }
    by_weight_.resize(size());
    std::iota(by_weight_.begin(), by_weight_.end(), Entry{0});
    std::ranges::stable_sort(by_weight_, {}, [&](Entry entry) { return weight_of((*this)[entry]); });

    const auto first_where = [&](auto fits) {
        const auto found = std::ranges::find_if(catalogue_, fits);
        return static_cast<Entry>(found == catalogue_.end() ? 0 : found - catalogue_.begin() + 1);
    };
    debris_ = first_where([&](const Material& each) { return has_tag(each, "rubble"); });
    edge_ = find("wall").value_or(0);
    if ((*this)[edge_].state != State::Solid)
        edge_ = first_where([](const Material& each) { return each.state == State::Solid; });
    if (edge_ == 0) throw Error("a world needs a solid material for its edges");
    staples_.set(0).set(edge_);
    for (const char* const name : {"fire", "smoke", "white flame"}) staples_.set(find(name).value_or(0));
    for (Entry entry = 1; entry < end(); ++entry) listings_[entry].links = links_of(entry);
}

void MaterialIndex::list_materials() {
    for (const std::string_view tag : implied_tags) tagged_[std::string(tag)];
    for (Entry entry = 0; entry < end(); ++entry) {
        const Material& material = entry == 0 ? nothing() : catalogue_[entry - 1U];
        if (entry > 0 && !is_sound(material))
            throw Error(
                fmt::format("{} needs a state, a colour, and numbers in range", in_quotes(material.name)));
        if (material.heated && material.cooled && material.heated->at <= material.cooled->at)
            throw Error(fmt::format("{} must be heated above where it is cooled", in_quotes(material.name)));
        const std::string name = folded(material.name);
        if (!entries_.emplace(name, entry).second)
            throw Error(fmt::format("two materials are called {}", in_quotes(material.name)));
        Listing& listing = listings_[entry];
        listing.material = &material;
        listing.is_namesake = !is_built_in(material) && is_name_of_a_newcomer(name);
        listing.is_built_in = built_in_material(name) != nullptr && !listing.is_namesake;
        for (const std::string& tag : material.tags) tagged_[folded(tag)].set(entry);
        for (const std::string_view tag : implied_tags) {
            if (has_implied_tag(material, tag)) tagged_.find(tag)->second.set(entry);
        }
    }
}

// Drops what a built-in material has to do with a namesake. What a player has added to the material stays.
void MaterialIndex::spare_namesakes(Entry entry) {
    Listing& listing = listings_[entry];
    if (!listing.is_built_in) return;
    const Material& usual = *built_in_material(folded(listing.material->name));
    const auto is_taken = [&](std::string_view name) {
        if (name.starts_with(molten) && !has(name)) name.remove_prefix(molten.size());
        return listings_[find(name).value_or(0)].is_namesake;
    };
    Material spared = *listing.material;
    for (const auto field : {&Material::leaves, &Material::crushed, &Material::of}) {
        if (spared.*field == usual.*field && is_taken(spared.*field)) (spared.*field).clear();
    }
    for (const auto field : {&Material::heated, &Material::cooled}) {
        if (spared.*field && spared.*field == usual.*field && is_taken((spared.*field)->into))
            (spared.*field).reset();
    }
    if (auto& burns = spared.burns; burns && burns == usual.burns) {
        if (is_taken(burns->flame)) burns->flame = Burning{}.flame;
        if (is_taken(burns->leaves)) burns->leaves.clear();
    }
    if (auto& grows = spared.grows;
        grows && grows == usual.grows && (is_taken(grows->stem) || is_taken(grows->crown)))
        grows.reset();
    std::erase_if(spared.reactions, [&](const Reaction& each) {
        return std::ranges::count(usual.reactions, each) > 0 &&
               (is_taken(each.with) || is_taken(each.of) || is_taken(each.becomes) || is_taken(each.makes));
    });
    std::erase_if(spared.rules, [&](const MoveRule& each) {
        return std::ranges::count(usual.rules, each) > 0 &&
               (std::ranges::any_of(each.before, is_taken) || std::ranges::any_of(each.after, is_taken));
    });
    if (spared == *listing.material) return;
    listing.altered = std::make_unique<Material>(std::move(spared));
    listing.material = listing.altered.get();
}

MaterialIndex::Links MaterialIndex::links_of(Entry entry) const {
    const Material& material = (*this)[entry];
    const auto add = [&](std::vector<Entry>& list, const std::string& name) {
        if (name.empty()) return;
        const ListedSubstance made = substance_of(name);
        list.insert(list.end(), {made.id, made.of});
    };
    Links links;
    for (const auto* const change : {&material.heated, &material.cooled}) {
        if (*change) add(links.physical, (*change)->into);
    }
    add(links.physical, material.crushed);
    add(links.physical, material.of);
    if (material.state == State::Solid && material.crushed.empty()) links.physical.push_back(debris_);
    links.physical.push_back(wet_form(entry));
    if (material.burns) add(links.physical, material.burns->flame);

    std::vector<Entry>& alone = links.chemical.emplace_back().products;
    add(alone, material.leaves);
    if (material.burns) add(alone, material.burns->leaves);
    if (const auto& grows = material.grows) {
        for (const std::string* const name : {&grows->tip, &grows->stem, &grows->crown}) add(alone, *name);
    }
    for (const Reaction& reaction : material.reactions) {
        Links::Yield& yield = links.chemical.emplace_back();
        if (!reaction.with.empty()) yield.partners = called(reaction.with, entry);
        if (!reaction.of.empty()) static_cast<void>(id_of(reaction.of));
        if (!reaction.spawns.empty()) species_id_of(reaction.spawns);
        add(yield.products, reaction.becomes);
        add(yield.products, reaction.makes);
    }
    for (std::size_t number = 1; const MoveRule& rule : material.rules) {
        try {
            for (const std::string& name : checked_products(rule, entry, *this)) add(links.ruled, name);
        } catch (const Error& error) {
            throw Error(fmt::format("{}: rule {}: {}", in_quotes(material.name), number, error.what()));
        }
        ++number;
    }
    return links;
}

const std::string& MaterialIndex::definition(Entry entry) const {
    const Listing& listing = listings_[entry];
    std::call_once(listing.is_defined, [&] { listing.definition = definition_of(*listing.material); });
    return listing.definition;
}

std::optional<Entry> MaterialIndex::find(std::string_view name) const {
    const auto found = entries_.find(folded(name));
    return found == entries_.end() ? std::nullopt : std::optional(found->second);
}

std::optional<Entry> MaterialIndex::find_built_in(std::string_view name) const {
    const std::optional<Entry> entry = find(name);
    return entry && listings_[*entry].is_namesake ? std::nullopt : entry;
}

Entry MaterialIndex::id_of(std::string_view name) const {
    if (const std::optional<Entry> entry = find(name)) return *entry;
    std::vector<std::string_view> known;
    for (const Listing& listing : listings_) known.emplace_back(listing.material->name);
    throw Error(fmt::format("unknown material {}; did you mean {}?", in_quotes(name),
                            in_quotes(nearest(name, known))));
}

ListedSubstance MaterialIndex::substance_of(std::string_view name) const {
    const std::string plain = folded(name);
    if (plain.starts_with(molten) && !has(plain)) {
        const Entry solid = id_of(plain.substr(molten.size()));
        const std::optional<PhaseChange>& melting = (*this)[solid].heated;
        if (melting && named(melting->into).remembers) return {id_of(melting->into), solid};
    }
    const Entry entry = id_of(name);
    return {entry, (*this)[entry].of.empty() ? Entry{0} : id_of((*this)[entry].of)};
}

ListedSubstance MaterialIndex::heated_form(Entry entry) const {
    const std::string& name = (*this)[entry].heated->into;
    const ListedSubstance form = substance_of(name);
    return {form.id, (*this)[form.id].remembers && has(name) ? entry : form.of};
}

bool MaterialIndex::means_a_tag(std::string_view name, Entry user) const {
    if (!tagged_.contains(folded(name))) return false;
    const std::optional<Entry> rival = find(name);
    if (!rival) return true;
    return listings_[user].is_built_in ? built_in_material(folded(name)) == nullptr
                                       : is_newcomer((*this)[*rival]);
}

EntrySet MaterialIndex::called(std::string_view name, Entry user) const {
    // "Any powder" means any other, or what annihilates matter would start with itself.
    if (name.starts_with("any ") && means_a_tag(name, user)) return tagged(name).reset(user);
    return means_a_tag(name, user) ? tagged(folded(name)) : EntrySet().set(substance_of(name).id);
}

EntrySet MaterialIndex::tagged(std::string_view tag) const {
    const auto found = tagged_.find(tag);
    return found == tagged_.end() ? EntrySet() : found->second;
}

Entry MaterialIndex::wet_form(Entry dry) const {
    if (!has_tag((*this)[dry], "absorbent")) return 0;
    const std::string name = "wet " + (*this)[dry].name;
    return (listings_[dry].is_built_in ? find_built_in(name) : find(name)).value_or(0);
}

void MaterialIndex::add_physical_forms(EntrySet& materials) const {
    std::vector<Entry> due;
    for (Entry entry = 0; entry < end(); ++entry) {
        if (materials[entry]) due.push_back(entry);
    }
    while (!due.empty()) {
        const Entry source = due.back();
        due.pop_back();
        for (const Entry form : links(source).physical) {
            if (!materials[form]) materials.set(due.emplace_back(form));
        }
    }
}

// The steps follow the order of the passes.
EntrySet MaterialIndex::after_a_tick(EntrySet materials) const {
    const auto take_a_step = [&](auto add_products) {
        add_physical_forms(materials);
        const EntrySet before = materials;
        for (Entry entry = 0; entry < end(); ++entry) {
            if (before[entry]) add_products(links(entry), before);
        }
    };
    materials |= staples_;
    take_a_step([&](const Links& links, const EntrySet& before) {
        for (const Links::Yield& yield : links.chemical) {
            if (yield.partners && (*yield.partners & before).none()) continue;
            for (const Entry product : yield.products) materials.set(product);
        }
    });
    take_a_step([&](const Links& links, const EntrySet& /*before*/) {
        for (const Entry product : links.ruled) materials.set(product);
    });
    add_physical_forms(materials);
    return materials;
}

}  // namespace scree
