#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <vector>

#include "id_set.hpp"
#include "scree/material.hpp"

namespace scree {

class MaterialTable;

// Something happens if a roll's low 32 bits are less than this.
using Odds = std::uint64_t;
constexpr Odds odds_of(double chance) {
    return static_cast<Odds>(chance * 0x1p32);
}

// A Reaction with its names looked up.
struct Rule {
    bool needs_neighbour = false;
    IdSet partners;
    MaterialId partner_of = empty_id;  // empty for any
    MaterialId own_of = empty_id;
    Side side = Side::Any;
    bool needs_temperature = false;
    double above = 0;
    double below = 0;
    Odds odds = 0;
    std::optional<Substance> becomes;
    std::optional<Substance> makes;
    double heat = 0;
    bool needs_pressure = false;
    double pressure_above = 0;
    double pressure_below = 0;
    bool charged = false;
    double blast = 0;
};

// The rest of a Material's names, looked up.
struct Nature {
    std::vector<Rule> rules;
    IdSet partners;  // of all of them
    bool reacts_alone = false;
    Substance leaves;
    Substance flame;
    Substance cinders;
    std::optional<Substance> crushed;
    Substance emits;
    Substance tip;
    Substance stem;
    Substance crown;
};

// The tags that the engine itself gives a meaning.
struct KnownTags {
    IdSet flame;   // lights fuel
    IdSet wet;     // puts fire out, and can be swum in
    IdSet porous;  // lets air through to a fire
    IdSet moist;   // waters plants
    IdSet earth;   // can be dug
    IdSet living;  // passes water along a plant
    IdSet conductor;
    IdSet insulator;
    IdSet mirror;
    IdSet clear;  // to a beam
    IdSet moderator;
    IdSet absorber;  // of neutrons
    IdSet creature;  // sets off a touch sensor
    IdSet glows;
    IdSet brittle;  // a body of it shatters
};

// The reacting side of a material table.
class Chemistry {
public:
    Chemistry() = default;
    // Throws Error for a name that is neither a material nor a tag.
    explicit Chemistry(const MaterialTable& materials);

    [[nodiscard]] const Nature& operator[](MaterialId id) const { return natures_[id]; }
    [[nodiscard]] const KnownTags& tags() const { return tags_; }
    // A material's name comes before a tag that is spelt the same.
    [[nodiscard]] bool is_only_a_tag(std::string_view name, const MaterialTable& materials) const;
    // Those of a tag, or the one material. Throws Error if it is neither.
    [[nodiscard]] IdSet ids_called(std::string_view name, const MaterialTable& materials) const;
    // What a solid breaks into if it cannot be crushed: the first material with that tag, or else nothing.
    [[nodiscard]] MaterialId debris() const { return debris_; }

private:
    std::vector<Nature> natures_;
    std::map<std::string, IdSet, std::less<>> tagged_;
    KnownTags tags_;
    MaterialId debris_ = empty_id;
};

}  // namespace scree
