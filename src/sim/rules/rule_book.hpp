#pragma once

#include <array>
#include <string_view>
#include <vector>

#include "reactions/chemistry.hpp"

// Movement rules, with their names looked up; docs/modding.md gives their meaning.
namespace scree {

// What a picture's cell may be, besides the name of a material or a tag.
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

struct BoundRule {
    struct Test {
        std::size_t cell;
        IdSet accepts;
        bool accepts_edge;  // a solid one
        int count = 1;      // of the neighbours, if they are shuffled
    };
    struct Change {
        std::size_t cell;
        std::optional<std::size_t> from;  // the cell that moves here, if one does
        Substance made;
    };

    Test centre;
    std::vector<Test> neighbours;
    std::vector<Change> changes;
    Odds odds;
    Symmetry symmetry;
    Veer turn;
};

// Throws Error, in a player's words, if the rule makes no sense. Its names are not looked up.
void check_rule(const MoveRule& rule);

class RuleBook {
public:
    RuleBook() = default;
    explicit RuleBook(const MaterialTable& materials);

    [[nodiscard]] const std::vector<BoundRule>& operator[](MaterialId id) const { return rules_[id]; }
    [[nodiscard]] const IdSet& ruled() const { return ruled_; }
    // Those with a rule whose centre may be another material.
    [[nodiscard]] const IdSet& outreaching() const { return outreaching_; }
    [[nodiscard]] const IdSet& headed() const { return headed_; }
    // No rule of another material changes these.
    [[nodiscard]] const IdSet& unbreakable() const { return unbreakable_; }

private:
    std::vector<std::vector<BoundRule>> rules_;
    IdSet ruled_;
    IdSet outreaching_;
    IdSet headed_;
    IdSet unbreakable_;
};

}  // namespace scree
