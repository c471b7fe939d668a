#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <stop_token>
#include <string>

#include "scree/picture.hpp"
#include "scree/settings.hpp"

// An encoder turns pictures into a file's bytes. Its errors give only the cause: see `naming`.
namespace scree {

enum class RecordFormat : std::uint8_t { Gif, Mp4, Png };

// Returns the extension with its dot.
std::string extension_for(RecordFormat format);
std::optional<RecordFormat> record_format_of(const std::filesystem::path& file);

// A pace says how many ticks make a frame, and how fast they are played back.
struct Pace {
    static constexpr std::uint64_t real_time = tick_rate;

    // There is a frame after every `ticks_a_frame` ticks, and one at the end.
    [[nodiscard]] std::uint64_t frames_in(std::uint64_t ticks) const {
        return ticks == 0 ? 1 : (ticks - 1) / ticks_a_frame + 1;
    }
    [[nodiscard]] double seconds_for(std::uint64_t ticks) const {
        return static_cast<double>(ticks) / static_cast<double>(ticks_a_second);
    }
    friend bool operator==(Pace, Pace) = default;

    std::uint64_t ticks_a_frame = 2;  // A GIF cannot show 60 frames a second.
    std::uint64_t ticks_a_second = real_time;
};

// Returns the pace with as many frames as the format can show at that speed.
Pace smoothest_pace(std::uint64_t ticks_a_second, RecordFormat format);

// Both checks throw Error past the format's limit.
void check_frame_size(RecordFormat format, Size size);
void check_frame_count(std::uint64_t frames);

class FrameEncoder {
public:
    FrameEncoder() = default;
    FrameEncoder(const FrameEncoder&) = delete;
    FrameEncoder& operator=(const FrameEncoder&) = delete;
    virtual ~FrameEncoder() = default;

    // The frame is shown from the end of the one before until tick `until` of the recording.
    virtual void add(const Picture& frame, std::uint64_t until) = 0;
    // Takes the next samples of a `SoundTrack`. Only a video keeps them.
    virtual void add_sound(std::span<const std::int16_t> /*samples*/) {}
    // Returns the file's bytes. Call it once, after one frame or more.
    virtual std::string finish() = 0;

protected:
    // Throws Error as soon as the file has outgrown the limit, and not only when it is written.
    static void check_growth(std::uintmax_t bytes);
};

// `scale` is the frames' pixels a cell. After `stop`, a call that has to wait throws Error.
std::unique_ptr<FrameEncoder> make_encoder(RecordFormat format, Size size, int scale, Pace pace,
                                           const std::stop_token& stop = {});

}  // namespace scree
