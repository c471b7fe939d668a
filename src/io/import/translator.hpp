#pragma once

#include "mapping.hpp"
#include "material_table.hpp"
#include "report.hpp"

namespace scree {

// What one of a file's elements becomes.
struct Match {
    // Counts one cell that will act otherwise here than it did there, in that way.
    void differs(const std::string& how) { ++differences[how]; }

    std::string label;  // for the report
    Substance substance;
    bool is_stand_in = true;
    const Element* listed = nullptr;
    bool is_namesake = false;                           // nothing is known of it but its name
    std::int64_t cells = 0;                             // that have arrived
    std::map<std::string, std::int64_t> differences{};  // of single cells, and how many have each
};

// Finds the material for each element of one file, and keeps the count. A Match lasts as long as this does.
class Translator {
public:
    Translator(const Mapping& mapping, const MaterialTable& materials)
        : mapping_(mapping), materials_(materials) {}

    // By the mapping's list, or else as a namesake, by a pattern, or as unknown.
    Match& element(std::string_view identifier);
    Match& unknown(std::string_view identifier);
    // What `solid` melts into, or else the same as `any_melt`.
    Match& melt(const Match& solid, const Match& any_melt);
    // What stands in for a part that is not working, if the mapping names anything; or else the part.
    Match& idle(Match& part);

    // Of all the cells that have arrived.
    [[nodiscard]] ImportReport report(std::vector<std::string> notes) const;

private:
    using Matches = std::map<std::string, Match, std::less<>>;

    [[nodiscard]] std::optional<Match> by_name(std::string_view identifier) const;
    [[nodiscard]] std::optional<Match> by_pattern(std::string_view identifier) const;
    [[nodiscard]] Match as_unknown(std::string_view identifier) const;
    // The ways in which all its cells differ.
    [[nodiscard]] std::vector<std::string> usual_differences(const Match& match) const;
    // Itself, or what heat, cold or crushing makes of it.
    [[nodiscard]] std::optional<Substance> in_state(Substance substance, State state) const;

    const Mapping& mapping_;
    const MaterialTable& materials_;
    Matches elements_;
    Matches unknowns_;
    Matches melts_;
    Matches idlers_;
};

}  // namespace scree
