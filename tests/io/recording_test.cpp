#include "video/recording.hpp"

#include <thread>

#include "disk.hpp"
#include "history.hpp"
#include "pictures.hpp"
#include "recordings.hpp"
#include "testing.hpp"
#include "video/colour_table.hpp"
#include "video/gif_encoder.hpp"
#include "video/mp4_encoder.hpp"

namespace scree::test {
namespace {

Recording recording_of(Sandbox sandbox, std::uint64_t ticks, View view) {
    const Size world = sandbox.size();
    return {std::make_shared<Footage>(History(std::move(sandbox)).next_ticks(ticks)),
            {.world = world, .crop = Rect::of(world), .look = {.view = view}}};
}

std::string encoded(const Recording& recording, const std::stop_token& stop = {}) {
    std::string bytes;
    recording.encode_into(bytes, stop).finish();
    return bytes;
}

DecodedGif gif_of(const std::vector<Picture>& frames, Pace pace = {}) {
    GifEncoder encoder(frames.front().size, 1, pace);
    for (std::uint64_t tick = 0; const Picture& frame : frames)
        encoder.add(frame, tick += pace.ticks_a_frame);
    return DecodedGif(encoder.finish());
}

// Far more than 256 colours.
Picture gradient_picture() {
    Picture picture{{64, 64}, {}};
    for (Colour index = 0; index < 64 * 64; ++index)
        picture.pixels.push_back(0xff000020 | index % 64 * 2 << 16U | index / 64 * 2 << 8U);
    return picture;
}

double mean_error(const Picture& a, const Picture& b) {
    double sum = 0;
    for (std::size_t index = 0; index < a.pixels.size(); ++index)
        sum += colour_distance(a.pixels[index], b.pixels.at(index));
    return sum / static_cast<double>(a.pixels.size());
}

Sandbox glowing_world() {
    Sandbox sandbox = blank({96, 64});
    box(sandbox, {0, 50}, {95, 63}, "wood");
    box(sandbox, {30, 5}, {50, 20}, "lava");
    box(sandbox, {70, 0}, {80, 30}, "water");
    return sandbox;
}

}  // namespace

TEST_CASE("a GIF in the flat view decodes to the frames that were drawn") {
    const auto seed = static_cast<std::uint64_t>(GENERATE(1, 2, 3, 4));
    Recording recording = recording_of(random_soup(seed), 31, View::Flat);
    recording.framing.scale = static_cast<int>(seed % 2) + 1;
    recording.pace.ticks_a_frame = 3;
    const DecodedGif gif(encoded(recording));
    CHECK(gif.loops);
    REQUIRE(gif.frames.size() == 11);
    Sandbox sandbox = random_soup(seed);
    for (std::size_t frame = 0; frame < gif.frames.size(); ++frame) {
        run_ticks(sandbox, frame < 10 ? 3 : 1);
        const Picture drawn = draw(sandbox, View::Flat, recording.framing.scale);
        CHECK(gif.frames[frame].size == drawn.size);
        CHECK((gif.frames[frame].pixels == drawn.pixels));
    }
}

TEST_CASE("frames of up to 256 colours are exact, whatever came before them") {
    Random random(7);
    std::vector frames{gradient_picture()};
    for (const int count : {256, 256, 255, 1, 2, 3, 4, 128, 129, 256}) {
        Picture frame = frames.back();
        const auto first = static_cast<Colour>(random.between(0, 0xfffe00));
        for (std::size_t index = 0; index < frame.pixels.size(); ++index)
            frame.pixels[index] =
                0xff000000 | (first + static_cast<Colour>(index) % static_cast<Colour>(count));
        frames.push_back(frame);
        std::rotate(frame.pixels.begin(), frame.pixels.begin() + 1, frame.pixels.begin() + 600);
        frames.push_back(frame);
    }
    const DecodedGif gif = gif_of(frames);
    for (std::size_t index = 1; index < frames.size(); ++index)
        CHECK((gif.frames.at(index).pixels == frames[index].pixels));
}

TEST_CASE("a GIF stores only what has changed") {
    std::vector frames(3, plain_picture({50, 40}, 0xff102030));
    frames[2].pixels[10 * 50 + 7] = frames[2].pixels[12 * 50 + 10] = 0xffffffff;
    CHECK(gif_of(frames).stored == std::vector<std::int64_t>{50 * 40, 1, 4 * 3});
}

TEST_CASE("what stands still in a rich picture only ever comes nearer to its colour, and leaves no stain") {
    std::vector frames(41, gradient_picture());
    Random random(8);
    constexpr std::size_t busy = 64 * 8;  // pixels
    for (Picture& frame : std::span(frames).first(10)) {
        for (Colour& pixel : std::span(frame.pixels).first(busy))
            pixel = 0xff000000 | static_cast<Colour>(random.between(0, 0xffffff));
    }
    const DecodedGif gif = gif_of(frames);
    int worsened = 0;
    for (std::size_t frame = 1; frame < frames.size(); ++frame) {
        for (std::size_t at = busy; at < frames[frame].pixels.size(); ++at) {
            const Colour wanted = frames[frame].pixels[at];
            if (colour_distance(gif.frames[frame].pixels[at], wanted) >
                colour_distance(gif.frames[frame - 1].pixels[at], wanted))
                ++worsened;
        }
    }
    CHECK(worsened == 0);
    const double error = mean_error(gif.frames.back(), frames.back());
    CHECK(error < distance_of_levels(2));  // too little to be seen
    CHECK(error < mean_error(gif.frames.front(), frames.front()) / 10);
}

TEST_CASE("a GIF of a glowing world is close to what was drawn") {
    const DecodedGif gif(encoded(recording_of(glowing_world(), 60, View::Normal)));
    Sandbox sandbox = glowing_world();
    REQUIRE(gif.frames.size() == 30);
    for (const Picture& frame : gif.frames) {
        run_ticks(sandbox, 2);
        CHECK(mean_error(frame, draw(sandbox)) < distance_of_levels(3));
    }
}

TEST_CASE("a GIF lasts as long as its ticks at every speed, with no delay that a browser would stretch") {
    const auto ticks_a_second = static_cast<std::uint64_t>(GENERATE(15, 30, 60, 120, 240));
    const Pace pace = smoothest_pace(ticks_a_second, RecordFormat::Gif);
    const DecodedGif gif =
        gif_of(std::vector(240 / pace.ticks_a_frame, plain_picture({1, 1}, 0xff000000)), pace);
    CHECK(gif.hundredths() == static_cast<int>(240 * 100 / ticks_a_second));
    CHECK(std::ranges::min(gif.delays) >= 2);
}

TEST_CASE("a frame can last longer than a GIF's longest delay") {
    const DecodedGif gif = gif_of({plain_picture({2, 2}, 0xff123456)}, {.ticks_a_frame = 60 * 3600});
    CHECK(gif.hundredths() == 360'000);
    CHECK(gif.frames.back().pixels == plain_picture({2, 2}, 0xff123456).pixels);
}

TEST_CASE("save writes a GIF of one frame") {
    const TempFolder folder;
    save(glowing_world(), folder / "a.GIF");
    const DecodedGif gif(read_file(folder / "a.GIF"));
    REQUIRE(gif.frames.size() == 1);
    CHECK(mean_error(gif.frames[0], draw(glowing_world())) < distance_of_levels(3));
}

TEST_CASE("a frame shows its crop, and the whole of a world that has changed its size") {
    Sandbox sandbox = world_from({"#.W.", "..#W"});
    const auto flat = [&](Point cell) {
        return draw(sandbox, View::Flat).pixels.at(static_cast<std::size_t>(cell.y * 4 + cell.x));
    };
    const Colour stone = flat({0, 0});
    const Colour none = flat({1, 0});
    const Colour wall = flat({2, 0});
    Framer framer({.world = {4, 2}, .crop = {2, 0, 4, 2}, .look = {.view = View::Flat}});
    CHECK(framer.draw(sandbox).pixels == std::vector{wall, none, stone, wall});
    sandbox.apply(Resize{{1, 2}, {}});
    CHECK(framer.draw(sandbox).pixels == std::vector{stone, 0xff000000, none, 0xff000000});

    Sandbox large = blank({101, 60});
    CHECK(Framer({.world = {101, 60}, .crop = {0, 0, 101, 2}, .shrink = 4}).draw(large).size == Size{25, 1});
}

TEST_CASE("signs are lettered near their cells, and follow the world") {
    Sandbox sandbox = blank({200, 100});
    const Picture bare = draw(sandbox, View::Flat);
    Framer framer(
        {.world = {200, 100}, .crop = {0, 0, 200, 100}, .look = {.view = View::Flat}, .signs = true});
    const auto lettered = [&] {
        const Picture& frame = framer.draw(sandbox);
        std::optional<Rect> area;
        for (int index = 0; const Colour pixel : frame.pixels) {
            const Rect here = Rect::of(Point{index % 200, index / 200});
            if (pixel != bare.pixels[0] && (pixel & 255U) > 200) area = area.value_or(here).joined(here);
            ++index;
        }
        return area.value_or(Rect{});
    };
    sandbox.apply(Sign{{100, 60}, "%s {} Ωж"});
    const Rect one_line = lettered();
    CHECK(one_line.width() > 30);
    CHECK(one_line.clipped({60, 35, 140, 60}) == one_line);
    sandbox.apply(Sign{{100, 60}, "%s {} Ωж\nand more"});
    CHECK(lettered().height() > one_line.height() + 8);
    sandbox.apply(Sign{{100, 60}, ""});
    CHECK(lettered().empty());

    sandbox.apply(Sign{{0, 0}, std::string(500, 'W')});
    CHECK(lettered().height() > 60);
    Framer tiny({.world = {200, 100}, .crop = {0, 0, 1, 1}, .signs = true});
    CHECK(tiny.draw(sandbox).pixels.size() == 1);
}

TEST_CASE("a recording past a limit is refused before it is played") {
    Recording recording = recording_of(blank({8192, 1}), 10, View::Flat);
    recording.framing.scale = 8;
    CHECK_THROWS_WITH(encoded(recording), says("a GIF is at most 65535 a side"));
    recording.format = RecordFormat::Mp4;
    CHECK_THROWS_WITH(encoded(recording), says("an MP4 is at most 8192 a side"));
    recording.framing.scale = 200;
    CHECK_THROWS_WITH(encoded(recording), says("134217728 pixels"));
    CHECK_THROWS_WITH(encoded(recording_of(blank({1, 1}), 1'000'000'000, View::Flat)),
                      says("500000000 frames"));
}

TEST_CASE("the estimate of a GIF's size is near the truth", "[long]") {
    const Recording recording = recording_of(glowing_world(), 480, GENERATE(View::Normal, View::Flat));
    const auto bytes = static_cast<double>(encoded(recording).size());
    std::uintmax_t estimate = 0;
    recording.estimate_into(estimate, {}).finish();
    CHECK(static_cast<double>(estimate) == Approx(bytes).epsilon(0.25));
}

TEST_CASE("ffmpeg is given every frame, with odd sides made even") {
    const FakeFfmpeg ffmpeg(FakeFfmpeg::echoing);
    const auto encoder =
        make_encoder(RecordFormat::Mp4, {3, 1}, 1, {.ticks_a_frame = 4, .ticks_a_second = 120});
    encoder->add({{3, 1}, {0x61616161, 0x62626262, 0x63636363}}, 4);
    encoder->add(plain_picture({3, 1}, 0x64646464), 8);
    const std::string given = encoder->finish();
    CHECK_THAT(given, says("-video_size 4x2 -framerate 120/4"));
    CHECK(given.substr(given.find('\n') + 1) == "aaaabbbbccccccccaaaabbbbcccccccc" + std::string(32, 'd'));
    CHECK(!has_child_process());
}

TEST_CASE("a video is H.264 by the best encoder that ffmpeg has, and states its colours") {
    const auto [encoders, options] = GENERATE(table<std::string, std::string>({
        {"libopenh264 libx264 mpeg4", "-c:v libx264 -crf 18"},
        {"libx264rgb libopenh264 mpeg4", "-c:v libopenh264 -b:v"},
        {"h264_mf mpeg4", "-c:v h264 -b:v"},
    }));
    const FakeFfmpeg ffmpeg(FakeFfmpeg::echoing, encoders);
    const auto encoder = make_encoder(RecordFormat::Mp4, {2, 2}, 1, {});
    encoder->add(plain_picture({2, 2}, 0x61616161), 1);
    CHECK_THAT(encoder->finish(),
               says(options) &&
                   says("setparams=range=tv:colorspace=bt709:color_primaries=bt709:color_trc=iec61966-2-1"));
}

TEST_CASE("an ffmpeg that cannot make H.264 is refused, and told what it lacks") {
    const FakeFfmpeg ffmpeg("echo Unknown encoder >&2; exit 1", "mpeg4");
    Recording recording = recording_of(blank({40, 30}), 2, View::Flat);
    recording.format = RecordFormat::Mp4;
    CHECK_THROWS_WITH(encoded(recording), says("neither libx264 nor libopenh264") && says("Unknown encoder"));
}

TEST_CASE("an ffmpeg that is missing, fails or dies gives its cause") {
    const auto [script, cause] = GENERATE(table<std::string, std::string>({
        {"", "not installed"},
        {"echo 'No {} %s codec' >&2; echo more >&2; exit 3", "ffmpeg failed with status 3: No {} %s codec"},
        {"head -c 10 >/dev/null; kill -9 $$", "ended by signal 9"},
        {"exit 0", "ended before it had read everything"},
        {"cat >/dev/null; echo half; exit 1", "failed with status 1"},
        {"cat >/dev/null", "made no video"},
    }));
    const FakeFfmpeg ffmpeg(script);
    CHECK(why_no_mp4().has_value() == script.empty());
    Recording recording = recording_of(blank({400, 300}), 20, View::Flat);
    recording.format = RecordFormat::Mp4;
    CHECK_THROWS_WITH(encoded(recording), says(cause));
    CHECK(!has_child_process());
}

TEST_CASE("stopping ends an ffmpeg that hangs") {
    const FakeFfmpeg ffmpeg(GENERATE("exec sleep 600", "cat >/dev/null; exec sleep 600"));
    Recording recording = recording_of(blank({400, 300}), 20, View::Flat);
    recording.format = RecordFormat::Mp4;
    std::stop_source stop;
    const std::jthread stopper([&] {
        std::this_thread::sleep_for(std::chrono::milliseconds(200));
        stop.request_stop();
    });
    CHECK_THROWS_AS(encoded(recording, stop.get_token()), Error);
    CHECK(stop.stop_requested());
    CHECK(!has_child_process());
}

}  // namespace scree::test
