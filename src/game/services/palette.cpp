#include "palette.hpp"

#include <algorithm>

#include "built_in.hpp"
#include "import/mapping.hpp"
#include "text.hpp"
#include "text_search.hpp"

namespace scree {
namespace {

// The ways in which a search can match, the best first.
enum class Match : std::uint8_t {
    Name,
    Alias,
    Code,  // The Powder Toy's players know a material by its code there.
    Shelf,
    NameStart,
    WordStart,
    Part,
    Group,
    Description,
    Stem,
    Mistyped,
    None,
};

// A plural finds the singular.
bool is_word_for(std::string_view wanted, std::string_view word) {
    return wanted == word || (wanted.ends_with('s') && wanted.substr(0, wanted.size() - 1) == word);
}

// A material and a species are both searched by these three fields.
template <class Thing>
Match match_of(const Thing& thing, const std::string& wanted, std::span<const std::string> groups = {}) {
    const std::string name = search_form(thing.name);
    const auto any = [](const auto& words, auto fits) {
        return std::ranges::any_of(words, [&](const std::string& word) { return fits(search_form(word)); });
    };
    const auto is_meant = [&](std::string_view word) { return is_word_for(wanted, word); };
    const auto is_begun = [&](std::string_view text) { return has_word_starting(text, wanted); };
    if (is_meant(name)) return Match::Name;
    if (any(thing.aliases, is_meant)) return Match::Alias;
    if (name.starts_with(wanted)) return Match::NameStart;
    if (is_begun(name)) return Match::WordStart;
    // A few letters are found by chance inside many words.
    const bool is_short = wanted.size() < 4;
    if ((!is_short && name.find(wanted) != std::string::npos) || any(thing.aliases, is_begun))
        return Match::Part;
    if (any(groups, is_begun)) return Match::Group;
    if ((is_short ? has_whole_word : has_word_starting)(search_form(thing.description), wanted))
        return Match::Description;
    const auto is_anywhere = [&](auto fits) {
        return fits(name) || any(thing.aliases, fits) || any(groups, fits);
    };
    // A long word may have another ending.
    if (wanted.size() >= 8 && is_anywhere([stem = wanted.substr(0, wanted.size() - 3)](
                                              std::string_view word) { return word.starts_with(stem); }))
        return Match::Stem;
    return is_anywhere([&](std::string_view word) { return is_mistyped(wanted, word); }) ? Match::Mistyped
                                                                                         : Match::None;
}

// Returns the material that stands for The Powder Toy's element with that code, or an empty name.
std::string_view material_for_code(const std::string& code) {
    const auto& elements = powder_toy_mapping().elements;
    const auto found = elements.find(in_capitals(code));
    return found == elements.end() ? std::string_view() : found->second.material();
}

Match match_of_material(const Material& material, const std::string& wanted, std::string_view coded) {
    std::vector<std::string> groups = material.tags;
    groups.push_back(material.category);
    Match match = match_of(material, wanted, groups);
    // A generated form would crowd out what it is a form of.
    if (material.category == generated_shelf && match > Match::NameStart)
        match = std::max(match, Match::Description);
    if (material.name == coded) match = std::min(match, Match::Code);
    if (is_word_for(search_form(material.category), wanted)) match = std::min(match, Match::Shelf);
    if (material.burns && std::string_view("flammable").starts_with(wanted))
        match = std::min(match, Match::Group);
    return match;
}

// Returns the indices of the things that match, the best first.
template <class Index, class Things, class Rank>
std::vector<Index> best_matches(const Things& things, Rank rank) {
    std::vector<std::pair<Match, Index>> ranked;
    for (std::size_t index = 0; index < things.size(); ++index) {
        if (const Match match = rank(things[index]); match != Match::None)
            ranked.emplace_back(match, static_cast<Index>(index));
    }
    std::ranges::sort(ranked);
    std::vector<Index> indices;
    for (const auto& [match, index] : ranked) {
        // A word that finds something as it stands was not mistyped.
        if (match != Match::Mistyped || ranked.front().first == Match::Mistyped) indices.push_back(index);
    }
    return indices;
}

}  // namespace

bool Palette::is_basic(std::string_view name) {
    return std::ranges::count(basics, name) > 0;
}

std::vector<std::string_view> Palette::shelves(const Catalogue& materials) {
    std::vector<std::string_view> names(own_shelves.begin(), own_shelves.end());
    names.push_back(actor_shelf);
    for (const Material& material : materials) {
        if (std::ranges::count(names, material.category) == 0) names.emplace_back(material.category);
    }
    return names;
}

std::vector<std::size_t> Palette::listed(const Catalogue& materials, const Preferences& preferences) const {
    std::vector<std::size_t> indices;
    const auto add_where = [&](auto fits) {
        for (std::size_t index = 0; index < materials.size(); ++index) {
            if (fits(materials[index])) indices.push_back(index);
        }
    };
    const auto add_named = [&](const auto& names) {
        for (const auto& name : names)
            add_where([&](const Material& material) { return material.name == name; });
    };
    if (const std::string wanted = search_form(search); !wanted.empty()) {
        const std::string_view coded = material_for_code(wanted);
        indices = best_matches<std::size_t>(
            materials, [&](const Material& material) { return match_of_material(material, wanted, coded); });
    } else if (shelf == "basics") {
        add_named(basics);
    } else if (shelf == "favourites" || shelf == "recent") {
        add_named(shelf == "recent" ? preferences.recent_materials : preferences.favourites);
    } else {
        add_where(
            [&](const Material& material) { return shelf == "everything" || material.category == shelf; });
    }
    return indices;
}

std::vector<SpeciesId> Palette::listed_species() const {
    const std::string wanted = search_form(search);
    return best_matches<SpeciesId>(all_species(), [&](const Species& species) {
        if (wanted.empty()) return shelf == actor_shelf ? Match::Name : Match::None;
        // A species is listed ahead of the materials, so only a good match counts.
        const Match match = match_of(species, wanted);
        return match <= Match::WordStart ? match : Match::None;
    });
}

void Palette::reveal(const std::string& name, const Catalogue& materials, const Preferences& preferences) {
    const auto material = std::ranges::find(materials, name, &Material::name);
    if (material == materials.end()) return;
    scrolled_to.clear();
    const auto index = static_cast<std::size_t>(material - materials.begin());
    if (std::ranges::count(listed(materials, preferences), index) > 0) return;
    shelf = material->category;
    search.clear();
}

}  // namespace scree
