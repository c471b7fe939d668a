#include "rule_book.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bitset>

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

BoundRule::Test test_of(std::size_t cell, const std::string& word, MaterialId owner,
                        const MaterialTable& materials) {
    if (std::ranges::count(rule_words::all, word) == 0)
        return {cell, materials.chemistry().ids_called(word, materials), false};
    IdSet accepts;
    for (std::size_t id = 0; id < materials.size(); ++id) {
        if (word == rule_words::itself    ? id == owner
            : word == rule_words::other   ? id != owner
            : word == rule_words::blocked ? id >= materials.first_heavy() && id != owner
                                          : true)
            accepts.insert(static_cast<MaterialId>(id));
    }
    return {cell, accepts, word != rule_words::itself};
}

BoundRule bound(const MoveRule& rule, MaterialId owner, const MaterialTable& materials) {
    check_rule(rule);
    BoundRule made{test_of(picture_centre, rule.before[picture_centre], owner, materials),
                   {},
                   changes_of(rule),
                   odds_of(rule.chance),
                   rule.symmetry,
                   rule.turn};
    for (std::size_t cell = 0; cell < picture_cells; ++cell) {
        if (cell == picture_centre || rule.before[cell] == rule_words::anything) continue;
        const auto same =
            std::ranges::find(made.neighbours, rule.before[cell],
                              [&](const BoundRule::Test& test) { return rule.before[test.cell]; });
        if (rule.symmetry == Symmetry::Shuffled && same != made.neighbours.end()) {
            ++same->count;
        } else {
            made.neighbours.push_back(test_of(cell, rule.before[cell], owner, materials));
        }
    }
    for (BoundRule::Change& change : made.changes) {
        const std::string& word = rule.after[change.cell];
        if (change.from) continue;
        if (word != rule_words::itself && materials.chemistry().is_only_a_tag(word, materials))
            throw Error(
                fmt::format("a rule can move what is tagged {}, but cannot make it", in_quotes(word)));
        change.made = materials.substance_of(word == rule_words::itself ? materials[owner].name : word);
    }
    // A cell that only turns is changed too.
    if (rule.symmetry == Symmetry::Heading && !changes_cell(rule, picture_centre))
        made.changes.push_back({picture_centre, picture_centre, {}});
    return made;
}

}  // namespace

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

RuleBook::RuleBook(const MaterialTable& materials) : rules_(materials.size()) {
    for (std::size_t index = 0; index < materials.size(); ++index) {
        const auto id = static_cast<MaterialId>(index);
        const Material& material = materials[id];
        if (material.state == State::Solid && material.strength >= limits::strength.most)
            unbreakable_.insert(id);
        for (const MoveRule& rule : material.rules) {
            try {
                rules_[id].push_back(bound(rule, id, materials));
            } catch (const Error& error) {
                throw Error(fmt::format("{}: rule {}: {}", in_quotes(material.name), rules_[id].size() + 1,
                                        error.what()));
            }
            ruled_.insert(id);
            if (rule.before[picture_centre] != rule_words::itself) outreaching_.insert(id);
            if (rule.symmetry == Symmetry::Heading) headed_.insert(id);
        }
    }
}

}  // namespace scree
