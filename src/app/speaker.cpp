#include "speaker.hpp"

#include "process.hpp"

namespace scree {

SDL_AudioDeviceID open_audio(SDL_AudioSpec wanted) {
    SDL_AudioDeviceID device = 0;
    // Without a sound card, ALSA prints a page of errors.
    without_complaints([&] {
        if (SDL_InitSubSystem(SDL_INIT_AUDIO) != 0) return;
        device = SDL_OpenAudioDevice(nullptr, 0, &wanted, nullptr, 0);
        device == 0 ? SDL_QuitSubSystem(SDL_INIT_AUDIO) : SDL_PauseAudioDevice(device, 0);
    });
    return device;
}

void close_audio(SDL_AudioDeviceID device) {
    if (device == 0) return;
    SDL_CloseAudioDevice(device);
    SDL_QuitSubSystem(SDL_INIT_AUDIO);
}

Speaker::~Speaker() {
    close_audio(device_.value_or(0));
}

void Speaker::play(std::span<const Soundscape> ticks, float speed, double volume) {
    // The ear goes by ratios, so a slider that gave the gain itself would do most of its work near 0.
    const auto gain = static_cast<float>(volume * std::sqrt(volume));
    if (!device_ && !std::ranges::all_of(ticks, &Soundscape::is_silent)) {
        mixer_.hush();
        SDL_AudioSpec wanted{};
        wanted.freq = sample_rate;
        wanted.format = AUDIO_F32SYS;
        wanted.channels = 2;
        wanted.samples = 1024;
        wanted.userdata = &mixer_;
        wanted.callback = [](void* mixer, Uint8* bytes, int count) {
            static_cast<Mixer*>(mixer)->render(
                {reinterpret_cast<Stereo*>(bytes), static_cast<std::size_t>(count) / sizeof(Stereo)});
        };
        device_ = open_audio(wanted);
    }
    if (device_.value_or(0) == 0) return;
    SDL_LockAudioDevice(*device_);
    mixer_.volume = gain;
    for (const Soundscape& tick : ticks) mixer_.play(tick, speed);
    SDL_UnlockAudioDevice(*device_);
}

void Speaker::hush() {
    if (device_.value_or(0) == 0) return;
    SDL_LockAudioDevice(*device_);
    mixer_.hush();
    SDL_UnlockAudioDevice(*device_);
}

}  // namespace scree
