#pragma once

#include <array>
#include <vector>

#include "light.hpp"
#include "views.hpp"
#include "world.hpp"

namespace scree {

// Gives each cell its own colour, through a lookup table by material and shade.
class Shader {
public:
    Shader(const MaterialTable& materials, Look look);

    [[nodiscard]] bool is_lit() const { return lit_; }

    // `cells` is the tile's top left. Unless lit, they are finished colours and `sources` means nothing.
    void shade(const World& world, Tile tile, Unlit* cells, std::ptrdiff_t pitch, TileSources& sources) const;

private:
    struct Row;

    void shade_matter(const Row& row) const;
    void add_decoration(const Row& row) const;
    void add_gases(const Row& row) const;
    void add_fire(const Row& row) const;
    void add_charge(const Row& row) const;
    void add_shock(const Row& row) const;
    void shade_air(const Row& row) const;
    void shade_quantity(const Row& row) const;
    void pick_out(const Row& row) const;

    Look look_;
    bool lit_;
    std::vector<Unlit> lut_;                // by material, facing and shade
    std::vector<Colour> gases_;             // by material and shade, with their opacity
    std::array<Energy, 256> first_glow_{};  // by material
    std::array<Colour, 256> embers_{};
    IdSet parts_;   // those that show their settings, or shine
    IdSet flames_;  // and other gases that shine
};

}  // namespace scree
