#pragma once

#include <cstdint>
#include <string_view>

#include "scree/error.hpp"
#include "scree/picture.hpp"

// Each picture format supplies a decoder to picture_file.cpp.
namespace scree {

struct PictureHeader {
    Size size;                // The size is as stored, before any turning.
    std::string_view exif{};  // Exif data may say how to turn the pixels.
};

struct PictureDecoder {
    bool (*has_signature)(std::string_view bytes);
    // Reading a header takes little time and memory, whatever size it claims.
    PictureHeader (*read_header)(std::string_view bytes);
    // Returns the pixels row by row from the top left. The header's size is known to be within the limits.
    std::vector<Colour> (*read_pixels)(std::string_view bytes);
};

extern const PictureDecoder bmp_decoder;
extern const PictureDecoder gif_decoder;
extern const PictureDecoder jpeg_decoder;
extern const PictureDecoder png_decoder;
extern const PictureDecoder webp_decoder;

Error cut_off_picture();
Error damaged_picture(std::string_view cause);

constexpr Colour pixel_of(unsigned red, unsigned green, unsigned blue, unsigned alpha = 255) {
    return alpha << 24U | red << 16U | green << 8U | blue;
}

}  // namespace scree
