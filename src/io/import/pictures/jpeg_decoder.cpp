// Decodes JPEG through libjpeg.
#include <algorithm>
#include <array>
#include <csetjmp>
#include <cstdio>
#include <string>

// libjpeg's headers need <cstdio> before them, and must come in this order.
// clang-format off
#include <jpeglib.h>
#include <jerror.h>
// clang-format on

#include "decoders.hpp"

namespace scree {
namespace {

class JpegReader {
public:
    explicit JpegReader(std::string_view bytes) : bytes_(bytes) {
        jpeg_.err = jpeg_std_error(&errors_);
        jpeg_.client_data = this;
        errors_.error_exit = give_up;
        errors_.emit_message = weigh_warning;
        progress_.progress_monitor = count_scans;
    }
    JpegReader(const JpegReader&) = delete;
    JpegReader& operator=(const JpegReader&) = delete;
    ~JpegReader() { jpeg_destroy_decompress(&jpeg_); }

    PictureHeader read_header() {
        guarded([&] {
            jpeg_create_decompress(&jpeg_);
            jpeg_.progress = &progress_;
            jpeg_mem_src(&jpeg_, reinterpret_cast<const unsigned char*>(bytes_.data()),
                         static_cast<unsigned long>(bytes_.size()));
            jpeg_set_marker_processor(&jpeg_, JPEG_APP0 + 1, note_exif);
            jpeg_read_header(&jpeg_, TRUE);
        });
        return {{static_cast<int>(jpeg_.image_width), static_cast<int>(jpeg_.image_height)}, exif_};
    }

    std::vector<Colour> read_pixels() {
        const Size size = read_header().size;
        const bool has_inks = jpeg_.out_color_space == JCS_CMYK;
        if (!has_inks) jpeg_.out_color_space = JCS_RGB;
        const std::size_t channels = has_inks ? 4 : 3;
        std::vector<JSAMPLE> row(channels * jpeg_.image_width);
        // The memory is touched row by row, so a file that claims more than it holds costs little.
        std::vector<Colour> pixels;
        pixels.reserve(static_cast<std::size_t>(size.area()));
        guarded([&] {
            jpeg_start_decompress(&jpeg_);
            for (int y = 0; y < size.height; ++y) {
                JSAMPROW samples = row.data();
                jpeg_read_scanlines(&jpeg_, &samples, 1);
                for (int x = 0; x < size.width; ++x, samples += channels)
                    pixels.push_back(has_inks ? printed(samples)
                                              : pixel_of(samples[0], samples[1], samples[2]));
            }
        });
        return pixels;
    }

private:
    // Returns the colour of cyan, magenta, yellow and black ink on white paper.
    [[nodiscard]] Colour printed(const JSAMPLE* inks) const {
        // Adobe's programs, and all that follow them, store the light that an ink leaves.
        const auto light = [&](int ink) -> unsigned {
            return jpeg_.saw_Adobe_marker == FALSE ? 255U - inks[ink] : inks[ink];
        };
        const auto channel = [&](int ink) { return (light(ink) * light(3) + 127) / 255; };
        return pixel_of(channel(0), channel(1), channel(2));
    }

    // An error leaves `work` by longjmp, so `work` must own nothing.
    template <class Work>
    void guarded(Work work) {
        if (setjmp(way_out_) != 0) throw failure();
        work();
    }

    Error failure() {
        if (jpeg_.input_scan_number > most_scans) return damaged_picture("it has too many scans");
        std::array<char, JMSG_LENGTH_MAX> cause{};
        errors_.format_message(reinterpret_cast<j_common_ptr>(&jpeg_), cause.data());
        switch (errors_.msg_code) {
            case JWRN_JPEG_EOF: return cut_off_picture();
            case JERR_OUT_OF_MEMORY: return Error("out of memory");
            case JERR_BAD_PRECISION:
            case JERR_SOF_UNSUPPORTED:
                return Error(std::string("Scree cannot read this rare kind of JPEG: ") + cause.data());
            default: return damaged_picture(cause.data());
        }
    }

    [[noreturn]] static void give_up(j_common_ptr jpeg) {
        std::longjmp(static_cast<JpegReader*>(jpeg->client_data)->way_out_, 1);
    }

    // libjpeg would fill in lost pixels with grey. Its other warnings are of quirks that cameras often have.
    static void weigh_warning(j_common_ptr jpeg, int /*level*/) {
        switch (jpeg->err->msg_code) {
            case JWRN_JPEG_EOF:
            case JWRN_HIT_MARKER:
            case JWRN_HUFF_BAD_CODE:
            case JWRN_MUST_RESYNC: give_up(jpeg);
            default: break;
        }
    }

    static void count_scans(j_common_ptr jpeg) {
        if (static_cast<JpegReader*>(jpeg->client_data)->jpeg_.input_scan_number > most_scans) give_up(jpeg);
    }

    // Passes over an APP1 segment, which starts with its own length, and notes it if it is the Exif one.
    static boolean note_exif(j_decompress_ptr jpeg) {
        jpeg_source_mgr& source = *jpeg->src;
        const std::string_view rest(reinterpret_cast<const char*>(source.next_input_byte),
                                    source.bytes_in_buffer);
        const std::size_t length =
            rest.size() < 2 ? 2 : std::max(source.next_input_byte[0] * 256U + source.next_input_byte[1], 2U);
        std::string_view& exif = static_cast<JpegReader*>(jpeg->client_data)->exif_;
        if (exif.empty() && length <= rest.size() && rest.substr(2).starts_with("Exif"))
            exif = rest.substr(2, length - 2);
        source.skip_input_data(jpeg, static_cast<long>(length));
        return TRUE;
    }

    // A progressive picture has about ten scans. Each takes a pass over the whole picture, yet may be only a
    // few bytes long.
    static constexpr int most_scans = 64;

    std::string_view bytes_;
    std::string_view exif_;
    jpeg_decompress_struct jpeg_{};
    jpeg_error_mgr errors_{};
    jpeg_progress_mgr progress_{};
    std::jmp_buf way_out_{};
};

}  // namespace

constexpr PictureDecoder jpeg_decoder{
    [](std::string_view bytes) { return bytes.starts_with("\xff\xd8\xff"); },
    [](std::string_view bytes) { return JpegReader(bytes).read_header(); },
    [](std::string_view bytes) { return JpegReader(bytes).read_pixels(); }};

}  // namespace scree
