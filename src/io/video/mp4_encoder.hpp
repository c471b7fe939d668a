#pragma once

#include "frame_encoder.hpp"
#include "subprocess.hpp"

namespace scree {

// Returns why no MP4 can be made on this machine, or nothing if one can.
std::optional<std::string> why_no_mp4();

// Hands the frames to ffmpeg. No name or text of the player's is among its arguments.
class Mp4Encoder final : public FrameEncoder {
public:
    static constexpr int longest_side = 8192;
    static constexpr int frames_a_keyframe = 300;
    static constexpr int sound_bits_a_second = 160'000;

    // Names which of ffmpeg's H.264 encoders is used.
    enum class Codec : std::uint8_t { X264, OpenH264, Other };

    Mp4Encoder(Size size, Pace pace, const std::stop_token& stop);

    // Every frame lasts as long as the pace says.
    void add(const Picture& frame, std::uint64_t until) override;
    void add_sound(std::span<const std::int16_t> samples) override;
    std::string finish() override;

private:
    Picture even_;  // Video players need even sides, so an odd side has its last pixels repeated.
    Codec codec_;
    Subprocess ffmpeg_;
    std::stop_token stop_;
    // The frames take up ffmpeg's one input, so the sound waits in a file for a second run.
    TemporaryName sound_name_;
    RawFile sound_;
};

}  // namespace scree
