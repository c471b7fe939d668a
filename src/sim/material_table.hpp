#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "scree/material.hpp"

namespace scree {

using MaterialId = std::uint8_t;
inline constexpr MaterialId empty_id = 0;

// What the inner loops need to know of a material.
struct Physics {
    State state = State::Empty;
    // Ids below this are lighter. It is the material's own id unless others share its density.
    MaterialId lighter_below = 0;
};

// Numbers a catalogue: empty, the gases, the liquids and powders together, then the solids, each group by
// density. "Is that lighter than this" is then a comparison of bytes, which vectorises.
class MaterialTable {
public:
    explicit MaterialTable(Catalogue catalogue);

    [[nodiscard]] const Catalogue& catalogue() const { return catalogue_; }
    // Including `empty`.
    [[nodiscard]] std::size_t size() const { return by_id_.size(); }
    [[nodiscard]] const Material& operator[](MaterialId id) const { return by_id_[id]; }
    [[nodiscard]] const Physics& physics(MaterialId id) const { return physics_[id]; }
    // Throws Error, suggesting the nearest name, if there is no such material.
    [[nodiscard]] MaterialId id_of(std::string_view name) const;

    // Ids below this are open: empty, or a gas.
    [[nodiscard]] MaterialId first_heavy() const { return first_heavy_; }
    [[nodiscard]] MaterialId first_solid() const { return first_solid_; }

private:
    Catalogue catalogue_;
    std::vector<Material> by_id_;
    std::unordered_map<std::string, MaterialId> ids_;
    std::array<Physics, 256> physics_{};
    MaterialId first_heavy_ = 1;
    MaterialId first_solid_ = 1;
};

// The word that an ink uses for "empty or gas", and so no material's name.
inline constexpr std::string_view open_cells = "open";

}  // namespace scree
