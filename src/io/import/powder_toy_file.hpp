#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "scree/command.hpp"

// Parses the bytes of The Powder Toy's saves and stamps. powder_toy.cpp gives them their meaning.
namespace scree::powder_toy {

inline constexpr Size screen{612, 384};         // cells; a save covers all of it, and a stamp any part
inline constexpr int wall_side = 4;             // cells
inline constexpr double zero_celsius = 273.15;  // kelvin

// Each note tells the player of something that differs here.
using Notes = std::vector<std::string>;

struct Unpacked {
    int major_version = 0;
    Size size;  // in cells
    std::string bson;
};

// Also recognises the formats that `unpack` refuses.
bool has_signature(std::string_view bytes);
Unpacked unpack(std::string_view bytes);

struct Particle {
    Point at;
    std::uint16_t type = 0;  // The save's palette has yet to be applied to this number.
    double celsius = 0;
    std::uint32_t life = 0;
    std::uint32_t tmp = 0;  // This and the next are a device's mode, length or range.
    std::uint32_t tmp2 = 0;
    std::uint32_t ctype = 0;  // The value is often another type.
    Colour decoration = 0;
    Velocity velocity;
};

// Returns the particles row by row. Those that share a cell follow one another.
std::vector<Particle> read_particles(std::string_view counts, std::string_view records, Size size);

}  // namespace scree::powder_toy
