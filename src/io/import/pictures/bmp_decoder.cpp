// Decodes BMP through stb_image. That library silently reads past the end of a file, and knows neither
// run-length encoding nor every version of the header, so it is handed one plain form, of checked length.
#include <stb_image.h>

#include <algorithm>
#include <array>
#include <limits>
#include <memory>

#include "decoders.hpp"
#include "save/byte_parts.hpp"

namespace scree {
namespace {

// Lengths are in bytes. The picture's header follows the file's, and its length tells its version.
constexpr std::size_t bmp_file_header = 14;
constexpr std::size_t bmp_core_header = 12;
constexpr std::size_t bmp_info_header = 40;
constexpr std::size_t bmp_v4_header = 108;
constexpr std::array<std::size_t, 7> bmp_headers{
    bmp_core_header, bmp_info_header, 52, 56, 64, bmp_v4_header, 124};

enum class BmpPacking : std::uint32_t { Plain, RunsOfBytes, RunsOfNibbles, Masks };

std::uint32_t bmp_number(std::string_view bytes, std::size_t at, std::size_t width = 4) {
    if (at + width > bytes.size()) throw cut_off_picture();
    bytes.remove_prefix(at);
    return static_cast<std::uint32_t>(take_number(bytes, width));
}

class BmpReader {
public:
    explicit BmpReader(std::string_view bytes) : bytes_(bytes), header_(bmp_number(bytes, bmp_file_header)) {
        if (header_ == bmp_core_header) {
            width_ = static_cast<int>(bmp_number(bytes, 18, 2));
            height_ = static_cast<int>(bmp_number(bytes, 20, 2));
            depth_ = bmp_number(bytes, 24, 2);
        } else {
            width_ = static_cast<int>(bmp_number(bytes, 18));
            height_ = std::max(static_cast<int>(bmp_number(bytes, 22)), -std::numeric_limits<int>::max());
            depth_ = bmp_number(bytes, 28, 2);
            packing_ = static_cast<BmpPacking>(bmp_number(bytes, 30));
        }
        const bool is_usual = packing_ == BmpPacking::Plain         ? has_depth({1, 4, 8, 16, 24, 32})
                              : packing_ == BmpPacking::RunsOfBytes ? has_depth({8})
                              : packing_ == BmpPacking::RunsOfNibbles
                                  ? has_depth({4})
                                  : packing_ == BmpPacking::Masks && has_depth({16, 32});
        if (!is_usual) throw Error("the picture is damaged, or is a rare kind of BMP that Scree cannot read");
    }

    [[nodiscard]] Size size() const { return {width_, std::abs(height_)}; }

    [[nodiscard]] std::vector<Colour> read_pixels() const {
        const std::string plain = in_plain_form();
        Size found;
        const std::unique_ptr<stbi_uc, decltype(&stbi_image_free)> samples(
            stbi_load_from_memory(reinterpret_cast<const stbi_uc*>(plain.data()),
                                  static_cast<int>(plain.size()), &found.width, &found.height, nullptr,
                                  STBI_rgb_alpha),
            stbi_image_free);
        if (!samples || found != size()) throw damaged_picture("its pixels do not unpack");
        std::vector<Colour> pixels(static_cast<std::size_t>(found.area()));
        for (const stbi_uc* next = samples.get(); Colour & pixel : pixels) {
            pixel = pixel_of(next[0], next[1], next[2], next[3]);
            next += STBI_rgb_alpha;
        }
        return pixels;
    }

private:
    [[nodiscard]] bool has_depth(std::initializer_list<std::size_t> depths) const {
        return std::ranges::count(depths, depth_) > 0;
    }
    [[nodiscard]] bool has_runs() const {
        return packing_ == BmpPacking::RunsOfBytes || packing_ == BmpPacking::RunsOfNibbles;
    }
    // Rows are padded to whole words.
    [[nodiscard]] std::size_t row_bytes(std::size_t depth) const {
        return (static_cast<std::size_t>(width_) * depth + 31) / 32 * 4;
    }

