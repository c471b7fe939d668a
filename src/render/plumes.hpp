#pragma once

#include "light.hpp"
#include "world.hpp"

namespace scree {

// Draws gas as shapes, where its cells alone would be confetti. Each cell adds to a field, which is blurred
// through open space only and then cut into a few flat tones: billows for smoke, and tongues for flame.
class Plumes {
public:
    // A cell shows up to this many cells away.
    static constexpr int margin = 8;
    static constexpr unsigned flame_tones = 8;

    // Holds what the kernels need to know of the materials.
    struct Inks {
        IdSet fumes;
        IdSet flames;
        IdSet ageing;
        // Holds, by material, the flame that stands on it as it burns, and how strong that is.
        std::array<std::pair<MaterialId, std::uint8_t>, 256> fuels{};
        std::vector<Colour> gases;                             // by material and shade, with their opacity
        std::vector<std::array<Colour, flame_tones>> tongues;  // by material, from the coolest tone
    };
    // Holds what a tile's plumes put in front of its backdrop. The top byte of a colour is its opacity.
    struct Picture {
        TileRows fume_rows = 0;
        TileRows flame_rows = 0;
        UnlitTile fumes;
        UnlitTile flames;
    };

    explicit Plumes(Size world) : alight_(world) {}

    // Must be called for each table that the world comes to have.
    void learn(const MaterialTable& materials);

    // On entry `tiles` has the tiles whose cells have changed. This adds those that their gas shows in.
    void update(const World& world, TileSet& tiles);
    void draw(const World& world, Tile tile, Picture& picture) const;
    [[nodiscard]] const Inks& inks() const { return inks_; }

private:
    // These bound the cells in which a tile's own fumes and flames show.
    struct Reach {
        Rect fumes;
        Rect flames;
    };
    [[nodiscard]] Reach reach_of(const World& world, Tile tile) const;
    [[nodiscard]] std::size_t index_of(Tile tile) const;

    Inks inks_;
    TileSet alight_;
    std::vector<Reach> reaches_;  // It is empty until the world has a gas.
    std::uint64_t tick_ = 0;
};

// Returns a gas cell's colour, with its opacity. One with a lifetime goes down its ramp as it ages.
inline Colour colour_of_gas(const Plumes::Inks& inks, MaterialId id, unsigned shade,
                            std::optional<unsigned> youth) {
    constexpr unsigned shades = 32;
    return inks.gases[id * shades + (youth ? (*youth * 7 + shade) / 8 : shade) * shades / 256];
}

inline constexpr std::array<Colour, 4> fireball_colours{0xff60201a, 0xffc03c10, 0xfff88420, 0xffffd870};

// The blackest smoke is a fireball, which glows while it is young. Returns how brightly, from 0 to 255.
constexpr unsigned heat_of_smoke(std::uint8_t shade, unsigned age) {
    constexpr unsigned last_age = 85;
    return shade_bits::soot_of(shade) < shade_bits::soot || age >= last_age
               ? 0
               : (last_age - age) * (last_age - age) * 255 / (last_age * last_age);
}

namespace plume_kernels {
TileRows draw_fumes(const World& world, const Plumes::Inks& inks, Tile tile, UnlitTile& picture);
TileRows draw_flames(const World& world, const Plumes::Inks& inks, Tile tile, UnlitTile& picture);
// Puts one row of a picture in front of the row's open cells. Where it is opaque enough, they take `marks`.
void lay_over(const UnlitRow& picture, Unlit marks, Unlit* row);
}  // namespace plume_kernels

}  // namespace scree
