#include "record/mp4_encoder.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "limits.hpp"
#include "scree/error.hpp"

namespace scree {
namespace {

constexpr const char* no_ffmpeg = "an MP4 needs the program ffmpeg, which is not installed";

std::filesystem::path ffmpeg_program() {
    const auto program = find_program("ffmpeg");
    if (!program) throw Error(no_ffmpeg);
    return *program;
}

// The codec is left to ffmpeg, which takes H.264 if it was built with it.
std::vector<std::string> ffmpeg_arguments(Size size, Pace pace) {
    const std::initializer_list<std::pair<const char*, std::string>> options{
        {"-loglevel", "error"},
        {"-f", "rawvideo"},
        {"-pixel_format", "bgr0"},  // a Colour, as it lies in memory
        {"-video_size", fmt::format("{}x{}", size.width, size.height)},
        {"-framerate", fmt::format("{}/{}", pace.ticks_a_second, pace.ticks_a_frame)},
        {"-i", "pipe:0"},
        // Players guess at colours that are not stated, and each guesses differently.
        {"-vf", "scale=out_color_matrix=bt709:flags=accurate_rnd"},
        {"-colorspace", "bt709"},
        {"-color_primaries", "bt709"},
        {"-color_trc", "iec61966-2-1"},
        {"-pix_fmt", "yuv420p"},
        {"-crf", "18"},
        {"-preset", "veryfast"},
        {"-g", std::to_string(Mp4Encoder::frames_a_keyframe)},
        {"-movflags", "+faststart"},
        {"-f", "mp4"},
        {"-y", Subprocess::output_name}};
    std::vector<std::string> words;
    for (const auto& [name, value] : options) words.insert(words.end(), {name, value});
    return words;
}

}  // namespace

std::optional<std::string> why_no_mp4() {
    return find_program("ffmpeg") ? std::nullopt : std::optional<std::string>(no_ffmpeg);
}

Mp4Encoder::Mp4Encoder(Size size, Pace pace, const std::stop_token& stop)
    : even_{{size.width + size.width % 2, size.height + size.height % 2}, {}},
      ffmpeg_(ffmpeg_program(), ffmpeg_arguments(even_.size, pace), stop) {}

void Mp4Encoder::add(const Picture& frame, std::uint64_t /*until*/) {
    even_.pixels.clear();
    for (int y = 0; y < even_.size.height && frame.size != even_.size; ++y) {
        const Colour* const row = frame.pixels.data() + std::min(y, frame.size.height - 1) * frame.size.width;
        even_.pixels.insert(even_.pixels.end(), row, row + frame.size.width);
        if (frame.size.width < even_.size.width) even_.pixels.push_back(row[frame.size.width - 1]);
    }
    ffmpeg_.feed(std::as_bytes(std::span(frame.size == even_.size ? frame.pixels : even_.pixels)));
    check_growth(ffmpeg_.output_bytes());
}

std::string Mp4Encoder::finish() {
    std::string bytes = ffmpeg_.finish(limits::file_bytes + 1);  // enough to be refused
    if (bytes.empty()) throw Error("ffmpeg made no video");
    return bytes;
}

}  // namespace scree
