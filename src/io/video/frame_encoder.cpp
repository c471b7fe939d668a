#include "frame_encoder.hpp"

#include <fmt/core.h>

#include "disk.hpp"
#include "file_limits.hpp"
#include "gif_encoder.hpp"
#include "limits.hpp"
#include "mp4_encoder.hpp"
#include "save/codecs.hpp"
#include "scree/error.hpp"

namespace scree {
namespace {

// Keeps the last frame.
class PngEncoder final : public FrameEncoder {
public:
    void add(const Picture& frame, std::uint64_t /*until*/) override { bytes_ = encode_png(frame); }
    std::string finish() override { return std::move(bytes_); }

private:
    std::string bytes_;
};

}  // namespace

std::string extension_for(RecordFormat format) {
    return format == RecordFormat::Gif ? ".gif" : format == RecordFormat::Mp4 ? ".mp4" : ".png";
}

std::optional<RecordFormat> record_format_of(const std::filesystem::path& file) {
    for (const RecordFormat format : {RecordFormat::Gif, RecordFormat::Mp4, RecordFormat::Png}) {
        if (extension_of(file) == extension_for(format)) return format;
    }
    return std::nullopt;
}

Pace smoothest_pace(std::uint64_t ticks_a_second, RecordFormat format) {
    const std::uint64_t frames_a_second = format == RecordFormat::Gif ? 30 : 60;
    return {std::max<std::uint64_t>(ticks_a_second / frames_a_second, 1), ticks_a_second};
}

void check_frame_size(RecordFormat format, Size size) {
    if (format == RecordFormat::Png) return;
    const bool gif = format == RecordFormat::Gif;
    const int most = gif ? GifEncoder::longest_side : Mp4Encoder::longest_side;
    if (std::max(size.width, size.height) > most) {
        throw Error(fmt::format("{}x{} pixels is too large: {} is at most {} a side", size.width, size.height,
                                gif ? "a GIF" : "an MP4", most));
    }
}

void check_frame_count(std::uint64_t frames) {
    constexpr std::uint64_t most = 1U << 17U;  // That is over an hour, at the usual pace.
    if (frames > most)
        throw Error(fmt::format("this makes {} frames, and the limit for a recording is {}", frames, most));
}

void FrameEncoder::check_growth(std::uintmax_t bytes) {
    if (bytes > limits::file_bytes) {
        throw Error(fmt::format("the recording has passed the limit of {} MiB: make it shorter or smaller",
                                limits::file_bytes >> 20U));
    }
}

std::unique_ptr<FrameEncoder> make_encoder(RecordFormat format, Size size, int scale, Pace pace,
                                           const std::stop_token& stop) {
    check_frame_size(format, size);
    if (format == RecordFormat::Gif) return std::make_unique<GifEncoder>(size, scale, pace);
    if (format == RecordFormat::Mp4) return std::make_unique<Mp4Encoder>(size, pace, stop);
    return std::make_unique<PngEncoder>();
}

}  // namespace scree
