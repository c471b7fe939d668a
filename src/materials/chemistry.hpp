#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "id_set.hpp"
#include "material_index.hpp"
#include "species.hpp"

namespace scree {

class MaterialTable;

// An event happens if the low 32 bits of a roll are less than its odds.
using Odds = std::uint64_t;
constexpr Odds odds_of(double chance) {
    return static_cast<Odds>(chance * 0x1p32);
}

// Holds a Reaction with its names resolved to ids.
struct ReactionRule {
    bool needs_neighbour = false;
    IdSet partners;
    MaterialId partner_of = empty_id;  // `empty_id` matches any.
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
    double swells = 0;
    float throws = 0;
    std::optional<SpeciesId> spawns;
    bool is_void = false;  // It is only for melts of a material that the table lacks.
    Entry lacking = 0;     // The table lacks this product, so the reaction must wait.
};

// Each of a material's other changes must wait for this product, unless that is 0.
struct Lacking {
    Entry to_burn = 0;
    Entry to_crumble = 0;
    Entry to_act = 0;  // Ageing needs this, and so does the behaviour.
};

// Holds a Material's reactions and products with their names resolved to ids.
struct MaterialChemistry {
    std::vector<ReactionRule> rules;
    IdSet partners;  // the partners of all the rules
    bool reacts_alone = false;
    Substance leaves;
    Substance flame;
    Substance cinders;
    std::optional<Substance> crushed;
    Substance emits;
    Substance tip;
    Substance stem;
    Substance crown;
    MaterialId wetted = empty_id;  // An absorbent material becomes this.
    Lacking lacking;
};

// The engine itself gives these tags a meaning.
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
    IdSet clear;  // lets a beam through
    IdSet moderator;
    IdSet absorber;  // absorbs neutrons
    IdSet creature;  // sets off a touch sensor
    IdSet glows;
    IdSet brittle;  // makes a body shatter
    // The rest matter only where liquids flow.
    IdSet permeable;  // lets liquid drain through
    IdSet absorbent;  // soaks up water
    IdSet miscible;   // dissolves in water, and tints it

    IdSet prompt;  // is fuel whose chain reaction ends in a blast
    IdSet magnetic;
};

// Holds the reactions and tags of a material table.
class Chemistry {
public:
    Chemistry() = default;
    explicit Chemistry(const MaterialTable& materials);

    [[nodiscard]] const MaterialChemistry& operator[](MaterialId id) const { return natures_[id]; }
    [[nodiscard]] const KnownTags& tags() const { return tags_; }
    // Returns what a solid breaks into if it cannot be crushed: the first material tagged "rubble", or else
    // `empty_id`.
    [[nodiscard]] MaterialId debris() const { return debris_; }

private:
    std::vector<MaterialChemistry> natures_;
    KnownTags tags_;
    MaterialId debris_ = empty_id;
};

}  // namespace scree
