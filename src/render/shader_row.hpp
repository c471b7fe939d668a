#pragma once

#include <span>

#include "shader.hpp"

namespace scree {

inline constexpr Colour rgb = 0x00ffffff;

inline constexpr Colour char_colour = 0xff161112;

inline Colour over(Colour behind, Colour colour) {
    return blend(behind, colour, (colour >> 24U) + 1);
}

// Changes a cell's colour, and keeps the marks that say how light treats it.
inline void recolour(Unlit& cell, Colour colour) {
    cell = (cell & ~rgb) | (colour & rgb);
}

// `part` is out of 256.
inline void add_to(std::span<TileSources::Sums, 3> sums, std::size_t block, Colour colour, unsigned part) {
    for (unsigned channel = 0; channel < 3; ++channel)
        sums[channel][block] += static_cast<std::uint16_t>((colour >> (8 * channel) & 255U) * part / 256);
}

// Holds what the shader needs for one row of one tile.
struct Shader::Row {
    // Past the world's bottom, its last row is shaded again.
    Row(const World& whole, Tile tile, std::size_t line, const Survey& survey, Unlit* colours,
        TileSources& sums)
        : world(whole),
          y(std::min(tile.cells().top + static_cast<int>(line), whole.size().height - 1)),
          left(tile.cells().left),
          width(std::min(tile_width, whole.size().width - left)),
          cells(survey[line]),
          out(colours),
          sources(sums),
          line_in_tile(line),
          first_block(line / block_side * tile_blocks.width) {}

    [[nodiscard]] const std::uint8_t* plane(Plane which) const { return world.grid.row(which, y) + left; }
    [[nodiscard]] std::span<TileSources::Sums, 3> haze() const { return std::span(sources.haze).first<3>(); }
    [[nodiscard]] std::size_t block(int x) const {
        return first_block + static_cast<std::size_t>(x) / block_side;
    }

    const World& world;
    int y;
    int left;
    int width;
    RowSurvey cells;
    Unlit* out;
    const Plumes::Picture* plumes = nullptr;
    TileSources& sources;
    std::size_t line_in_tile;
    std::size_t first_block;
};

}  // namespace scree
