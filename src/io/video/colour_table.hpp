#pragma once

#include <cstdint>
#include <vector>

#include "scree/material.hpp"

// Quantises colours by a variant of median cut, which splits the cluster of greatest error at its mean.
namespace scree {

// Returns the squared distance, weighted as the eye weighs the channels.
constexpr int colour_distance(Colour a, Colour b) {
    const int red = static_cast<int>(a >> 16U & 255U) - static_cast<int>(b >> 16U & 255U);
    const int green = static_cast<int>(a >> 8U & 255U) - static_cast<int>(b >> 8U & 255U);
    const int blue = static_cast<int>(a & 255U) - static_cast<int>(b & 255U);
    return 3 * red * red + 4 * green * green + 2 * blue * blue;
}
// Returns the `colour_distance` between two greys that are `levels` apart.
constexpr int distance_of_levels(int levels) {
    return 9 * levels * levels;
}

struct ColourCount {
    Colour colour;
    std::uint32_t pixels;
};

class ColourTable {
public:
    // A mix dithers two entries. `part` sixteenths of the pixels take the second.
    struct Mix {
        std::uint8_t first = 0;
        std::uint8_t second = 0;
        std::uint8_t part = 0;
    };

    // Keeps the exact colours if there are no more than `most`, which must not exceed 256.
    ColourTable(std::vector<ColourCount> wanted, std::size_t most);

    [[nodiscard]] const std::vector<Colour>& colours() const { return colours_; }
    [[nodiscard]] Mix mix_for(Colour colour) const;

private:
    [[nodiscard]] std::uint8_t nearest_to(Colour colour) const;

    std::vector<Colour> colours_;  // The colours are sorted by their green.
};

}  // namespace scree
