#include "chime.hpp"
#include "speaker.hpp"

#include <SDL.h>

#include <cmath>
#include <numbers>
#include <utility>

namespace scree {

std::vector<float> chime_samples() {
    constexpr int seconds = 3;
    constexpr double between_notes = 0.22;  // seconds
    std::vector<float> samples(std::size_t{seconds} * chime_sample_rate);
    double start = 0;
    for (const double hertz : {784.0, 987.8, 1318.5}) {
        for (auto index = static_cast<std::size_t>(start * chime_sample_rate); index < samples.size();
             ++index) {
            const double age = std::max(0.0, static_cast<double>(index) / chime_sample_rate - start);
            const double phase = 2 * std::numbers::pi * hertz * age;
            // A struck bar's second mode is 2.76 times its first, and dies sooner.
            const double tone =
                std::sin(phase) * std::exp(-2.6 * age) + 0.3 * std::sin(2.76 * phase) * std::exp(-8 * age);
            samples[index] += static_cast<float>(0.22 * tone * std::min(age / 0.004, 1.0));
        }
        start += between_notes;
    }
    return samples;
}

void Chime::play() {
    stop();
    SDL_AudioSpec wanted{};
    wanted.freq = chime_sample_rate;
    wanted.format = AUDIO_F32SYS;
    wanted.channels = 1;
    wanted.samples = 2048;
    device_ = open_audio(wanted);
    if (device_ == 0) return;
    const std::vector<float> samples = chime_samples();
    SDL_QueueAudio(device_, samples.data(), static_cast<Uint32>(samples.size() * sizeof(float)));
}

void Chime::stop_when_done() {
    if (device_ != 0 && SDL_GetQueuedAudioSize(device_) == 0) stop();
}

void Chime::stop() {
    close_audio(std::exchange(device_, 0));
}

}  // namespace scree
