#include "codecs.hpp"

#include <fmt/core.h>
#include <png.h>
#include <sodium/utils.h>
#include <zstd.h>

#include <memory>

#include "scree/error.hpp"

namespace scree {

std::string compress(std::span<const std::uint8_t> bytes) {
    const std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> context(ZSTD_createCCtx(), ZSTD_freeCCtx);
    if (!context) throw std::bad_alloc();
    ZSTD_CCtx_setParameter(context.get(), ZSTD_c_checksumFlag, 1);  // a text scene has no other checksum
    std::string packed(ZSTD_compressBound(bytes.size()), '\0');
    const std::size_t size =
        ZSTD_compress2(context.get(), packed.data(), packed.size(), bytes.data(), bytes.size());
    if (ZSTD_isError(size) != 0) throw Error(fmt::format("cannot compress: {}", ZSTD_getErrorName(size)));
    packed.resize(size);
    return packed;
}

std::vector<std::uint8_t> decompress(std::string_view packed, std::size_t size) {
    std::vector<std::uint8_t> bytes(size);
    if (ZSTD_decompress(bytes.data(), size, packed.data(), packed.size()) != size) {
        throw Error("the cells are damaged, or do not match the stated size");
    }
    return bytes;
}

std::string to_base64(std::string_view bytes) {
    std::string text(sodium_base64_encoded_len(bytes.size(), sodium_base64_VARIANT_ORIGINAL), '\0');
    sodium_bin2base64(text.data(), text.size(), reinterpret_cast<const unsigned char*>(bytes.data()),
                      bytes.size(), sodium_base64_VARIANT_ORIGINAL);
    text.pop_back();  // the terminating zero
    return text;
}

std::string from_base64(std::string_view text) {
    std::string bytes(text.size(), '\0');
    std::size_t size = 0;
    if (sodium_base642bin(reinterpret_cast<unsigned char*>(bytes.data()), bytes.size(), text.data(),
                          text.size(), " \r\n", &size, nullptr, sodium_base64_VARIANT_ORIGINAL) != 0) {
        throw Error("the cells are damaged: this is not base64");
    }
    bytes.resize(size);
    return bytes;
}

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

}  // namespace scree
