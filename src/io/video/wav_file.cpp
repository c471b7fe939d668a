#include "wav_file.hpp"

#include <fmt/core.h>

#include "file_limits.hpp"
#include "scree/error.hpp"
#include "voices.hpp"

namespace scree {
namespace {

constexpr std::uint32_t wav_frame_bytes = 2 * sizeof(std::int16_t);

// The fields are little-endian, as the planes of a save are.
struct WavHeader {
    std::array<char, 4> riff{'R', 'I', 'F', 'F'};
    std::uint32_t bytes_to_come = 0;
    std::array<char, 8> format_name{'W', 'A', 'V', 'E', 'f', 'm', 't', ' '};
    std::uint32_t format_bytes = 16;
    std::uint16_t is_pcm = 1;
    std::uint16_t channels = 2;
    std::uint32_t frames_a_second = sample_rate;
    std::uint32_t bytes_a_second = sample_rate * wav_frame_bytes;
    std::uint16_t bytes_a_frame = wav_frame_bytes;
    std::uint16_t bits_a_sample = 16;
    std::array<char, 4> data_name{'d', 'a', 't', 'a'};
    std::uint32_t data_bytes = 0;
};
static_assert(sizeof(WavHeader) == 44);

}  // namespace

void check_wav_length(std::uint64_t ticks) {
    constexpr std::uint64_t most =
        (limits::file_bytes - sizeof(WavHeader)) / (std::uint64_t{wav_frame_bytes} * sample_rate / tick_rate);
    if (ticks > most) throw Error(fmt::format("a WAV file holds {} ticks at most", most));
}

std::string encode_wav(std::span<const std::int16_t> samples) {
    const auto size = static_cast<std::uint32_t>(samples.size_bytes());
    const WavHeader header{.bytes_to_come = size + std::uint32_t{sizeof(WavHeader)} - 8, .data_bytes = size};
    std::string bytes(reinterpret_cast<const char*>(&header), sizeof(header));
    return bytes.append(reinterpret_cast<const char*>(samples.data()), size);
}

}  // namespace scree
