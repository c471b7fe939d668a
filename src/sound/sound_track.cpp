#include "sound_track.hpp"

namespace scree {

std::span<const std::int16_t> SoundTrack::after_tick(const World& world, Rect view) {
    const auto frames_in = [&](std::uint64_t ticks) { return ticks * sample_rate / ticks_a_second_; };
    ++ticks_;
    frames_.resize(static_cast<std::size_t>(frames_in(ticks_) - frames_in(ticks_ - 1)));
    mixer_.play(listen(world, view), static_cast<float>(ticks_a_second_) / tick_rate);
    mixer_.render(frames_);
    samples_.clear();
    for (const Stereo frame : frames_) {
        for (const float sample : {frame.left, frame.right})
            samples_.push_back(static_cast<std::int16_t>(std::lrint(sample * 32767)));
    }
    return samples_;
}

}  // namespace scree
