#pragma once

#include <array>
#include <string_view>
#include <vector>

#include "chemistry.hpp"
#include "scree/command.hpp"

// This file resolves the names in movement rules; docs/modding.md gives the rules' meaning.
namespace scree {

// A picture's cell may be one of these words, or the name of a material or a tag.
namespace rule_words {
inline constexpr std::string_view anything = "?";
inline constexpr std::string_view itself = "@";
inline constexpr std::string_view other = "!";
inline constexpr std::string_view blocked = "#";
inline constexpr std::array<std::string_view, 4> all{anything, itself, other, blocked};
}  // namespace rule_words

// A picture's cells are numbered in reading order.
inline constexpr std::size_t picture_cells = 9;
inline constexpr std::size_t picture_centre = 4;

constexpr Point step_to(std::size_t cell) {
    return {static_cast<int>(cell % 3) - 1, static_cast<int>(cell / 3) - 1};
}

// Says what a picture accepts in one of its cells.
struct Accepted {
    IdSet materials{};
    bool edge = false;  // The cell may lie beyond a solid edge.

    friend bool operator==(const Accepted&, const Accepted&) = default;
};

// Holds a MoveRule with its names resolved. Each `accepts` is an index into RuleBook::accepted(), which has
// no duplicates.
struct BoundRule {
    struct Test {
        std::size_t cell;
        std::size_t accepts;
    };
    // At least `count` of the eight neighbours must be accepted.
    struct Quota {
        int count;
        std::size_t accepts;
    };
    struct Change {
        std::size_t cell;
        std::optional<std::size_t> from;  // the cell that moves here, if one does
        Substance made;
    };

    std::size_t centre = 0;
    std::vector<Test> neighbours;
    std::vector<Quota> quotas;  // These stand in for `neighbours` if they are shuffled.
    std::vector<Change> changes;
    Odds odds = 0;
    Symmetry symmetry = Symmetry::None;
    Veer turn = Veer::None;
    Entry lacking = 0;       // The table lacks this product, so the rule must wait.
    std::uint64_t salt = 0;  // This gives the rule dice of its own, whatever else is in the table.
};

// Throws Error, in a player's words, if the rule makes no sense. Its names are not looked up.
void check_rule(const MoveRule& rule);
// Checks the rule and its names, and lists the materials that it makes.
std::vector<std::string> checked_products(const MoveRule& rule, Entry owner, const MaterialIndex& materials);

class RuleBook {
public:
    RuleBook() = default;
    explicit RuleBook(const MaterialTable& materials);

    [[nodiscard]] const std::vector<BoundRule>& operator[](MaterialId id) const { return rules_[id]; }
    [[nodiscard]] const IdSet& ruled() const { return ruled_; }
    // Returns the materials that have a rule whose centre may be another material.
    [[nodiscard]] const IdSet& outreaching() const { return outreaching_; }
    [[nodiscard]] const IdSet& headed() const { return headed_; }
    // Returns the direction in which a material's rules move it when they are not turned or mirrored.
    [[nodiscard]] Facing forward(MaterialId id) const;
    // Lists the materials that have rules, sorted by name.
    [[nodiscard]] const std::vector<MaterialId>& owners() const { return owners_; }
    [[nodiscard]] const std::vector<Accepted>& accepted() const { return accepted_; }

private:
    BoundRule bind(const MoveRule& rule, MaterialId owner, const MaterialTable& materials);
    std::size_t index_of(const Accepted& cell);

    std::vector<std::vector<BoundRule>> rules_;
    std::vector<MaterialId> owners_;
    std::vector<Accepted> accepted_;
    IdSet ruled_;
    IdSet outreaching_;
    IdSet headed_;
};

}  // namespace scree
