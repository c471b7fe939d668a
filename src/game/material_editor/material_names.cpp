#include "material_names.hpp"

#include <algorithm>
#include <unordered_set>

#include "material_table.hpp"

namespace scree {
namespace {

constexpr std::string_view melt_prefix = "molten ";

bool is_plain_word(std::string_view name) {
    return name.empty() || name == "empty" || std::ranges::count(implied_tags, name) > 0 ||
           std::ranges::count(rule_words::all, name) > 0;
}

bool is_melt_of(std::string_view name, std::string_view solid) {
    return name.starts_with(melt_prefix) && name.substr(melt_prefix.size()) == solid;
}

bool provides(const Material& material, std::string_view name) {
    return material.name == name || (material.heated && is_melt_of(name, material.name)) ||
           std::ranges::count(material.tags, name) > 0;
}

}  // namespace

void for_each_name(Material& material, const std::function<void(std::string&, Aspect)>& visit) {
    const auto each = [&](Aspect aspect, auto&... names) {
        ((is_plain_word(names) ? void() : visit(names, aspect)), ...);
    };
    each({Aspect::Whole}, material.of);
    each({Aspect::Lifetime}, material.leaves);
    each({Aspect::Crushing}, material.crushed);
    if (material.heated) each({Aspect::Heated}, material.heated->into);
    if (material.cooled) each({Aspect::Cooled}, material.cooled->into);
    if (material.burns) each({Aspect::Burning}, material.burns->flame, material.burns->leaves);
    if (material.grows)
        each({Aspect::Whole}, material.grows->tip, material.grows->stem, material.grows->crown);
    for (std::size_t index = 0; Reaction & reaction : material.reactions)
        each({Aspect::Reaction, index++}, reaction.with, reaction.of, reaction.becomes, reaction.makes);
    for (std::size_t index = 0; index < material.rules.size(); ++index) {
        MoveRule& rule = material.rules[index];
        for (std::size_t cell = 0; cell < picture_cells; ++cell)
            each({Aspect::Rule, index}, rule.before[cell], rule.after[cell]);
    }
}

Material with_name_changed(Material material, std::string_view from, std::string_view to,
                           const Catalogue& others) {
    for_each_name(material, [&](std::string& name, Aspect /*where*/) {
        if (name == from || (is_melt_of(name, from) && find_material(others, name) == nullptr))
            name.replace(name.size() - from.size(), from.size(), to);
    });
    return material;
}

bool is_provided(std::string_view name, const Catalogue& materials) {
    return is_plain_word(name) ||
           std::ranges::any_of(materials, [&](const Material& material) { return provides(material, name); });
}

Catalogue needs_of(const Material& material, Catalogue present, const Catalogue& spare) {
    present.push_back(material);
    const std::size_t had = present.size();
    for (std::size_t next = had - 1; next < present.size(); ++next) {
        Material needy = present[next];
        for_each_name(needy, [&](const std::string& name, Aspect /*where*/) {
            if (is_provided(name, present)) return;
            const auto found = std::ranges::find_if(spare, [&](const Material& other) {
                return provides(other, name) && find_material(present, other.name) == nullptr;
            });
            if (found != spare.end()) present.push_back(*found);
        });
    }
    return {present.begin() + static_cast<std::ptrdiff_t>(had), present.end()};
}

const Material* first_in_need(const Catalogue& materials) {
    std::unordered_set<std::string_view> known;
    for (const Material& material : materials) {
        known.insert(material.name);
        known.insert(material.tags.begin(), material.tags.end());
    }
    const auto found = std::ranges::find_if(materials, [&](Material material) {
        bool lacks = false;
        for_each_name(material, [&](const std::string& name, Aspect /*where*/) {
            lacks = lacks || (!known.contains(name) && !is_provided(name, materials));
        });
        return lacks;
    });
    return found == materials.end() ? nullptr : &*found;
}

const Material* find_material(const Catalogue& materials, std::string_view name) {
    const auto found = std::ranges::find(materials, name, &Material::name);
    return found == materials.end() ? nullptr : &*found;
}

}  // namespace scree
