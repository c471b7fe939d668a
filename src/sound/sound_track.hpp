#pragma once

#include "mixer.hpp"

namespace scree {

// Makes the sound of a recording, tick by tick, as 16-bit samples of the left and the right in turn.
class SoundTrack {
public:
    explicit SoundTrack(std::uint64_t ticks_a_second = tick_rate) : ticks_a_second_(ticks_a_second) {}

    // Returns the samples of the tick that the world has just taken. They last until the next call.
    std::span<const std::int16_t> after_tick(const World& world, Rect view);

private:
    std::uint64_t ticks_a_second_;
    std::uint64_t ticks_ = 0;
    Mixer mixer_;
    std::vector<Stereo> frames_;
    std::vector<std::int16_t> samples_;
};

}  // namespace scree
