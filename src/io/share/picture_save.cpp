#include "picture_save.hpp"

#include <png.h>
#include <zlib.h>

#include "save/codecs.hpp"
#include "save/save_file.hpp"

namespace scree {
namespace {

constexpr std::string_view png_signature = "\x89PNG\r\n\x1a\n";
// The case of the letters marks the chunk as ancillary, private, and to be dropped by whatever edits the
// pixels.
constexpr std::string_view save_chunk = "scRE";
constexpr std::size_t chunk_field = 4;  // A chunk's length, type and checksum each take this many bytes.

std::string big_endian(std::size_t number) {
    std::string bytes(chunk_field, '\0');
    png_save_uint_32(reinterpret_cast<png_bytep>(bytes.data()), static_cast<png_uint_32>(number));
    return bytes;
}

}  // namespace

std::string write_picture_save(const Picture& picture, const Sandbox& sandbox) {
    const std::string chunk = std::string(save_chunk) + write_save(sandbox);
    std::string png = encode_png(picture);
    // The save goes before IEND, the empty chunk that ends a PNG.
    return png.insert(png.size() - 3 * chunk_field,
                      big_endian(chunk.size() - chunk_field) + chunk +
                          big_endian(crc32_z(0, reinterpret_cast<const Bytef*>(chunk.data()), chunk.size())));
}

std::optional<std::string_view> save_in_picture(std::string_view bytes) {
    if (!bytes.starts_with(png_signature)) return std::nullopt;
    for (std::size_t at = png_signature.size(); at + 2 * chunk_field <= bytes.size();) {
        const std::size_t length = png_get_uint_32(reinterpret_cast<png_const_bytep>(bytes.data() + at));
        // The save has its own checksum, which also tells if it is cut off.
        if (bytes.substr(at + chunk_field, chunk_field) == save_chunk)
            return bytes.substr(at + 2 * chunk_field, length);
        at += length + 3 * chunk_field;
    }
    return std::nullopt;
}

}  // namespace scree
