#pragma once

#include <vector>

#include "colour.hpp"
#include "world.hpp"

namespace scree {

// Says how a sky lights the cells. Shares are out of 256.
struct Lighting {
    std::array<std::uint16_t, 3> ambient{256, 256, 256};  // blue, green, red
    std::uint16_t halo = 128;  // This share of a glow shows whatever the colour that it falls on.
    bool is_dark = false;      // The backdrop too has only the light that reaches it.
};

// A day and its night take two minutes.
inline constexpr std::uint64_t ticks_a_day = 120 * tick_rate;

// Paints what lies behind the cells: the sky with its sun, stars, clouds and hills, or the wall of a cave.
class Backdrop {
public:
    Backdrop(Size world, Sky sky);

    // Moves the sky on to that tick, and adds the tiles that then look different.
    void follow(std::uint64_t tick, TileSet& changed);
    // Fills in a tile's row. The colours have `marks` as their top byte.
    void paint(Point first, Colour marks, Colour* row) const;
    [[nodiscard]] const Lighting& lighting(Tile tile) const {
        return bands_[static_cast<std::size_t>(tile.row)].lighting;
    }

private:
    enum Scenery : std::uint8_t {
        Clear,
        FaintStar,
        Star,
        CloudTop,
        Cloud,
        CloudBase,
        FarHill,
        Hill,
        NearHill
    };
    using Palette = std::array<Colour, NearHill + 1>;

    // Each row of tiles catches up with the hour in its turn, which spreads the cost of repainting.
    struct Band {
        std::optional<std::uint64_t> tick;
        Lighting lighting;
    };
    // The disc is the sun by day, and the moon by night.
    struct Disc {
        Point at;
        int radius = 0;
        bool is_moon = false;
        Colour colour = 0;

        [[nodiscard]] Rect bounds() const { return Rect::of(at).grown(3 * radius); }
        friend bool operator==(const Disc&, const Disc&) = default;
    };

    Scenery& scenery_at(Point at) { return scenery_[static_cast<std::size_t>(at.y * pitch_ + at.x)]; }
    void draw_stars();
    void draw_clouds();
    void draw_hills();
    void draw_rock();
    void set_band(int row, std::uint64_t tick);
    [[nodiscard]] Disc disc_at(std::uint64_t tick) const;

    Size size_;
    Sky sky_;
    int pitch_;
    std::vector<Scenery> scenery_;
    std::vector<Palette> palettes_;  // by row
    std::vector<Band> bands_;
    Disc disc_;
};

}  // namespace scree
