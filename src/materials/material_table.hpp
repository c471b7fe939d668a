#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "chemistry.hpp"
#include "id_set.hpp"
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
};

// A liquid with this fluidity or more does not slow what sinks in it any more than water does.
inline constexpr int thin_fluidity = 128;

// A liquid of a higher viscosity is a paste, which has no flow.
inline constexpr double thickest_flowing = 0.9;

// Numbers a catalogue: empty, the gases, the liquids and powders together, then the solids, each group by
// density. "Is that lighter than this" is then a comparison of bytes, which vectorises.
class MaterialTable {
public:
    explicit MaterialTable(Catalogue catalogue);

    [[nodiscard]] const Catalogue& catalogue() const { return catalogue_; }
    // The count includes `empty`.
    [[nodiscard]] std::size_t size() const { return by_id_.size(); }
    [[nodiscard]] const Material& operator[](MaterialId id) const { return by_id_[id]; }
    [[nodiscard]] const Physics& physics(MaterialId id) const { return physics_[id]; }
    // Throws Error, suggesting the nearest name, if there is no such material.
    [[nodiscard]] MaterialId id_of(std::string_view name) const;
    // Works like `id_of`, but also takes a name such as "molten iron": what iron melts into, remembering that
    // it was iron.
    [[nodiscard]] Substance substance_of(std::string_view name) const;
    [[nodiscard]] bool has(std::string_view name) const;

    [[nodiscard]] const Thermals& thermals() const { return thermals_; }
    [[nodiscard]] const Chemistry& chemistry() const { return chemistry_; }
    [[nodiscard]] const Wiring& wiring() const { return wiring_; }
    [[nodiscard]] const RuleBook& rules() const { return rules_; }
    // Returns the least strength of any solid in `ids`.
    [[nodiscard]] double weakest_among(const IdSet& ids) const;

    // Ids below this are open: empty, or a gas.
    [[nodiscard]] MaterialId first_heavy() const { return first_heavy_; }
    [[nodiscard]] MaterialId first_solid() const { return first_solid_; }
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

private:
    Catalogue catalogue_;
    std::vector<Material> by_id_;
    std::unordered_map<std::string, MaterialId> ids_;
    std::array<Physics, 256> physics_{};
    MaterialId first_heavy_ = 1;
    MaterialId first_solid_ = 1;
    IdSet open_;
    IdSet liquids_;
    IdSet thin_liquids_;
    IdSet flowing_;
    IdSet slow_;
    IdSet rigid_;
    IdSet unbreakable_;
    IdSet bedding_;
    Thermals thermals_;
    Chemistry chemistry_;
    Wiring wiring_;
    RuleBook rules_;
};

// Adds `more` to the catalogue. Each replaces the material of the same name, or else goes at the end.
Catalogue with_definitions(Catalogue materials, const Catalogue& more);

// This built-in material is newer than the first release, whose players could take its name or its room.
inline constexpr std::string_view latecomer = "wet sand";
inline constexpr std::string_view stand_in_for_latecomer = "sand";

// An ink uses this word for "empty or gas", so no material may have it as a name.
inline constexpr std::string_view open_cells = "open";

}  // namespace scree
