#pragma once

#include <array>
#include <vector>

#include "depths.hpp"
#include "light.hpp"
#include "survey.hpp"
#include "views.hpp"
#include "world.hpp"

namespace scree {

// A liquid darkens down to this many cells below its surface.
inline constexpr std::size_t deepest_shade = 120;

// Gives each cell its own colour, through a lookup table by material and shade.
class Shader {
public:
    Shader(const World& world, Look look);

    [[nodiscard]] bool is_lit() const { return lit_; }

    // Prepares to paint the tiles whose cells have changed, and adds those that this makes look different.
    void prepare(const World& world, TileSet& tiles) {
        if (depths_) depths_->update(world, tiles);
    }
    // Paints a tile for a look without light. `pixels` is the tile's top left.
    void paint(const World& world, Tile tile, Colour* pixels, std::ptrdiff_t pitch) const;
    // Shades a tile for a look with light, and returns the rows of `cells` that it changed. The caller keeps
    // `bare` with the cells: it has the rows that show only the backdrop.
    TileRows shade(const World& world, Tile tile, UnlitTile& cells, TileRows& bare,
                   TileSources& sources) const;

private:
    struct Row;

    [[nodiscard]] Unlit backdrop_at(int y, Size world) const;
    void shade_row(const Row& row) const;
    void look_up(const Row& row, Lanes cells) const;
    void shade_matter(const Row& row) const;
    void add_decoration(const Row& row) const;
    void add_depth(const Row& row) const;
    static void add_foam(const Row& row);
    void add_gases(const Row& row) const;
    void add_fire(const Row& row) const;
    [[nodiscard]] static bool has_own_colour(const Row& row, int x);
    void add_charge(const Row& row) const;
    void add_shock(const Row& row) const;
    void shade_air(const Row& row) const;
    void shade_quantity(const Row& row) const;
    void pick_out(const Row& row) const;

    Look look_;
    bool lit_;
    std::optional<Depths> depths_;
    std::vector<Unlit> lut_;     // by material, facing and shade
    std::vector<Colour> gases_;  // by material and shade, with their opacity
    std::array<Colour, 256> embers_{};
    SurveyTerms terms_;
    IdSet flames_;  // flames, and the other gases that shine
};

}  // namespace scree
