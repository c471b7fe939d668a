#pragma once

#include <span>
#include <string>

namespace scree {

// Throws Error if the sound of so many ticks would pass the limit on a file's size.
void check_wav_length(std::uint64_t ticks);
// Returns a WAV file of the samples of a `SoundTrack`.
std::string encode_wav(std::span<const std::int16_t> samples);

}  // namespace scree
