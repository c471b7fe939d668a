#include "effects.hpp"

namespace scree {

void Effects::after_tick(const World& world, Rect view, bool listens, bool flashes) {
    // A window that is not drawn takes no sounds, and only the last few would be of any use.
    constexpr std::size_t most_sounds = 32;
    // More than three flashes a second can bring on a seizure.
    constexpr float between_flashes = 0.5F;
    constexpr float least_blast = 150;
    constexpr float blast_of_thunder = 600;
    if (listens && sounds_.size() < most_sounds) sounds_.push_back(listen(world, view));
    float blast = 0;
    for (const Event& event : world.events) {
        if (event.kind != Event::Blast && event.kind != Event::Thunder) continue;
        blast += share_of_ears(event.at, view).sum() *
                 (event.kind == Event::Blast ? static_cast<float>(event.size) : blast_of_thunder);
    }
    if (!flashes || blast <= least_blast) return;
    const float size = std::min(std::log10(blast / least_blast) / 3.6F, 1.F);
    shake_ = std::max(shake_, size);
    // A flash that has only just begun may still grow, as one charge sets off the next.
    if (seconds_until_a_flash_ > 0 && seconds_until_a_flash_ < 0.8F * between_flashes) return;
    flash_ = std::max(flash_, 0.9F * size * size);
    if (seconds_until_a_flash_ == 0) seconds_until_a_flash_ = between_flashes;
}

void Effects::advance(std::chrono::nanoseconds elapsed) {
    const float seconds = std::chrono::duration<float>(elapsed).count();
    const auto fade = [&](float& value, float lasts) {
        value = value < 0.01F ? 0 : value * std::exp(-seconds / lasts);
    };
    fade(flash_, 0.05F + 0.5F * flash_);
    fade(shake_, 0.12F + 0.9F * shake_);
    seconds_ = shake_ > 0 ? seconds_ + seconds : 0;
    seconds_until_a_flash_ = std::max(seconds_until_a_flash_ - seconds, 0.F);
}

Point Effects::shake(int height) const {
    const auto wobble = [&](float fast, float slow) {
        return 0.6F * std::sin(seconds_ * fast) + 0.4F * std::sin(seconds_ * slow);
    };
    return (Vec{0.7F * wobble(97, 41), wobble(113, 59)} *
            (shake_ * std::sqrt(shake_) * static_cast<float>(height) / 45))
        .cell();
}

}  // namespace scree
