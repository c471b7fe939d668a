#pragma once

#include <array>
#include <bitset>
#include <cstdint>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "limits.hpp"
#include "scree/material.hpp"

namespace scree {

// An entry numbers a material in a whole catalogue, as an id does in one world. Entry 0 is `empty`.
using Entry = std::uint16_t;
using EntrySet = std::bitset<limits::catalogue + 1>;

// This is a Substance, told by entries.
struct ListedSubstance {
    Entry id = 0;
    Entry of = 0;

    friend constexpr bool operator==(ListedSubstance, ListedSubstance) = default;
};

// An ink uses this word for "empty or gas", so no material may have it as a name.
inline constexpr std::string_view open_cells = "open";

// A material has these tags by its nature. Those that begin with "any" leave out what is unbreakable.
inline constexpr std::array<std::string_view, 7> implied_tags{
    "flammable", open_cells, "any gas", "any liquid", "any powder", "any solid", "any matter"};
bool has_tag(const Material& material, std::string_view tag);

// Terrain and bodies are made of the solids that are not creatures.
inline bool is_rigid(const Material& material) {
    return material.state == State::Solid && !has_tag(material, "creature");
}

// Holds a catalogue that has been checked, with what each of its names means and what each material can make.
class MaterialIndex {
public:
    // Says what one material can turn into or make.
    struct Links {
        struct Yield {
            std::optional<EntrySet> partners;  // The change needs one of these, if there is a set.
            std::vector<Entry> products;
        };

        // Heat, force and water lead to these in any pass, and so several times in a tick.
        std::vector<Entry> physical;
        std::vector<Yield> chemical;  // The reaction pass takes one of these steps in a tick.
        std::vector<Entry> ruled;     // The pass of movement rules takes one of these.
    };

    // Throws Error if the catalogue is unsound. The last few indices are shared, since they are slow to make.
    static std::shared_ptr<const MaterialIndex> of(const Catalogue& catalogue);
    explicit MaterialIndex(Catalogue catalogue);
    MaterialIndex(const MaterialIndex&) = delete;
    MaterialIndex& operator=(const MaterialIndex&) = delete;

    [[nodiscard]] const Catalogue& catalogue() const { return catalogue_; }
    // The count includes `empty`.
    [[nodiscard]] std::size_t size() const { return listings_.size(); }
    // Returns the entry after the last.
    [[nodiscard]] Entry end() const { return static_cast<Entry>(listings_.size()); }
    // Returns the material as it acts: a built-in one lacks the changes that would involve a namesake.
    [[nodiscard]] const Material& operator[](Entry entry) const { return *listings_[entry].material; }
    [[nodiscard]] const Links& links(Entry entry) const { return listings_[entry].links; }
    // Returns all of the material that decides a result, as text for the hash.
    [[nodiscard]] const std::string& definition(Entry entry) const;

    [[nodiscard]] std::optional<Entry> find(std::string_view name) const;
    [[nodiscard]] bool has(std::string_view name) const { return find(name).has_value(); }
    // Works like `find` for a name that the game's own data uses, and so never returns a namesake.
    [[nodiscard]] std::optional<Entry> find_built_in(std::string_view name) const;
    // Throws Error, suggesting the nearest name, if there is no such material.
    [[nodiscard]] Entry id_of(std::string_view name) const;
    [[nodiscard]] const Material& named(std::string_view name) const { return (*this)[id_of(name)]; }
    // Works like `id_of`, but also takes a name such as "molten iron": what iron melts into, remembering that
    // it was iron.
    [[nodiscard]] ListedSubstance substance_of(std::string_view name) const;
    // Returns what heat makes of a material that has `heated`.
    [[nodiscard]] ListedSubstance heated_form(Entry entry) const;

    // Says whether the name, as that material uses it, is a tag's. A material's name comes before a tag that
    // is spelt the same, unless the one is the player's and the other built in.
    [[nodiscard]] bool means_a_tag(std::string_view name, Entry user) const;
    // Returns the materials that have this tag, or the one that has this name. Throws Error if there is
    // neither.
    [[nodiscard]] EntrySet called(std::string_view name, Entry user) const;
    [[nodiscard]] EntrySet tagged(std::string_view tag) const;

    // These return 0 if there is none. Debris is what a solid breaks into if it cannot be crushed.
    [[nodiscard]] Entry debris() const { return debris_; }
    [[nodiscard]] Entry wet_form(Entry dry) const;
    // A solid edge of the world is made of this.
    [[nodiscard]] Entry edge() const { return edge_; }
    // The engine makes these of its own accord.
    [[nodiscard]] const EntrySet& staples() const { return staples_; }
    // Lists the entries in the order of a world's ids.
    [[nodiscard]] const std::vector<Entry>& by_weight() const { return by_weight_; }

    // Returns the materials, and all that they could make within one tick.
    [[nodiscard]] EntrySet after_a_tick(EntrySet materials) const;

private:
    struct Listing {
        const Material* material = nullptr;
        std::unique_ptr<Material> altered;
        bool is_namesake = false;
        bool is_built_in = false;  // The flag also covers a material of the first release that was changed.
        Links links;
        mutable std::once_flag is_defined;
        mutable std::string definition;
    };

    void list_materials();
    void spare_namesakes(Entry entry);
    [[nodiscard]] Links links_of(Entry entry) const;
    void add_physical_forms(EntrySet& materials) const;

    Catalogue catalogue_;
    std::vector<Listing> listings_;
    std::unordered_map<std::string, Entry> entries_;
    std::map<std::string, EntrySet, std::less<>> tagged_;
    std::vector<Entry> by_weight_;
    Entry debris_ = 0;
    Entry edge_ = 0;
    EntrySet staples_;
};

// Ids are in the order of this pair, so liquids and powders mingle.
inline std::pair<State, double> weight_of(const Material& material) {
    return {material.state == State::Powder ? State::Liquid : material.state, material.density};
}

}  // namespace scree
