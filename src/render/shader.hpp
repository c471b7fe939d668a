#pragma once

#include <array>
#include <vector>

#include "depths.hpp"
#include "light.hpp"
#include "plumes.hpp"
#include "specks.hpp"
#include "survey.hpp"
#include "views.hpp"
#include "world.hpp"

namespace scree {

// A liquid darkens down to this many cells below its surface.
inline constexpr std::size_t deepest_shade = 120;

// A cell begins to glow this many degrees above room temperature.
inline constexpr float first_glow = 430;

// Gives each cell its own colour, through a lookup table by material and shade.
class Shader {
public:
    Shader(const World& world, Look look);

    // Takes the ids of a new table. No cell looks any different for it.
    void learn(const MaterialTable& materials);
    [[nodiscard]] bool is_lit() const { return lit_; }

    // Prepares to paint the tiles whose cells have changed, and adds those that this makes look different.
    // Those whose backdrop has changed go in `restaged` too.
    void prepare(const World& world, TileSet& tiles, TileSet& restaged);
    [[nodiscard]] const Lighting& lighting(Tile tile) const { return backdrop_->lighting(tile); }
    // Paints a tile for a look without light. `pixels` is the tile's top left.
    void paint(const World& world, Tile tile, Colour* pixels, std::ptrdiff_t pitch) const;
    // Shades a tile for a look with light, and returns the rows of `cells` that it changed. The caller keeps
    // `bare` with the cells: it has the rows that show only the backdrop.
    TileRows shade(const World& world, Tile tile, UnlitTile& cells, TileRows& bare,
                   TileSources& sources) const;

private:
    struct Row;

    void shade_row(const Row& row) const;
    void look_up(const Row& row, Lanes cells) const;
    void shade_matter(const Row& row) const;
    void add_glass(const Row& row) const;
    static void add_soot(const Row& row);
    void add_specks(const Row& row) const;
    void add_decoration(const Row& row) const;
    void add_depth(const Row& row) const;
    static void add_foam(const Row& row);
    void add_gases(const Row& row) const;
    // Holds a cell's colour, and how much light it gives, out of 256.
    struct Glow {
        Colour colour;
        unsigned strength;
    };
    [[nodiscard]] Glow glow_of_burning(Colour colour, State state, unsigned burnt, unsigned shade) const;
    [[nodiscard]] Glow glow_of_lava(Point at, float warmth, unsigned shade, bool is_running) const;
    [[nodiscard]] Glow glow_of_heat(Colour colour, float warmth, unsigned shade, bool is_melt) const;
    void shine(const Row& row, int x, Glow glow) const;
    void add_fire(const Row& row) const;
    [[nodiscard]] static bool has_own_colour(const Row& row, int x);
    void add_charge(const Row& row) const;
    void add_shock(const Row& row) const;
    void shade_air(const Row& row) const;
    void shade_field(const Row& row) const;
    void shade_quantity(const Row& row) const;
    void pick_out(const Row& row) const;

    GravityField field_;  // The world has none until it has run a tick with attraction.
    Settings laws_of_field_;
    Look look_;
    bool lit_;
    std::optional<Depths> depths_;
    std::optional<Backdrop> backdrop_;
    Plumes plumes_;
    Specks specks_;
    std::vector<Unlit> lut_;                     // by material, facing and shade
    std::array<std::uint8_t, 256> opacities_{};  // by material
    std::array<Colour, 256> embers_{};
    SurveyTerms terms_;
};

}  // namespace scree
