#include "dependencies.hpp"

#include <fmt/core.h>

#include <functional>
#include <map>
#include <set>

#include "puzzle.hpp"
#include "scree/files.hpp"
#include "snapshot.hpp"
#include "text.hpp"
#include "toml/material_toml.hpp"

namespace scree {
namespace {

template <class Change>
void change_mention(std::string& name, Change change) {
    constexpr std::string_view molten = "molten ";
    name = change(name);
    if (name.starts_with(molten)) name = std::string(molten) + change(name.substr(molten.size()));
}

// Replaces each name of a material or a tag that this material uses with what the callback returns for it.
template <class Change>
void change_mentions(Material& material, Change change) {
    std::vector<std::string*> names{&material.leaves, &material.crushed, &material.of};
    for (auto* phase : {&material.heated, &material.cooled}) {
        if (*phase) names.push_back(&(*phase)->into);
    }
    if (auto& burns = material.burns) names.insert(names.end(), {&burns->flame, &burns->leaves});
    if (auto& grows = material.grows) names.insert(names.end(), {&grows->tip, &grows->stem, &grows->crown});
    for (Reaction& each : material.reactions)
        names.insert(names.end(), {&each.with, &each.of, &each.becomes, &each.makes});
    for (MoveRule& rule : material.rules) {
        for (auto* picture : {&rule.before, &rule.after}) {
            for (std::string& cell : *picture) names.push_back(&cell);
        }
    }
    for (std::string* name : names) change_mention(*name, change);
}

using Renaming = std::map<std::string, std::string>;

std::string renamed(const std::string& name, const Renaming& renaming) {
    return renaming.contains(name) ? renaming.at(name) : name;
}

Material renamed(Material material, const Renaming& renaming) {
    material.name = renamed(material.name, renaming);
    change_mentions(material, [&](const std::string& name) { return renamed(name, renaming); });
    return material;
}

}  // namespace

Catalogue dependencies_of(const std::vector<std::string>& names, const Catalogue& materials) {
    std::set<std::string> wanted(names.begin(), names.end());
    Catalogue own = own_materials(materials);
    // A built-in material that was changed is wanted too, since any other may turn into it.
    const auto is_wanted = [&](const Material& material) {
        return wanted.contains(material.name) ||
               (built_in_material(material.name) != nullptr && !is_name_of_a_newcomer(material.name)) ||
               std::ranges::any_of(material.tags,
                                   [&](const std::string& tag) { return wanted.contains(tag); });
    };
    for (std::size_t before = 0; std::exchange(before, wanted.size()) != wanted.size();) {
        for (Material& material : own) {
            if (is_wanted(material))
                change_mentions(material,
                                [&](const std::string& name) { return *wanted.insert(name).first; });
        }
    }
    std::erase_if(own, std::not_fn(is_wanted));
    return own;
}

std::vector<std::string> materials_to_come(const Sandbox& sandbox,
                                           const std::vector<TimedCommand>& commands) {
    std::vector<std::string> names;
    const auto note = [&](const std::string& name) { return names.emplace_back(name); };
    const auto note_ink = [&](const Ink& ink) {
        for (const auto& given : {ink.material, ink.over, ink.of}) {
            std::string name = folded(given.value_or(""));
            change_mention(name, note);
        }
    };
    // A script may come to use any of the player's materials.
    bool has_lua = sandbox.world().script.exists();
    for (const TimedCommand& each : commands) {
        has_lua = has_lua || std::holds_alternative<Script>(each.command) ||
                  std::holds_alternative<Evaluate>(each.command);
        if (const auto* const equip = std::get_if<Equip>(&each.command)) note_ink({.material = equip->flask});
        if (const auto* const paint = std::get_if<Paint>(&each.command)) note_ink(paint->ink);
        if (const auto* const paste = std::get_if<Paste>(&each.command))
            std::ranges::for_each(paste->stamp->materials, note);
        if (const auto* const define = std::get_if<Define>(&each.command)) {
            for (Material material : define->materials) change_mentions(material, note);
        }
    }
    for (const Material& material : has_lua ? own_materials(sandbox.materials()) : Catalogue())
        note(material.name);
    for (const auto& puzzle : {sandbox.about().puzzle, sandbox.about().puzzle_draft}) {
        if (!puzzle) continue;
        for (const Puzzle::Supply& supply : puzzle->palette) note(supply.material);
        for (const Puzzle::Goal& goal : puzzle->goals) note(goal.material);
        for (const Paint& stroke : puzzle->solution) note_ink(stroke.ink);
    }
    std::erase(names, "");
    return names;
}

AdoptedStamp arrive(const Stamp& stamp, const Catalogue& theirs, const Catalogue& ours) {
    Catalogue needed = dependencies_of(stamp->materials, theirs);
    // Where we have a namesake of a built-in material, that comes as a guest too.
    for (const Material& material : theirs) {
        if (std::ranges::count(stamp->materials, material.name) > 0 && is_newcomer(material) &&
            std::ranges::count(ours, material) == 0)
            needed.push_back(material);
    }
    Renaming renaming;
    std::map<std::string, int> numbers;
    // Renaming repeats until each material is new here or the same as ours, because a new name changes the
    // materials that mention it.
    for (bool clashed = true; std::exchange(clashed, false);) {
        for (const Material& material : needed) {
            const Material guest = renamed(material, renaming);
            const auto namesake = std::ranges::find(ours, guest.name, &Material::name);
            const bool is_taken =
                guest.name != material.name && std::ranges::count(needed, guest.name, &Material::name) > 0;
            if (!is_taken && (namesake == ours.end() || *namesake == guest)) continue;
            const auto place = &material - needed.data();
            const bool is_long = code_points(material.name) + 4 > limits::name_length;
            renaming[material.name] =
                fmt::format("{} {}", is_long ? fmt::format("guest {}", place) : material.name,
                            ++numbers[material.name] + 1);
            clashed = true;
        }
    }
    AdoptedStamp arrival{stamp, {}};
    for (const Material& material : needed) {
        Material guest = renamed(material, renaming);
        if (std::ranges::count(ours, guest) == 0) arrival.newcomers.push_back(std::move(guest));
    }
    if (renaming.empty()) return arrival;
    Snapshot cells = *stamp;
    for (std::string& name : cells.materials) name = renamed(name, renaming);
    arrival.stamp = std::make_shared<Snapshot>(std::move(cells));
    return arrival;
}

}  // namespace scree
