#include "mixer.hpp"

#include <algorithm>

namespace scree {
namespace {

using Source = Soundscape::Source;

// Loudness grows as the root of the amount, as that of many small sounds does, and levels off past `plenty`.
Stereo loudness_of(Stereo amount, float plenty, float most) {
    if (amount.sum() <= 0) return {};
    const float scale = most / (std::sqrt(amount.sum()) + std::sqrt(plenty));
    return {std::sqrt(amount.left) * scale, std::sqrt(amount.right) * scale};
}

Stereo times(Stereo amount, float factor) {
    return {amount.left * factor, amount.right * factor};
}

// Says how a struck thing rings: its modes' frequencies over the lowest, and how long that lasts.
struct Modes {
    float hertz;  // for a mass of 100
    float lasts;
    std::array<float, 4> ratios;
    float dullness;  // Each mode has this share of the loudness of the one before.
};

constexpr std::array<Modes, 4> modes_by_timbre{{{330, 0.022F, {1, 1.73F, 2.9F, 5.1F}, 0.75F},
                                                {340, 0.045F, {1, 2.3F, 3.9F, 6.2F}, 0.45F},
                                                {900, 0.2F, {1, 2.76F, 5.4F, 8.93F}, 0.55F},
                                                {2000, 0.11F, {1, 2.32F, 3.1F, 4.25F}, 0.5F}}};

}  // namespace

Mixer::Mixer()
    : hisses_{{1600, 5200, 0.05F, 0.09F}, {150, 600, 0.08F, 0.15F},   {700, 2600, 0.03F, 0.1F},
              {120, 650, 0.15F, 0.3F},    {45, 190, 0.15F, 0.25F},    {1400, 3600, 0.1F, 0.2F},
              {3200, 7000, 0.05F, 0.18F}, {500, 3000, 0.001F, 0.01F}, {70, 380, 0.003F, 0.02F},
              {24, 75, 0.015F, 0.05F},    {220, 1300, 0.003F, 0.02F}} {}

void Mixer::ring(Ping ping) {
    constexpr std::size_t most_pings = 56;
    ping.hertz *= pitch_;
    if (pings_.size() < most_pings) pings_.push_back(ping);
}

void Mixer::strike(Band band, Stereo loudness) {
    Stereo& aim = hisses_[band].aim;
    aim = {std::max(aim.left, loudness.left), std::max(aim.right, loudness.right)};
}

void Mixer::knock(const Soundscape::Knock& blow) {
    const Modes& modes = modes_by_timbre[static_cast<std::size_t>(blow.timbre)];
    const float heft = std::clamp(std::cbrt(blow.mass / 100), 0.45F, 5.F);
    const float hertz = modes.hertz / heft * noise_.between(0.94F, 1.06F);
    Stereo loudness = times(blow.speed, 0.16F * std::sqrt(heft) / (2 + blow.speed.sum() / 2));
    strike(Crunch, times(loudness, 0.15F));
    for (const float ratio : modes.ratios) {
        ring({loudness, hertz * ratio, modes.lasts * std::sqrt(heft / ratio)});
        loudness = times(loudness, modes.dullness);
    }
}

void Mixer::explode(Stereo blast) {
    // The size is 0 for a grain of gunpowder, and 1 for a nuclear blast.
    const float size = std::clamp(std::log10(blast.sum() / 8) / 5, 0.F, 1.F);
    const Stereo way = loudness_of(blast, 0, std::min(blast.sum() / 8, 1.F));
    strike(Crack, times(way, 0.04F + 0.16F * size));
    strike(Boom, times(way, 0.025F + 0.3F * size));
    strike(Rumble, times(way, 0.42F * size * std::sqrt(size)));
    if (size > blast_size_ + 0.08F)
        ring({times(way, 0.5F * size), 120 - 62 * size, 0.04F + 0.3F * size, -1.6F + size});
    blast_size_ = std::max(blast_size_, size);
}

void Mixer::shatter(Stereo cells) {
    const Stereo loudness = loudness_of(cells, 40, 0.09F);
    strike(Crack, times(loudness, 0.5F));
    for (int shard = 0; static_cast<float>(shard) < std::min(1 + std::sqrt(cells.sum()), 14.F); ++shard) {
        const float lateness = noise_.between(0, 1);
        ring({times(loudness, noise_.between(0.3F, 1) * (1.1F - lateness)), noise_.between(2200, 7500),
              noise_.between(0.02F, 0.08F), 0, static_cast<int>(lateness * lateness * 0.35F * sample_rate)});
    }
}

void Mixer::play(const Soundscape& heard, float speed) {
    is_hushed_ = false;
    speed_ = speed;
    // A whole octave for each doubling would be shrill at the highest speed.
    pitch_ = std::sqrt(std::sqrt(speed));
    for (std::size_t source = 0; source < Source::Blast; ++source) {
        Stereo& amount = amounts_[source];
        amount = {amount.left + (heard.amounts[source].left - amount.left) / 4,
                  amount.right + (heard.amounts[source].right - amount.right) / 4};
        if (amount.sum() < 0.01F) amount = {};
    }
    hisses_[SandHiss].aim = loudness_of(amounts_[Source::Sand], 900, 0.06F);
    hisses_[SandRoar].aim = loudness_of(amounts_[Source::Sand], 30'000, 0.12F);
    hisses_[Splash].aim =
        times(loudness_of(amounts_[Source::Drops], 2500, 0.06F), noise_.between(0.5F, 1.3F));
    hisses_[Wash].aim = loudness_of(amounts_[Source::Surf], 900, 0.13F);
    hisses_[Roar].aim = times(loudness_of(amounts_[Source::Fire], 1500, 0.08F), noise_.between(0.4F, 1.5F));
    hisses_[Sizzle].aim = loudness_of(amounts_[Source::Fire], 3000, 0.008F);
    hisses_[SteamHiss].aim = loudness_of(amounts_[Source::Steam], 25, 0.06F);

    if (heard.amounts[Source::Blast].sum() > 0) explode(heard.amounts[Source::Blast]);
    if (heard.amounts[Source::Thunder].sum() > 0) explode(times(heard.amounts[Source::Thunder], 2500));
    if (heard.amounts[Source::Glass].sum() > 0) shatter(heard.amounts[Source::Glass]);
    strike(Crunch, loudness_of(heard.amounts[Source::Rubble], 150, 0.1F));
    for (const Soundscape::Knock& blow : heard.knocks) knock(blow);
}

void Mixer::hush() {
    is_hushed_ = true;
}

void Mixer::sprinkle(float seconds) {
    // Returns the loudness of a sound that happens now, if one does, at up to `most` times a second.
    const auto chance_of = [&](Source source, float plenty, float most) -> std::optional<Stereo> {
        const Stereo amount = amounts_[source];
        const float rate = most * std::min(speed_, 2.F) * std::sqrt(amount.sum() / (amount.sum() + plenty));
        if (amount == Stereo{} || noise_.between(0, 1) >= rate * seconds) return std::nullopt;
        // Most are faint.
        const float strength = std::pow(noise_.between(0.35F, 1), 3.F);
        const Stereo way = loudness_of(amount, plenty / 200, strength);
        const float stray = noise_.between(-0.3F, 0.3F);
        return Stereo{way.left * (1 + stray), way.right * (1 - stray)};
    };
    // A bubble's note rises as it nears the surface, and a small one is higher and shorter.
    const auto bubble = [&](Stereo loudness, float hertz) {
        ring({loudness, hertz, 9 / hertz + 0.003F, hertz / 70});
    };
    if (const auto drop = chance_of(Source::Drops, 500, 130))
        bubble(times(*drop, 0.09F), 420 * std::exp2(noise_.between(0, 2.4F)));
    if (const auto wave = chance_of(Source::Surf, 500, 40))
        bubble(times(*wave, 0.08F), 230 * std::exp2(noise_.between(0, 1.8F)));
    if (const auto grain = chance_of(Source::Sand, 600, 170))
        ring({times(*grain, 0.03F), noise_.between(2000, 5500), 0.0012F});
    if (const auto crackle = chance_of(Source::Fire, 900, 55)) {
        const float hertz = noise_.between(700, 2600);
        ring({times(*crackle, 0.34F), hertz, 0.0011F});
        ring({times(*crackle, 0.24F), hertz * noise_.between(1.6F, 2.4F), 0.0008F, 0,
              static_cast<int>(noise_.between(0, 300))});
    }
}

void Mixer::add_hum(std::span<Stereo> frames) {
    constexpr float hertz = 100;
    constexpr float glide = 1 / (0.15F * sample_rate);
    const Stereo aim = loudness_of(amounts_[Source::Wires], 400, 0.02F);
    if (aim == Stereo{} && hum_.sum() < 1e-5F) {
        hum_ = {};
        return;
    }
    for (Stereo& frame : frames) {
        hum_ = {hum_.left + (aim.left - hum_.left) * glide, hum_.right + (aim.right - hum_.right) * glide};
        hum_phase_ += hertz * pitch_ / sample_rate;
        hum_phase_ -= hum_phase_ >= 1 ? 1.F : 0.F;
        // This curve has every harmonic, each much fainter than the last.
        const float place = 2 * hum_phase_ - 1;
        const float wave = 1.9F * place * (1 - place * place * place * place);
        frame.left += wave * hum_.left;
        frame.right += wave * hum_.right;
    }
}

void Mixer::render_slice(std::span<Stereo> frames) {
    constexpr float fading = 1 / (0.02F * sample_rate);
    const float seconds = static_cast<float>(frames.size()) / sample_rate;
    sprinkle(seconds);
    for (Hiss& hiss : hisses_) hiss.add_to(frames, noise_, pitch_);
    for (Ping& ping : pings_) ping.add_to(frames);
    std::erase_if(pings_, [](const Ping& ping) {
        return (std::abs(ping.real) + std::abs(ping.imaginary)) * ping.loudness.sum() < 2e-5F;
    });
    add_hum(frames);

    // A larger blast rolls on for longer.
    for (const auto& [band, lasts] : {std::pair{Crack, 0.02F + 0.09F * blast_size_},
                                      {Boom, 0.05F + 0.55F * blast_size_ * blast_size_},
                                      {Rumble, 0.1F + 1.3F * blast_size_ * blast_size_},
                                      {Crunch, 0.05F}}) {
        Stereo& aim = hisses_[band].aim;
        aim = aim.sum() < 2e-5F ? Stereo{} : times(aim, 1 - seconds * pitch_ / lasts);
    }
    blast_size_ = std::max(blast_size_ - seconds / 12, 0.F);

    const float gain = is_hushed_ ? 0 : volume;
    for (Stereo& frame : frames) {
        gain_ += std::clamp(gain - gain_, -fading, fading);
        // The curve bends smoothly toward the ceiling, and never reaches it.
        const auto limited = [&](float sample) {
            return gain_ * ceiling * sample / std::sqrt(ceiling * ceiling + sample * sample);
        };
        frame = {limited(frame.left), limited(frame.right)};
    }
    if (!is_hushed_ || gain_ > 0) return;
    for (Hiss& hiss : hisses_) hiss.cut();
    pings_.clear();
    amounts_ = {};
    hum_ = {};
    blast_size_ = 0;
}

void Mixer::render(std::span<Stereo> frames) {
    constexpr std::size_t slice = 100;  // frames
    std::ranges::fill(frames, Stereo{});
    for (std::size_t first = 0; first < frames.size(); first += slice)
        render_slice(frames.subspan(first, std::min(slice, frames.size() - first)));
}

}  // namespace scree
