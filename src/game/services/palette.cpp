#include "palette.hpp"

#include <algorithm>

#include "text.hpp"

namespace scree {
namespace {

constexpr int no_match = 5;

int rank_of_match(const Material& material, const std::string& wanted) {
    const auto has = [&](std::string_view text) { return folded(text).find(wanted) != std::string::npos; };
    if (material.name.starts_with(wanted)) return material.name == wanted ? 0 : 1;
    if (has(material.name)) return 2;
    if (std::ranges::any_of(material.tags, has) || (material.burns && has("flammable"))) return 3;
    return has(material.description) ? 4 : no_match;
}

}  // namespace

std::vector<std::string_view> Palette::shelves(const Catalogue& materials) {
    std::vector<std::string_view> names(own_shelves.begin(), own_shelves.end());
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
        for (int rank = 0; rank < no_match; ++rank) {
            add_where([&](const Material& material) { return rank_of_match(material, wanted) == rank; });
        }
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
