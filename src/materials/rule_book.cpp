#include "rule_book.hpp"

#include <fmt/core.h>
#include <xxhash.h>

#include <algorithm>
#include <bitset>
#include <span>

#include "limits.hpp"
#include "material_table.hpp"
#include "scree/error.hpp"
#include "text.hpp"

namespace scree {
namespace {

bool changes_cell(const MoveRule& rule, std::size_t cell) {
    return rule.after[cell] != rule_words::anything && rule.after[cell] != rule.before[cell];
}

// What leaves one cell and appears in another has moved there. The centre has the first claim to move.
std::vector<BoundRule::Change> changes_of(const MoveRule& rule) {
    constexpr std::array<std::size_t, picture_cells> sources{picture_centre, 0, 1, 2, 3, 5, 6, 7, 8};
    std::vector<BoundRule::Change> changes;
    std::bitset<picture_cells> gone;
    for (std::size_t cell = 0; cell < picture_cells; ++cell) {
        if (!changes_cell(rule, cell)) continue;
        changes.push_back({cell, {}, {}});
        const auto from = std::ranges::find_if(sources, [&](std::size_t source) {
            return !gone[source] && changes_cell(rule, source) && rule.before[source] == rule.after[cell];
        });
        if (from != sources.end()) gone.set(*(changes.back().from = *from));
    }
    return changes;
}

Accepted accepted_by(const MoveRule& rule, std::size_t cell, MaterialId owner,
                     const MaterialTable& materials) {
    const std::string& word = rule.before[cell];
    const bool is_named = std::ranges::count(rule_words::all, word) == 0;
    const IdSet named =
        is_named ? materials.ids_for(materials.index().called(word, materials.entry_of(owner))) : IdSet{};
    const bool changes = changes_cell(rule, cell);
    // No rule changes the edge, or what is unbreakable and of another material.
    Accepted accepted{.edge = !is_named && word != rule_words::itself && !changes};
    for (std::size_t index = 0; index < materials.size(); ++index) {
        const auto id = static_cast<MaterialId>(index);
        if (changes && id != owner && id >= materials.first_solid() &&
            materials[id].strength >= limits::strength.most)
            continue;
        if (is_named                      ? named.contains(id)
            : word == rule_words::itself  ? id == owner
            : word == rule_words::other   ? id != owner
            : word == rule_words::blocked ? id >= materials.first_heavy() && id != owner
                                          : true)
            accepted.materials.insert(id);
    }
    return accepted;
}

// By Hall's theorem, each of the cells can have a neighbour of its own if every group of them has enough.
// Only groups that overlap among themselves, and that leave out nothing that they cover, add a condition.
std::vector<std::pair<int, Accepted>> quotas_for(std::span<const Accepted> cells) {
    const auto joined = [](Accepted sum, const Accepted& more) {
        sum.materials.insert(more.materials);
        sum.edge = sum.edge || more.edge;
        return sum;
    };
    std::vector<std::pair<int, Accepted>> quotas;
    const auto add = [&](const Accepted& group) {
        if (std::ranges::count(quotas, group, &std::pair<int, Accepted>::second) > 0) return;
        const auto covered =
            std::ranges::count_if(cells, [&](const Accepted& cell) { return joined(group, cell) == group; });
        quotas.emplace_back(static_cast<int>(covered), group);
    };
    std::ranges::for_each(cells, add);
    for (std::size_t next = 0; next < quotas.size();) {
        const Accepted group = quotas[next++].second;
        for (const Accepted& cell : cells) {
            if (cell.materials.meets(group.materials) || (cell.edge && group.edge)) add(joined(group, cell));
        }
    }
    return quotas;
}

}  // namespace

std::size_t RuleBook::index_of(const Accepted& cell) {
    const auto index = static_cast<std::size_t>(std::ranges::find(accepted_, cell) - accepted_.begin());
    if (index == accepted_.size()) accepted_.push_back(cell);
    return index;
}

BoundRule RuleBook::bind(const MoveRule& rule, MaterialId owner, const MaterialTable& materials) {
    const std::string& name = materials[owner].name;
    BoundRule made{index_of(accepted_by(rule, picture_centre, owner, materials)),
                   {},
                   {},
                   changes_of(rule),
                   odds_of(rule.chance),
                   rule.symmetry,
                   rule.turn,
                   0,
                   XXH3_64bits_withSeed(name.data(), name.size(), rules_[owner].size())};
    std::vector<Accepted> shuffled;
    for (std::size_t cell = 0; cell < picture_cells; ++cell) {
        if (cell == picture_centre ||
            (rule.before[cell] == rule_words::anything && !changes_cell(rule, cell)))
            continue;
        const Accepted accepted = accepted_by(rule, cell, owner, materials);
        if (rule.symmetry == Symmetry::Shuffled) {
            shuffled.push_back(accepted);
        } else {
            made.neighbours.push_back({cell, index_of(accepted)});
        }
    }
    for (const auto& [count, accepted] : quotas_for(shuffled))
        made.quotas.push_back({count, index_of(accepted)});
    for (BoundRule::Change& change : made.changes) {
        const std::string& word = rule.after[change.cell];
        if (change.from) continue;
        const ListedSubstance listed =
            materials.index().substance_of(word == rule_words::itself ? name : word);
        change.made = materials.find(listed, made.lacking).value_or(Substance{});
    }
    // A cell that only turns is changed too.
    if (rule.symmetry == Symmetry::Heading && !changes_cell(rule, picture_centre))
        made.changes.push_back({picture_centre, picture_centre, {}});
    return made;
}

void check_rule(const MoveRule& rule) {
    if (!limits::chance.holds(rule.chance)) throw Error("a rule's chance is from 0 to 1");
    if (std::ranges::count(rule.before, rule_words::itself) == 0)
        throw Error("the first picture must show the material itself");
    if (rule.symmetry == Symmetry::Heading && rule.before[picture_centre] != rule_words::itself)
        throw Error("a rule that follows a heading needs the material itself in the middle");
    if (rule.turn != Veer::None && rule.symmetry != Symmetry::Heading)
        throw Error("only a rule that follows a heading can turn it");
    const std::vector<BoundRule::Change> changes = changes_of(rule);
    if (changes.empty() && rule.turn == Veer::None) throw Error("the second picture changes nothing");
    for (const BoundRule::Change& change : changes) {
        if (rule.symmetry == Symmetry::Shuffled && change.cell != picture_centre)
            throw Error("a rule whose neighbours are shuffled can change only the middle");
        const std::string& word = rule.after[change.cell];
        if (!change.from && (word == rule_words::other || word == rule_words::blocked || word == open_cells))
            throw Error("the second picture has a cell that is no one material, and that comes from nowhere");
    }
}

std::vector<std::string> checked_products(const MoveRule& rule, Entry owner, const MaterialIndex& materials) {
    check_rule(rule);
    for (const std::string& word : rule.before) {
        if (std::ranges::count(rule_words::all, word) == 0) static_cast<void>(materials.called(word, owner));
    }
    std::vector<std::string> products;
    for (const BoundRule::Change& change : changes_of(rule)) {
        const std::string& word = rule.after[change.cell];
        if (change.from || word == rule_words::itself) continue;
        if (materials.means_a_tag(word, owner))
            throw Error(
                fmt::format("a rule can move what is tagged {}, but cannot make it", in_quotes(word)));
        products.push_back(word);
    }
    return products;
}

RuleBook::RuleBook(const MaterialTable& materials) : rules_(materials.size()) {
    for (std::size_t index = 0; index < materials.size(); ++index) {
        const auto id = static_cast<MaterialId>(index);
        const Material& material = materials[id];
        if (!material.rules.empty()) owners_.push_back(id);
        for (const MoveRule& rule : material.rules) {
            rules_[id].push_back(bind(rule, id, materials));
            ruled_.insert(id);
            if (rule.before[picture_centre] != rule_words::itself) outreaching_.insert(id);
            if (rule.symmetry == Symmetry::Heading) headed_.insert(id);
        }
    }
    std::ranges::sort(owners_, {}, [&](MaterialId id) { return std::string_view(materials[id].name); });
}

Facing RuleBook::forward(MaterialId id) const {
    for (const BoundRule& rule : rules_[id]) {
        for (const BoundRule::Change& change : rule.changes) {
            if (rule.symmetry == Symmetry::Heading && change.from == picture_centre &&
                change.cell != picture_centre)
                return facing_along(step_to(change.cell));
        }
    }
    return Facing::Up;
}

}  // namespace scree
