#include "palette.hpp"

#include <algorithm>

#include "built_in.hpp"
#include "text.hpp"

namespace scree {
namespace {

constexpr int no_match = 8;

// A material and a species are both searched by these three fields.
template <class Thing>
int rank_of_match(const Thing& thing, const std::string& wanted, std::span<const std::string> tags = {}) {
    const auto has = [&](std::string_view text) { return folded(text).find(wanted) != std::string::npos; };
    const auto is_begun = [&](std::string_view word) { return word.starts_with(wanted); };
    // A plural finds the singular.
    const auto is_meant = [&](const std::string& word) { return word == wanted || word + 's' == wanted; };
    if (is_meant(thing.name)) return 0;
    if (std::ranges::any_of(thing.aliases, is_meant)) return 1;
    if (is_begun(thing.name)) return 2;
    if (thing.name.find(' ' + wanted) != std::string::npos) return 3;
    if (has(thing.name) || std::ranges::any_of(thing.aliases, is_begun)) return 4;
    if (std::ranges::any_of(tags, has)) return 5;
    if (has(thing.description)) return 6;
    // A long word may be mistyped, or have another ending.
    const auto is_near = [&](std::string_view word) {
        return wanted.size() >= 5 &&
               (edit_distance(word, wanted) <= 1 ||
                (wanted.size() >= 8 && word.starts_with(wanted.substr(0, wanted.size() - 3))));
    };
    return is_near(thing.name) || std::ranges::any_of(thing.aliases, is_near) ||
                   std::ranges::any_of(tags, is_near)
               ? 7
               : no_match;
}

// Returns the indices of the things that match, the best first.
template <class Index, class Things, class Rank>
std::vector<Index> best_matches(const Things& things, Rank rank) {
    std::vector<std::pair<int, Index>> ranked;
    for (std::size_t index = 0; index < things.size(); ++index) {
        if (const int place = rank(things[index]); place < no_match)
            ranked.emplace_back(place, static_cast<Index>(index));
    }
    std::ranges::sort(ranked);
    std::vector<Index> indices(ranked.size());
    std::ranges::transform(ranked, indices.begin(), &std::pair<int, Index>::second);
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
    if (const std::string wanted = folded(search); !wanted.empty()) {
        indices = best_matches<std::size_t>(materials, [&](const Material& material) {
            std::vector<std::string> groups = material.tags;
            groups.push_back(material.category);
            const int rank = rank_of_match(material, wanted, groups);
            const bool burns = material.burns && std::string_view("flammable").starts_with(wanted);
            // A generated form would crowd out what it is a form of.
            return std::min(material.category == generated_shelf && rank > 2 ? std::max(rank, 6) : rank,
                            burns ? 5 : no_match);
        });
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
    const std::string wanted = folded(search);
    return best_matches<SpeciesId>(all_species(), [&](const Species& species) {
        if (wanted.empty()) return shelf == actor_shelf ? 0 : no_match;
        // A species is listed ahead of the materials, so only a good match counts.
        const int rank = rank_of_match(species, wanted);
        return rank <= 3 ? rank : no_match;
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