    // Rewrites the file as version 4 of the header, a full palette, and the rows.
    [[nodiscard]] std::string in_plain_form() const {
        const std::size_t start = bmp_number(bytes_, 10);
        if (start > bytes_.size()) throw cut_off_picture();
        if (start < bmp_file_header + header_) throw damaged_picture("its pixels start inside its header");
        const std::string colours = depth_ <= 8 ? full_palette(bytes_.substr(0, start)) : "";
        const bool has_masks = packing_ == BmpPacking::Masks;

        std::string plain = "BM" + std::string(8, '\0');
        append_number(plain, bmp_file_header + bmp_v4_header + colours.size());
        append_number(plain, bmp_v4_header);
        for (const int side : {width_, height_}) append_number(plain, static_cast<std::uint32_t>(side));
        append_number(plain, 1, 2);  // planes
        append_number(plain, has_runs() ? 8 : depth_, 2);
        append_number(plain, static_cast<std::uint32_t>(has_masks ? packing_ : BmpPacking::Plain));
        plain.resize(bmp_file_header + bmp_info_header);
        // The masks are in the same place in every version. The fourth, of alpha, came with version 3.
        for (int mask = 0; has_masks && mask < (header_ >= 56 ? 4 : 3); ++mask)
            append_number(plain, bmp_number(bytes_, plain.size()));
        plain.resize(bmp_file_header + bmp_v4_header);
        plain += colours;

        if (has_runs()) return plain + rows_from_runs(bytes_.substr(start));
        const std::size_t length = row_bytes(depth_) * static_cast<std::size_t>(size().height);
        if (length > bytes_.size() - start) throw cut_off_picture();
        return plain.append(bytes_.substr(start, length));
    }

    // Returns a palette with four bytes for every possible index.
    [[nodiscard]] std::string full_palette(std::string_view before_pixels) const {
        constexpr std::size_t most_bytes = std::size_t{4} * 256;
        const std::size_t step = header_ == bmp_core_header ? 3 : 4;
        std::string colours;
        for (std::size_t at = bmp_file_header + header_;
             at + step <= before_pixels.size() && colours.size() < most_bytes; at += step)
            append_number(colours, bmp_number(before_pixels, at, 3));
        if (colours.empty()) throw damaged_picture("it has no colours");
        colours.resize(most_bytes);
        return colours;
    }

    // Expands run-length encoding to a byte a pixel. A run is a count and a value, and a count of 0 makes the
    // value a command.
    [[nodiscard]] std::string rows_from_runs(std::string_view runs) const {
        enum Command : std::uint32_t { EndRow, EndPicture, Move };
        const std::size_t stride = row_bytes(8);
        const auto height = static_cast<std::size_t>(size().height);
        std::string rows;
        std::size_t x = 0;
        std::size_t y = 0;
        const auto put = [&](std::uint32_t byte, std::size_t index) {
            const std::uint32_t nibble = index % 2 == 0 ? byte >> 4U : byte & 15U;
            rows.resize((y + 1) * stride);
            if (x < stride) rows[y * stride + x++] = static_cast<char>(depth_ == 8 ? byte : nibble);
        };
        for (std::size_t at = 0; y < height; at += 2) {
            const std::uint32_t count = bmp_number(runs, at, 1);
            const std::uint32_t value = bmp_number(runs, at + 1, 1);
            if (count > 0) {
                for (std::size_t index = 0; index < count && x < stride; ++index) put(value, index);
            } else if (value == EndRow) {
                x = 0;
                ++y;
            } else if (value == EndPicture) {
                break;
            } else if (value == Move) {
                at += 2;
                x += bmp_number(runs, at, 1);
                y += bmp_number(runs, at + 1, 1);
            } else {  // That many literal pixels follow, padded to a pair of bytes.
                for (std::size_t index = 0; index < value; ++index)
                    put(bmp_number(runs, at + 2 + index * depth_ / 8, 1), index);
                at += (value * depth_ + 15) / 16 * 2;
            }
        }
        rows.resize(stride * height);
        return rows;
    }

    std::string_view bytes_;
    std::size_t header_;  // The header is this many bytes long.
    int width_ = 0;
    int height_ = 0;         // The height is negative if the top row comes first.
    std::size_t depth_ = 0;  // bits a pixel
    BmpPacking packing_ = BmpPacking::Plain;
};

}  // namespace

constexpr PictureDecoder bmp_decoder{
    [](std::string_view bytes) {
        return bytes.starts_with("BM") && bytes.size() >= bmp_file_header + 4 &&
               std::ranges::count(bmp_headers, bmp_number(bytes, bmp_file_header)) > 0;
    },
    [](std::string_view bytes) { return PictureHeader{BmpReader(bytes).size()}; },
    [](std::string_view bytes) { return BmpReader(bytes).read_pixels(); }};

}  // namespace scree
