#pragma once

#include "voices.hpp"

namespace scree {

// Turns soundscapes into samples. The same calls always give the same samples.
class Mixer {
public:
    // No sample is further from 0 than this.
    static constexpr float ceiling = 0.89F;

    Mixer();

    // The tick's lasting sounds go on until the next call. `speed` is ticks a second over the usual number.
    void play(const Soundscape& heard, float speed = 1);
    // Fades everything out within a moment.
    void hush();
    void render(std::span<Stereo> frames);

    float volume = 1;

private:
    enum Band : std::uint8_t {
        SandHiss,
        SandRoar,
        Splash,
        Wash,
        Roar,
        Sizzle,
        SteamHiss,
        Crack,
        Boom,
        Rumble,
        Crunch
    };

    void ring(Ping ping);
    void knock(const Soundscape::Knock& blow);
    void explode(Stereo blast);
    void shatter(Stereo cells);
    // Starts the bubbles, crackles and grains that fall within so many seconds.
    void sprinkle(float seconds);
    void add_hum(std::span<Stereo> frames);
    void render_slice(std::span<Stereo> frames);
    void strike(Band band, Stereo loudness);

    Noise noise_;
    std::vector<Hiss> hisses_;  // by band
    std::vector<Ping> pings_;
    std::array<Stereo, Soundscape::sources> amounts_{};  // smoothed over a few ticks
    float pitch_ = 1;
    float speed_ = 1;
    float blast_size_ = 0;  // from 0 to 1, for the largest that still sounds
    Stereo hum_;
    float hum_phase_ = 0;  // in turns
    bool is_hushed_ = false;
    float gain_ = 1;
};

}  // namespace scree
