#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "built_in.hpp"
#include "chemistry.hpp"
#include "id_set.hpp"
#include "material_index.hpp"
#include "rule_book.hpp"
#include "scree/material.hpp"
#include "thermals.hpp"
#include "wiring.hpp"

namespace scree {

// Holds what the inner loops need to know of a material.
struct Physics {
    State state = State::Empty;
    // Ids below this are lighter. It is the material's own id unless others share its density.
    MaterialId lighter_below = 0;
    // Fluidity says how readily a liquid or a gas moves, out of 256.
    std::uint16_t fluidity = 256;
    // The steepest slope is the tangent of the angle of repose, in 1024ths.
    std::int16_t steepest = 0;
    // Buoyancy says how strongly a gas rises, from -64 to 64.
    std::int16_t buoyancy = 0;
    // Windage is the share of the wind's speed that a cell takes up in a tick, out of 256.
    std::uint8_t windage = 0;
    float density = 0;
    // A slow material falls at little more than a cell a tick.
    bool slow = false;
    // A grain keeps this share of its speed, out of 256, when it or what it lands on is bouncy.
    std::uint8_t bounce = 0;
};

// A liquid with this fluidity or more does not slow what sinks in it any more than water does.
inline constexpr int thin_fluidity = 128;

// A liquid of a higher viscosity is a paste, which has no flow.
inline constexpr double thickest_flowing = 0.9;

// Gives ids to the part of a catalogue that a world has a use for: empty, the gases, the liquids and powders
// together, then the solids, each group by density. "Is that lighter than this" is then a comparison of
// bytes, which vectorises. world/table_fitting.hpp chooses the part.
class MaterialTable {
public:
    // Makes the table of an empty world.
    explicit MaterialTable(const Catalogue& catalogue) : MaterialTable(MaterialIndex::of(catalogue), {}) {}
    // The table holds `members` and `empty`, and the edge if none of those is solid. It has all that those in
    // `provided_for` could make in a tick.
    MaterialTable(std::shared_ptr<const MaterialIndex> index, EntrySet members,
                  const EntrySet& provided_for = {});

    [[nodiscard]] const MaterialIndex& index() const { return *index_; }
    [[nodiscard]] const std::shared_ptr<const MaterialIndex>& shared_index() const { return index_; }
    [[nodiscard]] const EntrySet& members() const { return members_; }
    [[nodiscard]] const IdSet& provided_for() const { return provided_for_; }
    // The count includes `empty`.
    [[nodiscard]] std::size_t size() const { return entries_.size(); }
    [[nodiscard]] const Material& operator[](MaterialId id) const { return *by_id_[id]; }
    [[nodiscard]] const Physics& physics(MaterialId id) const { return physics_[id]; }
    [[nodiscard]] Entry entry_of(MaterialId id) const { return entries_[id]; }
    // Returns `empty_id` for a material that the table lacks.
    [[nodiscard]] MaterialId id_for(Entry entry) const { return ids_[entry]; }
    [[nodiscard]] IdSet ids_for(const EntrySet& entries) const;
    // Returns nothing, and sets `lacking` to the reason, unless the table holds both of its materials.
    std::optional<Substance> find(ListedSubstance substance, Entry& lacking) const;
    // The lookups by name are those of the index. A material that the table lacks is nothing to `find`, and
    // an Error to the other two.
    [[nodiscard]] std::optional<MaterialId> find(std::string_view name) const;
    [[nodiscard]] MaterialId id_of(std::string_view name) const;
    [[nodiscard]] Substance substance_of(std::string_view name) const;

    [[nodiscard]] const Thermals& thermals() const { return thermals_; }
    [[nodiscard]] const Chemistry& chemistry() const { return chemistry_; }
    [[nodiscard]] const Wiring& wiring() const { return wiring_; }
    [[nodiscard]] const RuleBook& rules() const { return rules_; }
    // Returns the least strength of any solid in `ids`.
    [[nodiscard]] double weakest_among(const IdSet& ids) const;

    // Ids below this are open: empty, or a gas.
    [[nodiscard]] MaterialId first_heavy() const { return first_heavy_; }
    [[nodiscard]] MaterialId first_solid() const { return first_solid_; }
    // A solid edge of the world is padded with this.
    [[nodiscard]] MaterialId edge() const { return edge_; }
    [[nodiscard]] const IdSet& open() const { return open_; }
    [[nodiscard]] const IdSet& liquids() const { return liquids_; }
    // Anything with a higher id sinks through these liquids at the full rate.
    [[nodiscard]] const IdSet& thin_liquids() const { return thin_liquids_; }
    // Returns the liquids that are thin enough to have a flow.
    [[nodiscard]] const IdSet& flowing() const { return flowing_; }
    // Returns the solids that are not creatures. Terrain and bodies are made of them.
    [[nodiscard]] const IdSet& rigid() const { return rigid_; }
    // Returns the solids that nothing can break.
    [[nodiscard]] const IdSet& unbreakable() const { return unbreakable_; }
    // Returns the powders and pastes that are firm enough for terrain to stand on.
    [[nodiscard]] const IdSet& bedding() const { return bedding_; }
    [[nodiscard]] const IdSet& slow() const { return slow_; }
    [[nodiscard]] const IdSet& bouncy() const { return bouncy_; }

private:
    std::shared_ptr<const MaterialIndex> index_;
    EntrySet members_;
    IdSet provided_for_;
    std::vector<Entry> entries_;   // by id
    std::vector<MaterialId> ids_;  // by entry
    std::array<const Material*, 256> by_id_{};
    std::array<Physics, 256> physics_{};
    MaterialId first_heavy_ = 1;
    MaterialId first_solid_ = 1;
    MaterialId edge_ = 1;
    IdSet open_;
    IdSet liquids_;
    IdSet thin_liquids_;
    IdSet flowing_;
    IdSet slow_;
    IdSet bouncy_;
    IdSet rigid_;
    IdSet unbreakable_;
    IdSet bedding_;
    Thermals thermals_;
    Chemistry chemistry_;
    Wiring wiring_;
    RuleBook rules_;
};

}  // namespace scree
