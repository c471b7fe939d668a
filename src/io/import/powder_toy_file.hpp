#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "scree/command.hpp"

// The bytes of The Powder Toy's saves and stamps, apart from what they mean.
namespace scree::powder_toy {

inline constexpr Size screen{612, 384};         // cells; a save covers all of it, and a stamp any part
inline constexpr int wall_side = 4;             // cells
inline constexpr double zero_celsius = 273.15;  // kelvin

struct Unpacked {
    int major_version = 0;
    Size size;  // in cells
    std::string bson;
};

// Also those of formats that `unpack` refuses.
bool has_signature(std::string_view bytes);
Unpacked unpack(std::string_view bytes);

struct Particle {
    Point at;
    std::uint16_t type = 0;  // before the palette
    double celsius = 0;
    std::uint32_t life = 0;
    std::uint8_t tmp = 0;     // its low byte, which is the mode of some devices
    std::uint32_t ctype = 0;  // often another type
    Colour decoration = 0;
    Velocity velocity;
};

// Row by row. Those that share a cell follow one another.
std::vector<Particle> read_particles(std::string_view counts, std::string_view records, Size size);

}  // namespace scree::powder_toy
