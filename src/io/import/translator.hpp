#pragma once

#include "mapping.hpp"
#include "material_table.hpp"
#include "report.hpp"

namespace scree {

// A match says what one of a file's elements becomes.
struct Match {
    // Counts one cell that will act differently here, in the way that `how` describes.
    void differs(const std::string& how) { ++differences[how]; }

    std::string label;  // The report calls the element this.
    ListedSubstance substance;
    bool is_stand_in = true;
    const Element* listed = nullptr;
    bool is_namesake = false;                           // Nothing is known of the element but its name.
    std::int64_t cells = 0;                             // This many cells have been placed.
    std::map<std::string, std::int64_t> differences{};  // Counts the single cells that differ in each way.
};

// Finds the material for each element of one file, and counts its cells. A Match lives as long as its
// Translator.
class Translator {
public:
    Translator(const Mapping& mapping, const MaterialIndex& materials)
        : mapping_(mapping), materials_(materials) {}

    // Tries the mapping's list, a material of the same name and the patterns, and else treats it as unknown.
    Match& element(std::string_view identifier);
    Match& unknown(std::string_view identifier);
    // Returns what `solid` melts into, or else the same as `any_melt`.
    Match& melt(const Match& solid, const Match& any_melt);
    // Returns the mapping's stand-in for a part that is not working, or else the part itself.
    Match& idle(Match& part);

    // Reports on all the cells that have been placed.
    [[nodiscard]] ImportReport report(std::vector<std::string> notes) const;

private:
    using Matches = std::map<std::string, Match, std::less<>>;

    [[nodiscard]] std::optional<Match> by_name(std::string_view identifier) const;
    [[nodiscard]] std::optional<Match> by_pattern(std::string_view identifier) const;
    [[nodiscard]] Match as_unknown(std::string_view identifier) const;
    // Lists the ways in which all of the element's cells differ.
    [[nodiscard]] std::vector<std::string> usual_differences(const Match& match) const;
    // Returns the substance, or what heat, cold or crushing makes of it, whichever is in that state.
    [[nodiscard]] std::optional<ListedSubstance> in_state(ListedSubstance substance, State state) const;

    const Mapping& mapping_;
    const MaterialIndex& materials_;
    Matches elements_;
    Matches unknowns_;
    Matches melts_;
    Matches idlers_;
};

}  // namespace scree
