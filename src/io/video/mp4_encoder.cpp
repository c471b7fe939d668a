#include "mp4_encoder.hpp"
#include "voices.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "file_limits.hpp"
#include "messages.hpp"

namespace scree {
namespace {

constexpr const char* no_ffmpeg = "an MP4 needs the program ffmpeg, which is not installed";

std::filesystem::path ffmpeg_program() {
    const auto program = find_program("ffmpeg");
    if (!program) throw Error(no_ffmpeg);
    return *program;
}

// Left to itself, an ffmpeg without libx264 would write MPEG-4 Part 2, which browsers and phones do not play.
Mp4Encoder::Codec best_codec(const std::stop_token& stop) {
    constexpr std::size_t longest_list = std::size_t{1} << 20;  // bytes
    const std::string list =
        Subprocess(ffmpeg_program(), {"-hide_banner", "-encoders"}, stop).finish(longest_list);
    if (list.find(" libx264 ") != std::string::npos) return Mp4Encoder::Codec::X264;
    if (list.find(" libopenh264 ") != std::string::npos) return Mp4Encoder::Codec::OpenH264;
    return Mp4Encoder::Codec::Other;
}

using FfmpegOptions = std::vector<std::pair<const char*, std::string>>;

std::vector<std::string> words_of(const std::vector<FfmpegOptions>& groups) {
    std::vector<std::string> words;
    for (const FfmpegOptions& options : groups) {
        for (const auto& [name, value] : options) words.insert(words.end(), {name, value});
    }
    return words;
}

FfmpegOptions codec_options(Mp4Encoder::Codec codec, Size size, Pace pace) {
    if (codec == Mp4Encoder::Codec::X264)
        return {{"-c:v", "libx264"}, {"-crf", "18"}, {"-preset", "veryfast"}};
    // The other encoders have no constant-quality mode. Grains are fine noise, which their usual bit rates
    // would smear.
    constexpr double bits_a_pixel = 0.5;
    constexpr double least = 1e6;  // bits a second
    constexpr double most = 1e8;
    const double frames_a_second =
        static_cast<double>(pace.ticks_a_second) / static_cast<double>(pace.ticks_a_frame);
    const double rate =
        std::clamp(bits_a_pixel * static_cast<double>(size.area()) * frames_a_second, least, most);
    // Given the format's name, ffmpeg takes any encoder of it, such as the system's or a graphics card's.
    return {{"-c:v", codec == Mp4Encoder::Codec::OpenH264 ? "libopenh264" : "h264"},
            {"-b:v", fmt::format("{:.0f}", rate)}};
}

std::vector<std::string> ffmpeg_arguments(Mp4Encoder::Codec codec, Size size, Pace pace) {
    const FfmpegOptions input{{"-loglevel", "error"},
                              {"-f", "rawvideo"},
                              {"-pixel_format", "bgr0"},  // A Colour has this order in memory.
                              {"-video_size", fmt::format("{}x{}", size.width, size.height)},
                              {"-framerate", fmt::format("{}/{}", pace.ticks_a_second, pace.ticks_a_frame)},
                              {"-i", "pipe:0"}};
    const FfmpegOptions output{
        // Players guess at colours that are not stated, and each guesses differently. From version 7, ffmpeg
        // writes what the frames say of their colours; before that, what the options say.
        {"-vf",
         "scale=out_color_matrix=bt709:out_range=tv:flags=accurate_rnd,format=yuv420p,"
         "setparams=range=tv:colorspace=bt709:color_primaries=bt709:color_trc=iec61966-2-1"},
        {"-color_range", "tv"},
        {"-colorspace", "bt709"},
        {"-color_primaries", "bt709"},
        {"-color_trc", "iec61966-2-1"},
        {"-pix_fmt", "yuv420p"},
        {"-g", std::to_string(Mp4Encoder::frames_a_keyframe)},
        {"-movflags", "+faststart+write_colr"},
        {"-f", "mp4"},
        {"-y", Subprocess::output_name}};
    return words_of({input, codec_options(codec, size, pace), output});
}

// The video has its index at its start, and so can be read from a pipe.
std::vector<std::string> muxer_arguments(const std::filesystem::path& sound) {
    return words_of({{{"-loglevel", "error"},
                      {"-i", "pipe:0"},
                      {"-f", "s16le"},
                      {"-ar", std::to_string(sample_rate)},
                      {"-ac", "2"},
                      {"-i", "file:" + sound.string()},
                      {"-c:v", "copy"},
                      {"-c:a", "aac"},
                      {"-b:a", std::to_string(Mp4Encoder::sound_bits_a_second)},
                      {"-movflags", "+faststart+write_colr"},
                      {"-f", "mp4"},
                      {"-y", Subprocess::output_name}}});
}

// Without either of the usual encoders, their lack is the likely cause of any failure.
template <class Work>
auto blaming_codec(Mp4Encoder::Codec codec, Work work) {
    if (codec != Mp4Encoder::Codec::Other) return work();
    return naming("an MP4 needs an H.264 encoder, and this ffmpeg has neither libx264 nor libopenh264", work);
}

}  // namespace

std::optional<std::string> why_no_mp4() {
    return find_program("ffmpeg") ? std::nullopt : std::optional<std::string>(no_ffmpeg);
}

Mp4Encoder::Mp4Encoder(Size size, Pace pace, const std::stop_token& stop)
    : even_{{size.width + size.width % 2, size.height + size.height % 2}, {}},
      codec_(best_codec(stop)),
      ffmpeg_(ffmpeg_program(), ffmpeg_arguments(codec_, even_.size, pace), stop),
      stop_(stop) {}

void Mp4Encoder::add_sound(std::span<const std::int16_t> samples) {
    if (!sound_) sound_ = create_to_write(sound_name_.path);
    if (!sound_ ||
        std::fwrite(samples.data(), sizeof(samples[0]), samples.size(), sound_.get()) != samples.size())
        throw Error("cannot write a temporary file");
}

void Mp4Encoder::add(const Picture& frame, std::uint64_t /*until*/) {
    even_.pixels.clear();
    for (int y = 0; y < even_.size.height && frame.size != even_.size; ++y) {
        const Colour* const row = frame.pixels.data() + std::min(y, frame.size.height - 1) * frame.size.width;
        even_.pixels.insert(even_.pixels.end(), row, row + frame.size.width);
        if (frame.size.width < even_.size.width) even_.pixels.push_back(row[frame.size.width - 1]);
    }
    blaming_codec(codec_, [&] {
        ffmpeg_.feed(std::as_bytes(std::span(frame.size == even_.size ? frame.pixels : even_.pixels)));
    });
    check_growth(ffmpeg_.output_bytes());
}

std::string Mp4Encoder::finish() {
    constexpr std::size_t enough_to_be_refused = limits::file_bytes + 1;
    std::string bytes = blaming_codec(codec_, [&] { return ffmpeg_.finish(enough_to_be_refused); });
    if (bytes.empty()) throw Error("ffmpeg made no video");
    if (!sound_) return bytes;
    check_growth(bytes.size());
    if (std::fclose(sound_.release()) != 0) throw Error("cannot write a temporary file");
    Subprocess muxer(ffmpeg_program(), muxer_arguments(sound_name_.path), stop_);
    muxer.feed(std::as_bytes(std::span(bytes)));
    return muxer.finish(enough_to_be_refused);
}

}  // namespace scree
