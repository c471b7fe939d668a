#include "blasts.hpp"
#include "bodies.hpp"
#include "sound_track.hpp"

namespace scree::test {
namespace {

struct Heard {
    Stereo loudness;  // the root mean square, out of 1
    float peak = 0;
};

Heard hear(Sandbox& world, int ticks, std::optional<Rect> view = {}) {
    SoundTrack track;
    Heard heard;
    std::array<double, 2> squares{};
    for (int tick = 0; tick < ticks; ++tick) {
        world.step();
        const std::span<const std::int16_t> samples =
            track.after_tick(world.world(), view.value_or(Rect::of(world.size())));
        REQUIRE(samples.size() == 1600);
        for (std::size_t index = 0; index < samples.size(); ++index) {
            const float sample = static_cast<float>(samples[index]) / 32767;
            squares[index % 2] += sample * sample;
            heard.peak = std::max(heard.peak, std::abs(sample));
        }
    }
    heard.loudness = {static_cast<float>(std::sqrt(squares[0] / ticks / 800)),
                      static_cast<float>(std::sqrt(squares[1] / ticks / 800))};
    return heard;
}

std::vector<Stereo> rendered(Mixer& mixer, std::size_t frames) {
    std::vector<Stereo> samples(frames);
    mixer.render(samples);
    return samples;
}

float peak_of(std::span<const Stereo> frames) {
    float peak = 0;
    for (const Stereo frame : frames) peak = std::max({peak, std::abs(frame.left), std::abs(frame.right)});
    return peak;
}

Soundscape sounding(Soundscape::Source source, float amount) {
    Soundscape heard;
    heard.amounts[source] = {amount / 2, amount / 2};
    return heard;
}

}  // namespace

TEST_CASE("a still world is silent, and one that has come to rest falls silent") {
    Sandbox world = blank({100, 60});
    box(world, {0, 50}, {99, 59}, "water");
    box(world, {0, 30}, {99, 32}, "stone");
    CHECK(hear(world, 30).peak == 0);
    box(world, {40, 0}, {50, 10}, "sand");
    SoundTrack track;
    std::vector<bool> is_silent;
    for (int tick = 0; tick < 240; ++tick) {
        world.step();
        is_silent.push_back(std::ranges::count(track.after_tick(world.world(), Rect::of(world.size())), 0) ==
                            1600);
    }
    CHECK_FALSE(is_silent[20]);
    CHECK(is_silent.back());
}

TEST_CASE("each thing that happens is heard, and more of it is louder") {
    const std::string what = GENERATE("sand", "water", "fire", "steam", "wires", "blast", "glass");
    CAPTURE(what);
    const auto loudness = [&](int side) {
        Sandbox world = blank({128, 96});
        const Point from{64 - side, 60 - side};
        const Point to{64 + side, 60};
        if (what == "sand" || what == "water") box(world, from, to, what, 0.5);
        if (what == "fire") world.apply(Paint{Box{from, to}, {.material = "wood", .temperature = 600}});
        if (what == "steam") world.apply(Paint{Box{from, to}, {.material = "water", .temperature = 120}});
        if (what == "blast") world.apply(Paint{Box{from, to}, {.material = "tnt", .temperature = 600}});
        if (what == "glass") loose_box(world, from - Point{0, 20}, to - Point{0, 20}, "glass");
        if (what == "wires") {
            box(world, from, to, "copper");
            box(world, to, to, "battery");
        }
        return hear(world, 50).loudness.sum();
    };
    const float little = loudness(3);
    CHECK(little > 0.001F);
    CHECK(loudness(24) > 1.4F * little);
}

TEST_CASE("a heavy body knocks lower than a light one, and metal rings longer than wood") {
    const auto knock = [](Soundscape::Timbre timbre, float mass) {
        Mixer mixer;
        mixer.play({.knocks = {{timbre, mass, {2, 2}}}});
        return rendered(mixer, sample_rate / 2);
    };
    const auto crossings = [](std::span<const Stereo> frames) {
        int count = 0;
        for (std::size_t index = 1; index < 4000; ++index)
            count += frames[index - 1].left * frames[index].left < 0 ? 1 : 0;
        return count;
    };
    using Timbre = Soundscape::Timbre;
    CHECK(crossings(knock(Timbre::Wood, 30)) > 2 * crossings(knock(Timbre::Wood, 5000)));
    CHECK(peak_of(std::span<const Stereo>(knock(Timbre::Metal, 300)).last(8000)) >
          10 * peak_of(std::span<const Stereo>(knock(Timbre::Wood, 300)).last(8000)));
}

TEST_CASE("a sound is placed by the view, and is faint far outside it") {
    const auto heard_from = [](Rect view) {
        Sandbox world = blank({600, 60});
        box(world, {85, 0}, {105, 30}, "sand", 0.5);
        return hear(world, 40, view).loudness;
    };
    const Stereo on_the_left = heard_from({70, 0, 270, 60});
    const Stereo on_the_right = heard_from({-80, 0, 120, 60});
    CHECK(on_the_left.left > 2 * on_the_left.right);
    CHECK(on_the_right.right > 2 * on_the_right.left);
    CHECK(heard_from({480, 0, 600, 60}).sum() < on_the_left.sum() / 5);
}

TEST_CASE("nothing clips, from the largest blast to everything at once") {
    Mixer mixer;
    Soundscape all;
    all.amounts.fill({1e12F, 1e12F});
    all.knocks.assign(4, {Soundscape::Timbre::Metal, 1e6F, {16, 16}});
    for (int tick = 0; tick < 60; ++tick) {
        mixer.play(tick < 10 ? sounding(Soundscape::Blast, 1e9F) : all, 8);
        const float peak = peak_of(rendered(mixer, 800));
        REQUIRE(peak > 0.05F);
        REQUIRE(peak < Mixer::ceiling);
    }
}

TEST_CASE("a sound starts, is hushed and changes its volume without a click") {
    // The hum is so low that any step in it would stand out.
    Mixer mixer;
    std::vector<Stereo> all{{}};
    for (int tick = 0; tick < 90; ++tick) {
        if (tick == 40) mixer.volume = 0.1F;
        tick % 30 < 25 ? mixer.play(sounding(Soundscape::Wires, 1e5F)) : mixer.hush();
        std::ranges::copy(rendered(mixer, 800), std::back_inserter(all));
    }
    float step = 0;
    for (std::size_t index = 1; index < all.size(); ++index)
        step = std::max(step, std::abs(all[index].left - all[index - 1].left));
    CHECK(step < peak_of(all) / 20);
    CHECK(peak_of(std::span<const Stereo>(all).last(1600)) == 0);
}

TEST_CASE("listening changes no hash, and the threads change no sample") {
    const auto run = [](int threads) {
        Sandbox world = blank({300, 100});
        world.tune({.threads = threads});
        box(world, {0, 80}, {299, 99}, "water");
        box(world, {0, 70}, {299, 75}, "lava");
        set_off(world, {150, 60}, 4);
        return world;
    };
    Sandbox unheard = run(1);
    Sandbox first = run(1);
    Sandbox second = run(2);
    run_ticks(unheard, 30);
    CHECK(hear(first, 30).loudness == hear(second, 30).loudness);
    CHECK(first.hash() == unheard.hash());
}

}  // namespace scree::test
