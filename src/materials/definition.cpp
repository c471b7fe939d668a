#include "definition.hpp"

#include <fmt/core.h>

#include "rule_book.hpp"

namespace scree {
namespace {

// Writes out a material. Each struct is taken apart whole, so that a new field fails to build until it is
// here.
class Definition {
public:
    explicit Definition(const Material& material) {
        const auto& [name, category, description, state, density, colours, grain, repose, viscosity, flutters,
                     tags, temperature, conductivity, heat_capacity, steady, heated, cooled, remembers,
                     lifetime, leaves, residue, burns, crushed, reactions, behaviour, of, pace, grows,
                     strength, rules, bounce, aliases] = material;
        add(name, state, density, grain, repose, viscosity, flutters, tags, temperature, conductivity,
            heat_capacity, steady, heated, cooled, remembers, lifetime, leaves, residue, burns, crushed,
            reactions, behaviour, of, pace, grows, strength, rules, bounce);
    }

    [[nodiscard]] const std::string& text() const { return text_; }

private:
    template <class... Fields>
    void add(const Fields&... fields) {
        (write(fields), ...);
    }
    // Adding zero turns -0 into 0.
    void write(double number) { text_ += fmt::format("{} ", number + 0.0); }
    void write(const std::string& word) { text_ += fmt::format("{}:{} ", word.size(), word); }
    template <class Choice>
    std::enable_if_t<std::is_enum_v<Choice> || std::is_same_v<Choice, bool>> write(Choice choice) {
        write(static_cast<double>(choice));
    }
    template <class Value>
    void write(const std::optional<Value>& value) {
        write(value.has_value());
        if (value) write(*value);
    }
    template <class Value>
    void write(const std::vector<Value>& list) {
        write(static_cast<double>(list.size()));
        for (const Value& value : list) write(value);
    }
    void write(const PhaseChange& change) {
        const auto& [at, into, latent] = change;
        add(at, into, latent);
    }
    void write(const Reaction& reaction) {
        const auto& [with, of, side, above, below, chance, becomes, makes, heat, pressure_above,
                     pressure_below, charged, blast, swells, throws, spawns] = reaction;
        add(with, of, side, above, below, chance, becomes, makes, heat, pressure_above, pressure_below,
            charged, blast, swells, throws, spawns);
    }
    void write(const Burning& burning) {
        const auto& [at, spread, ticks, temperature, flame, flames, leaves, residue, sealed, burst, blast,
                     shock, jolt, scatters] = burning;
        add(at, spread, ticks, temperature, flame, flames, leaves, residue, sealed, burst, blast, shock, jolt,
            scatters);
    }
    void write(const Growth& growth) {
        const auto& [tip, stem, height, branching, crown, crown_radius, crown_shape] = growth;
        add(tip, stem, height, branching, crown, crown_radius, crown_shape);
    }
    void write(const MoveRule& rule) {
        const auto& [before, after, chance, symmetry, turn] = rule;
        for (std::size_t cell = 0; cell < picture_cells; ++cell) add(before[cell], after[cell]);
        add(chance, symmetry, turn);
    }

    std::string text_;
};

}  // namespace

std::string definition_of(const Material& material) {
    return Definition(material).text();
}

}  // namespace scree
