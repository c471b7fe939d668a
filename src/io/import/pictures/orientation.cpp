#include "orientation.hpp"

#include <array>
#include <cstdint>

namespace scree {
namespace {

// The table is in the order of the Exif tag's values, from 1.
constexpr std::array<Orientation, 8> exif_orientations{{
    {},
    {.flips_x = true},
    {.flips_x = true, .flips_y = true},
    {.flips_y = true},
    {.transposes = true},
    {.flips_y = true, .transposes = true},
    {.flips_x = true, .flips_y = true, .transposes = true},
    {.flips_x = true, .transposes = true},
}};

// Exif data is laid out as a TIFF file, which names its own byte order. A number past the end reads as 0.
std::uint64_t tiff_number(std::string_view tiff, std::uint64_t at, std::size_t width) {
    if (at + width > tiff.size()) return 0;
    std::uint64_t value = 0;
    for (std::size_t byte = 0; byte < width; ++byte) {
        const std::size_t place =
            static_cast<std::size_t>(at) + (tiff.starts_with("MM") ? byte : width - 1 - byte);
        value = value << 8U | static_cast<std::uint8_t>(tiff[place]);
    }
    return value;
}

}  // namespace

Orientation Orientation::from_exif(std::string_view exif) {
    constexpr std::string_view label{"Exif\0\0", 6};
    constexpr std::uint64_t orientation_tag = 0x0112;
    constexpr std::uint64_t entry_bytes = 12;  // An entry has a tag, a type, a count and, at byte 8, a value.
    if (exif.starts_with(label)) exif.remove_prefix(label.size());
    if (!exif.starts_with("MM") && !exif.starts_with("II")) return {};
    const std::uint64_t directory = tiff_number(exif, 4, 4);
    for (std::uint64_t index = 0; index < tiff_number(exif, directory, 2); ++index) {
        const std::uint64_t entry = directory + 2 + index * entry_bytes;
        if (tiff_number(exif, entry, 2) != orientation_tag) continue;
        const std::uint64_t value = tiff_number(exif, entry + 8, 2);
        if (value >= 1 && value <= exif_orientations.size())
            return exif_orientations[static_cast<std::size_t>(value - 1)];
    }
    return {};
}

Size Orientation::upright(Size stored) const {
    return transposes ? Size{stored.height, stored.width} : stored;
}

Picture Orientation::upright(Picture stored) const {
    if (!flips_x && !flips_y && !transposes) return stored;
    Picture turned{upright(stored.size), std::vector<Colour>(stored.pixels.size())};
    auto pixel = stored.pixels.begin();
    for (Point at; at.y < stored.size.height; ++at.y) {
        for (at.x = 0; at.x < stored.size.width; ++at.x, ++pixel) {
            const int x = flips_x ? stored.size.width - 1 - at.x : at.x;
            const int y = flips_y ? stored.size.height - 1 - at.y : at.y;
            const int index = transposes ? x * turned.size.width + y : y * turned.size.width + x;
            turned.pixels[static_cast<std::size_t>(index)] = *pixel;
        }
    }
    return turned;
}

}  // namespace scree
