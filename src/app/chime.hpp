#pragma once

#include <SDL_audio.h>

#include <vector>

namespace scree {

inline constexpr int chime_sample_rate = 44100;

// Returns three rising bell notes, as mono samples from -1 to 1.
std::vector<float> chime_samples();

// A chime holds the sound card only while it sounds. Without a sound card, it is silent.
class Chime {
public:
    Chime() = default;
    Chime(const Chime&) = delete;
    Chime& operator=(const Chime&) = delete;
    ~Chime() { stop(); }

    void play();
    // Call on every frame.
    void stop_when_done();
    [[nodiscard]] bool is_sounding() const { return device_ != 0; }

private:
    void stop();

    SDL_AudioDeviceID device_ = 0;
};

}  // namespace scree
