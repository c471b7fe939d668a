#pragma once

#include <SDL.h>

#include "mixer.hpp"

namespace scree {

// Returns the device, or 0 without a sound card. Each call that succeeds needs one of `close_audio`.
SDL_AudioDeviceID open_audio(SDL_AudioSpec wanted);
void close_audio(SDL_AudioDeviceID device);

// Plays the world's sounds. It opens the sound card when there is first something to hear.
class Speaker {
public:
    Speaker() = default;
    Speaker(const Speaker&) = delete;
    Speaker& operator=(const Speaker&) = delete;
    ~Speaker();

    // `volume` is from 0 to 1, as the player sets it.
    void play(std::span<const Soundscape> ticks, float speed, double volume);
    void hush();

private:
    Mixer mixer_;  // The sound card's thread reads it, so it changes only while that is locked.
    std::optional<SDL_AudioDeviceID> device_;
};

}  // namespace scree
