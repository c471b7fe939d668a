#pragma once

#include "import/mapping.hpp"
#include "import/report.hpp"
#include "material_table.hpp"

namespace scree {

// What one of a file's elements becomes.
struct Match {
    std::string label;  // for the report
    Substance substance;
    bool is_stand_in = true;
    const Element* listed = nullptr;
    std::int64_t cells = 0;  // that have arrived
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

    [[nodiscard]] std::vector<StandIn> stand_ins() const;

private:
    using Matches = std::map<std::string, Match, std::less<>>;

    [[nodiscard]] std::optional<Match> by_name(std::string_view identifier) const;
    [[nodiscard]] std::optional<Match> by_pattern(std::string_view identifier) const;
    [[nodiscard]] Match as_unknown(std::string_view identifier) const;
    // Itself, or what heat, cold or crushing makes of it.
    [[nodiscard]] std::optional<Substance> in_state(Substance substance, State state) const;

    const Mapping& mapping_;
    const MaterialTable& materials_;
    Matches elements_;
    Matches unknowns_;
    Matches melts_;
};

}  // namespace scree
