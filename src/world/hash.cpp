#include "hash.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <xxhash.h>

#include "names.hpp"
#include "snapshot.hpp"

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
                     strength, rules] = material;
        add(name, state, density, grain, repose, viscosity, flutters, tags, temperature, conductivity,
            heat_capacity, steady, heated, cooled, remembers, lifetime, leaves, residue, burns, crushed,
            reactions, behaviour, of, pace, grows, strength, rules);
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
                     pressure_below, charged, blast] = reaction;
        add(with, of, side, above, below, chance, becomes, makes, heat, pressure_above, pressure_below,
            charged, blast);
    }
    void write(const Burning& burning) {
        const auto& [at, spread, ticks, temperature, flame, flames, leaves, residue, sealed, burst, blast,
                     shock, jolt] = burning;
        add(at, spread, ticks, temperature, flame, flames, leaves, residue, sealed, burst, blast, shock,
            jolt);
    }
    void write(const Growth& growth) {
        const auto& [tip, stem, height, branching, crown, crown_radius] = growth;
        add(tip, stem, height, branching, crown, crown_radius);
    }
    void write(const MoveRule& rule) {
        const auto& [before, after, chance, symmetry, turn] = rule;
        for (std::size_t cell = 0; cell < picture_cells; ++cell) add(before[cell], after[cell]);
        add(chance, symmetry, turn);
    }

    std::string text_;
};

// Lists the materials in the world and all that they can turn into or make, sorted by name.
std::vector<MaterialId> materials_that_matter(const Snapshot& snapshot, const MaterialTable& materials) {
    std::vector<MaterialId> found;
    IdSet seen;
    seen.insert(empty_id);
    const auto note = [&](const std::optional<Substance>& substance) {
        if (!substance) return;
        for (const MaterialId id : {substance->id, substance->of}) {
            if (!seen.contains(id)) seen.insert(found.emplace_back(id));
        }
    };
    for (const std::string& name : snapshot.materials) note(Substance{materials.id_of(name)});
    for (std::size_t next = 0; next < found.size();) {
        const MaterialId id = found[next++];
        const MaterialChemistry& nature = materials.chemistry()[id];
        for (const Substance made : {nature.leaves, nature.flame, nature.cinders, nature.emits, nature.tip,
                                     nature.stem, nature.crown})
            note(made);
        note(nature.crushed);
        if (id >= materials.first_solid()) note(Substance{materials.chemistry().debris()});
        note(materials.thermals()[{id}].heated);
        note(materials.thermals()[{id}].cooled);
        for (const ReactionRule& rule : nature.rules) {
            note(rule.becomes);
            note(rule.makes);
        }
        for (const BoundRule& rule : materials.rules()[id]) {
            for (const BoundRule::Change& change : rule.changes) note(change.made);
        }
    }
    std::ranges::sort(found, {}, [&](MaterialId id) { return std::string_view(materials[id].name); });
    return found;
}

}  // namespace

std::uint64_t hash_of(const World& world) {
    const Snapshot snapshot = snapshot_of(world);
    // Numbers go in as text, so that byte order and struct padding play no part.
    const Counters& counters = snapshot.counters;
    const Settings& settings = snapshot.settings;
    const std::string header =
        fmt::format("{} {} {} {} {} {} {} {} {} {} {} {} {} {}\n{}", snapshot.size.width,
                    snapshot.size.height, counters.seed, counters.tick, counters.paintings,
                    counters.neck_credit, edges_names.of(settings.edges), settings.gravity.x,
                    settings.gravity.y, settings.neck.grains, settings.neck.seconds, settings.heat,
                    settings.ambient, settings.air, fmt::join(snapshot.materials, "\n"));
    std::uint64_t hash = XXH3_64bits(header.data(), header.size());
    const auto add = [&](const auto& bytes) {
        hash = XXH3_64bits_withSeed(bytes.data(), bytes.size(), hash);
    };
    // A blank plane is left out, so that adding a plane changes no hash.
    for (std::size_t plane = 0; plane < plane_count; ++plane) {
        if (snapshot.planes[plane].empty()) continue;
        add(plane_list[plane].name);
        add(snapshot.planes[plane]);
    }
    for (std::size_t plane = 0; plane < air_plane_count; ++plane) {
        if (snapshot.air[plane].empty()) continue;
        add(air_plane_names[plane]);
        add(snapshot.air[plane]);
    }
    Components::hash(world, add);
    for (const MaterialId id : materials_that_matter(snapshot, world.materials()))
        add(Definition(world.materials()[id]).text());
    return hash;
}

}  // namespace scree
