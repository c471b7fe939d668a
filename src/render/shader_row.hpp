#pragma once

#include <span>

#include "shader.hpp"

namespace scree {

inline constexpr Colour rgb = 0x00ffffff;

// `part` is out of 256.
inline void add_to(std::span<TileSources::Sums, 3> sums, std::size_t block, Colour colour, unsigned part) {
    for (unsigned channel = 0; channel < 3; ++channel)
        sums[channel][block] += static_cast<std::uint16_t>((colour >> (8 * channel) & 255U) * part / 256);
}

// One row of one tile.
struct Shader::Row {
    [[nodiscard]] const std::uint8_t* plane(Plane which) const { return world.grid.row(which, y) + left; }
    [[nodiscard]] std::span<TileSources::Sums, 3> haze() const { return std::span(sources.haze).first<3>(); }
    [[nodiscard]] std::size_t block(int x) const {
        return first_block + static_cast<std::size_t>(x) / block_side;
    }

    const World& world;
    int y;
    int left;
    int width;
    Unlit* out;
    Unlit backdrop;
    TileSources& sources;
    std::size_t first_block;
};

}  // namespace scree
