#pragma once

#include <cstdint>
#include <span>

#include "soundscape.hpp"

// All sound is made from two kinds of voice: bands of noise, and sine waves that ring and die away.
namespace scree {

inline constexpr int sample_rate = 48'000;  // frames a second

// Gives random numbers, by Marsaglia's xorshift.
class Noise {
public:
    // Returns a number from -1 to 1.
    float sample() {
        state_ ^= state_ << 13U;
        state_ ^= state_ >> 17U;
        state_ ^= state_ << 5U;
        return static_cast<float>(static_cast<std::int32_t>(state_)) * 0x1p-31F;
    }
    float between(float least, float most) { return least + (most - least) * (sample() + 1) / 2; }

private:
    std::uint32_t state_ = 0x2545f491;
};

// A hiss is noise between two frequencies. Its loudness glides to where it is set, and so never clicks.
class Hiss {
public:
    // The times are in seconds.
    Hiss(float lowest_hertz, float highest_hertz, float attack, float release)
        : lowest_(lowest_hertz), highest_(highest_hertz), attack_(attack), release_(release) {}

    void add_to(std::span<Stereo> frames, Noise& noise, float pitch);
    [[nodiscard]] bool is_silent() const { return level_ == Stereo{} && aim == Stereo{}; }
    void cut() { level_ = aim = {}; }

    Stereo aim;  // the root mean square to glide to

private:
    float lowest_;
    float highest_;
    float attack_;
    float release_;
    Stereo level_;
    std::array<std::array<float, 3>, 2> filters_{};  // by ear
};

// A ping is one ringing sine wave.
struct Ping {
    void add_to(std::span<Stereo> frames);

    Stereo loudness;
    float hertz = 440;
    float lasts = 0.1F;  // seconds, to fall to 1/e
    float glide = 0;     // The pitch rises by so many times itself in a second.
    int delay = 0;       // frames
    float real = 1;
    float imaginary = 0;
    float unstruck = 1;  // This falls to 0 in the first millisecond, which softens the onset.
};

}  // namespace scree
