#include "codecs.hpp"

#include <fmt/core.h>
#include <png.h>

#include <memory>

#include "scree/error.hpp"

namespace scree {

std::string encode_png(const Picture& picture) {
    if (picture.size.width < 1 || picture.size.area() != std::ssize(picture.pixels)) {
        throw Error("the picture's pixels do not match its size");
    }
    std::vector<std::uint8_t> rgb;
    rgb.reserve(picture.pixels.size() * 3);
    for (const Colour pixel : picture.pixels) {
        for (const unsigned shift : {16U, 8U, 0U}) rgb.push_back(static_cast<std::uint8_t>(pixel >> shift));
    }
    png_image image{};
    image.version = PNG_IMAGE_VERSION;
    image.width = static_cast<png_uint_32>(picture.size.width);
    image.height = static_cast<png_uint_32>(picture.size.height);
    image.format = PNG_FORMAT_RGB;
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
    std::string bytes(size, '\0');
    if (png_image_write_to_memory(&image, bytes.data(), &size, 0, rgb.data(), 0, nullptr) == 0) {
        throw Error(fmt::format("cannot encode the picture: {}", image.message));
    }
    bytes.resize(size);
    return bytes;
}

Picture decode_png(std::string_view bytes, std::int64_t most_pixels) {
    png_image image{};
    image.version = PNG_IMAGE_VERSION;
    const std::unique_ptr<png_image, decltype(&png_image_free)> owner(&image, png_image_free);
    const auto fail = [&] { return Error(fmt::format("the picture is damaged: {}", image.message)); };
    if (png_image_begin_read_from_memory(&image, bytes.data(), bytes.size()) == 0) throw fail();
    if (std::int64_t{image.width} * image.height > most_pixels)
        throw Error(fmt::format("the picture is too large: the limit is {} pixels", most_pixels));
    Picture picture{{static_cast<int>(image.width), static_cast<int>(image.height)}, {}};
    picture.pixels.resize(static_cast<std::size_t>(picture.size.area()));
    image.format = PNG_FORMAT_BGRA;  // A Colour is BGRA in memory.
    if (png_image_finish_read(&image, nullptr, picture.pixels.data(), 0, nullptr) == 0) throw fail();
    return picture;
}

}  // namespace scree
