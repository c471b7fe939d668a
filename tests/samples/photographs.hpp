#pragma once

#include <optional>

#include "worlds.hpp"

// Writers of the picture formats that Scree only reads.
namespace scree::test {

// Exif data, without the label that a JPEG puts before it.
std::string exif_of(int orientation, bool big_endian = false);

struct JpegForm {
    enum class Colours : std::uint8_t { YCbCr, Rgb, Grey, Cmyk, Ycck };

    Colours colours = Colours::YCbCr;
    bool progressive = false;
    std::string exif{};
};
// At the best quality. A grey picture takes the blues.
std::string jpeg_of(const Picture& picture, const JpegForm& form = {});

struct WebpForm {
    bool lossless = true;
    std::string exif{};
    // Makes it the first frame of an animation, with this much of the canvas, an even number of pixels, above
    // it and to its left.
    std::optional<int> margin{};
};
std::string webp_of(const Picture& picture, const WebpForm& form = {});

struct GifForm {
    bool interlaced = false;
    int margin = 0;  // pixels of the screen above the frame and to its left
};
// The picture has 256 colours at most, of which 0 is clear. A second frame follows it.
std::string gif_of(const Picture& picture, const GifForm& form = {});

struct BmpForm {
    int header = 40;  // bytes
    int depth = 24;
    int packing = 0;
    std::vector<std::uint32_t> masks{};
    std::vector<Colour> palette{};
};
// `rows` are as the file has them. A height below 0 puts the top one first.
std::string bmp_of(Size size, std::string_view rows, const BmpForm& form = {});
std::string bmp_of(const Picture& picture);

}  // namespace scree::test
