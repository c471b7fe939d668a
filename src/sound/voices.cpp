#include "voices.hpp"

namespace scree {

void Hiss::add_to(std::span<Stereo> frames, Noise& noise, float pitch) {
    constexpr float inaudible = 1e-5F;
    if (is_silent()) return;
    const auto share_for = [&](float hertz) {
        return 1 - std::exp(-full_turn * hertz * pitch / sample_rate);
    };
    const float low = share_for(lowest_);
    const float high = share_for(highest_);
    // This brings noise of about that bandwidth to a root mean square of 1.
    const float boost = 2.2F * std::sqrt(sample_rate / (2 * highest_ * pitch)) * (1 + 2 * lowest_ / highest_);
    const float glide = 1 / (sample_rate * (aim.sum() > level_.sum() ? attack_ : release_));
    auto filters = filters_;
    Stereo level = level_;
    for (Stereo& frame : frames) {
        level = {level.left + (aim.left - level.left) * glide,
                 level.right + (aim.right - level.right) * glide};
        // Two low-pass filters of one pole each are followed by a high-pass one.
        const auto filtered = [&](std::array<float, 3>& state, float input) {
            state[0] += (input - state[0]) * high;
            state[1] += (state[0] - state[1]) * high;
            state[2] += (state[1] - state[2]) * low;
            return (state[1] - state[2]) * boost;
        };
        const float middle = 0.8F * noise.sample();
        const float side = 0.6F * noise.sample();
        frame.left += filtered(filters[0], middle + side) * level.left;
        frame.right += filtered(filters[1], middle - side) * level.right;
    }
    filters_ = filters;
    level_ = level.sum() < inaudible && aim == Stereo{} ? Stereo{} : level;
}

void Ping::add_to(std::span<Stereo> frames) {
    constexpr float softening = 1 - 1 / (0.0006F * sample_rate);
    const auto waited = static_cast<std::size_t>(std::min<std::ptrdiff_t>(delay, std::ssize(frames)));
    delay -= static_cast<int>(waited);
    // The wave is a complex number that turns and shrinks on each frame.
    const float decay = std::exp(-1 / (lasts * sample_rate));
    const float angle = full_turn * std::min(hertz / sample_rate, 0.25F);
    const float cosine = decay * std::cos(angle);
    const float sine = decay * std::sin(angle);
    Ping now = *this;
    for (Stereo& frame : frames.subspan(waited)) {
        const float turned = now.real * sine + now.imaginary * cosine;
        now.real = now.real * cosine - now.imaginary * sine;
        now.imaginary = turned;
        now.unstruck *= softening;
        frame.left += now.imaginary * (1 - now.unstruck) * loudness.left;
        frame.right += now.imaginary * (1 - now.unstruck) * loudness.right;
    }
    *this = now;
    if (unstruck < 1e-6F) unstruck = 0;
    hertz *= 1 + glide * static_cast<float>(frames.size() - waited) / sample_rate;
}

}  // namespace scree
