#include "photographs.hpp"

#include <gif_lib.h>
#include <webp/encode.h>

#include <array>
#include <cstdio>

// It needs <cstdio> before it.
#include <jpeglib.h>

#include "save/byte_parts.hpp"

namespace scree::test {
namespace {

std::string number_bytes_of(std::int64_t value, std::size_t width) {
    std::string bytes;
    append_number(bytes, static_cast<std::uint64_t>(value), width);
    return bytes;
}

std::vector<JSAMPLE> jpeg_samples(const Picture& picture, int channels) {
    std::vector<JSAMPLE> samples;
    for (const Colour pixel : picture.pixels) {
        if (channels > 1)
            samples.insert(samples.end(),
                           {static_cast<JSAMPLE>(pixel >> 16U), static_cast<JSAMPLE>(pixel >> 8U)});
        samples.push_back(static_cast<JSAMPLE>(pixel));
        // Inks are stored as the light that they leave. The alpha serves as that of black.
        if (channels == 4) samples.push_back(static_cast<JSAMPLE>(pixel >> 24U));
    }
    return samples;
}

std::string riff_chunk(std::string_view name, const std::string& body) {
    return std::string(name) + number_bytes_of(std::ssize(body), 4) + body +
           std::string(body.size() % 2, '\0');
}

}  // namespace

std::string exif_of(int orientation, bool big_endian) {
    const auto number = [&](int value, std::size_t width) {
        const std::string bytes = number_bytes_of(value, width);
        return big_endian ? std::string(bytes.rbegin(), bytes.rend()) : bytes;
    };
    const auto entry = [&](int tag, int value) {
        return number(tag, 2) + number(3, 2) + number(1, 4) + number(value, 2) + number(0, 2);
    };
    return (big_endian ? "MM" : "II") + number(42, 2) + number(8, 4) + number(2, 2) + entry(0x0100, 3) +
           entry(0x0112, orientation) + number(0, 4);
}

std::string jpeg_of(const Picture& picture, const JpegForm& form) {
    const J_COLOR_SPACE stored = std::array{JCS_YCbCr, JCS_RGB, JCS_GRAYSCALE, JCS_CMYK, JCS_YCCK}.at(
        static_cast<std::size_t>(form.colours));
    const bool has_inks = stored == JCS_CMYK || stored == JCS_YCCK;
    jpeg_compress_struct jpeg{};
    jpeg_error_mgr errors{};
    jpeg.err = jpeg_std_error(&errors);
    jpeg_create_compress(&jpeg);
    unsigned char* memory = nullptr;
    unsigned long length = 0;
    jpeg_mem_dest(&jpeg, &memory, &length);
    jpeg.image_width = static_cast<JDIMENSION>(picture.size.width);
    jpeg.image_height = static_cast<JDIMENSION>(picture.size.height);
    jpeg.input_components = has_inks ? 4 : stored == JCS_GRAYSCALE ? 1 : 3;
    jpeg.in_color_space = has_inks ? JCS_CMYK : stored == JCS_GRAYSCALE ? JCS_GRAYSCALE : JCS_RGB;
    jpeg_set_defaults(&jpeg);
    jpeg_set_colorspace(&jpeg, stored);
    jpeg_set_quality(&jpeg, 100, TRUE);
    if (form.progressive) jpeg_simple_progression(&jpeg);
    jpeg_start_compress(&jpeg, TRUE);
    if (!form.exif.empty()) {
        // Cameras put other data in segments of the same kind.
        for (const std::string& segment : {std::string("other data"), std::string("Exif\0\0", 6) + form.exif})
            jpeg_write_marker(&jpeg, JPEG_APP0 + 1, reinterpret_cast<const JOCTET*>(segment.data()),
                              static_cast<unsigned>(segment.size()));
    }
    std::vector<JSAMPLE> samples = jpeg_samples(picture, jpeg.input_components);
    for (JSAMPROW row = samples.data(); jpeg.next_scanline < jpeg.image_height;
         row += picture.size.width * jpeg.input_components)
        jpeg_write_scanlines(&jpeg, &row, 1);
    jpeg_finish_compress(&jpeg);
    jpeg_destroy_compress(&jpeg);
    std::string bytes(memory, memory + length);
    std::free(memory);
    return bytes;
}

std::string webp_of(const Picture& picture, const WebpForm& form) {
    const auto* const samples = reinterpret_cast<const std::uint8_t*>(picture.pixels.data());
    const auto [width, height] = picture.size;
    std::uint8_t* memory = nullptr;
    const std::size_t length = form.lossless
                                   ? WebPEncodeLosslessBGRA(samples, width, height, width * 4, &memory)
                                   : WebPEncodeBGRA(samples, width, height, width * 4, 100, &memory);
    std::string simple(memory, memory + length);
    WebPFree(memory);
    if (form.exif.empty() && !form.margin) return simple;

    const auto pair = [](int x, int y) { return number_bytes_of(x, 3) + number_bytes_of(y, 3); };
    const int margin = form.margin.value_or(0);
    const int flags = 0x10 | (form.exif.empty() ? 0 : 0x08) | (form.margin ? 0x02 : 0);
    std::string chunks = simple.substr(12);
    if (form.margin) {
        chunks = riff_chunk("ANIM", std::string(6, '\0')) +
                 riff_chunk("ANMF", pair(margin / 2, margin / 2) + pair(width - 1, height - 1) +
                                        number_bytes_of(100, 4) + chunks);
    }
    if (!form.exif.empty()) chunks += riff_chunk("EXIF", form.exif);
    return riff_chunk("RIFF", "WEBP" +
                                  riff_chunk("VP8X", number_bytes_of(flags, 4) +
                                                         pair(margin + width - 1, margin + height - 1)) +
                                  chunks);
}

std::string gif_of(const Picture& picture, const GifForm& form) {
    std::vector<Colour> palette{0};
    std::array<GifColorType, 256> colours{};
    std::vector<GifPixelType> indices;
    for (const Colour pixel : picture.pixels) {
        const auto index = static_cast<std::size_t>(std::ranges::find(palette, pixel) - palette.begin());
        if (index == palette.size()) palette.push_back(pixel);
        colours.at(index) = {static_cast<GifByteType>(pixel >> 16U), static_cast<GifByteType>(pixel >> 8U),
                             static_cast<GifByteType>(pixel)};
        indices.push_back(static_cast<GifPixelType>(index));
    }
    std::string bytes;
    const auto append = [](GifFileType* file, const GifByteType* more, int count) {
        static_cast<std::string*>(file->UserData)->append(more, more + count);
        return count;
    };
    GifFileType* const gif = EGifOpen(&bytes, append, nullptr);
    EGifSetGifVersion(gif, true);
    const ColorMapObject map{colours.size(), 8, false, colours.data()};
    const auto [width, height] = picture.size;
    EGifPutScreenDesc(gif, form.margin + width, form.margin + height, 8, 0, &map);
    EGifPutComment(gif, "A comment");
    constexpr std::array<GifByteType, 4> first_colour_is_clear{1, 0, 0, 0};
    EGifPutExtension(gif, GRAPHICS_EXT_FUNC_CODE, first_colour_is_clear.size(), first_colour_is_clear.data());
    EGifPutImageDesc(gif, form.margin, form.margin, width, height, form.interlaced, nullptr);
    for (int pass = 0; pass < 4; ++pass) {
        for (int y = 0; y < height; ++y) {
            const int its_pass = !form.interlaced || y % 8 == 0 ? 0 : y % 4 == 0 ? 1 : y % 2 == 0 ? 2 : 3;
            if (its_pass == pass) EGifPutLine(gif, indices.data() + y * width, width);
        }
    }
    EGifPutImageDesc(gif, 0, 0, 1, 1, false, nullptr);
    EGifPutPixel(gif, 1);
    EGifCloseFile(gif, nullptr);
    return bytes;
}

std::string bmp_of(Size size, std::string_view rows, const BmpForm& form) {
    const bool is_core = form.header == 12;
    std::string header = number_bytes_of(form.header, 4);
    for (const int side : {size.width, size.height}) header += number_bytes_of(side, is_core ? 2 : 4);
    header += number_bytes_of(1, 2) + number_bytes_of(form.depth, 2);
    if (!is_core) header += number_bytes_of(form.packing, 4) + std::string(20, '\0');
    for (const std::uint32_t mask : form.masks) header += number_bytes_of(mask, 4);
    header.resize(std::max(header.size(), static_cast<std::size_t>(form.header)));
    for (const Colour colour : form.palette) header += number_bytes_of(colour & 0xffffffU, is_core ? 3 : 4);
    const std::int64_t start = 14 + std::ssize(header);
    return "BM" + number_bytes_of(start + std::ssize(rows), 8) + number_bytes_of(start, 4) + header +
           std::string(rows);
}

std::string bmp_of(const Picture& picture) {
    std::string rows;
    for (int y = picture.size.height - 1; y >= 0; --y) {
        for (int x = 0; x < picture.size.width; ++x)
            rows += number_bytes_of(picture.pixels[static_cast<std::size_t>(y * picture.size.width + x)], 3);
        rows.resize((rows.size() + 3) / 4 * 4);
    }
    return bmp_of(picture.size, rows);
}

}  // namespace scree::test
