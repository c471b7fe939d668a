#include <fmt/core.h>
#include <sys/wait.h>

#include "disk.hpp"
#include "recordings.hpp"
#include "save/codecs.hpp"
#include "testing.hpp"

namespace scree::test {
namespace {

// Runs the real program on a scene of falling sand.
struct FallingSand {
    int run(std::string_view arguments) {
        const int status = std::system(fmt::format("cd '{}' && '{}' run sand.json {} >/dev/null 2>err",
                                                   folder.path().string(), SCREE_PROGRAM, arguments)
                                           .c_str());
        complaint = read_file(folder / "err");
        std::filesystem::remove(folder / "err");
        return WEXITSTATUS(status);
    }
    [[nodiscard]] DecodedGif gif(std::string_view name) const { return DecodedGif(read_file(folder / name)); }

    TempFolder folder;
    std::filesystem::path file = folder.write("sand.json", R"({"width": 31, "height": 200, "commands": [
        {"shape": "box", "from": [5, 0], "to": [20, 30], "material": "sand", "coverage": 0.5}]})");
    std::string complaint;
};

}  // namespace

TEST_CASE_METHOD(FallingSand, "run writes a GIF with a frame after every K ticks, and one at the end") {
    REQUIRE(run("--ticks 25 --every 10 --view flat --scale 2 --out a.gif") == 0);
    const DecodedGif decoded = gif("a.gif");
    REQUIRE(decoded.delays == std::vector{17, 16, 9});
    Sandbox sandbox = load(file).sandbox;
    for (std::size_t frame = 0; const int ticks : {10, 10, 5}) {
        run_ticks(sandbox, ticks);
        CHECK((decoded.frames[frame++].pixels == draw(sandbox, View::Flat, 2).pixels));
    }

    REQUIRE(run("--ticks 60 --out a.gif") == 0);
    CHECK(gif("a.gif").frames.size() == 30);
    CHECK(gif("a.gif").hundredths() == 100);
    REQUIRE(run("--out a.gif") == 0);
    CHECK(gif("a.gif").frames.size() == 1);
    CHECK(complaint.empty());
    REQUIRE(run("--ticks 3 --every 1 --out a.gif") == 0);
    CHECK(gif("a.gif").delays == std::vector{2, 2, 2});
    CHECK_THAT(complaint, says("50 frames a second"));
}

TEST_CASE_METHOD(FallingSand, "a crop cuts pictures and GIFs alike") {
    REQUIRE(run("--ticks 20 --view flat --crop 4,10,9,40 --scale 3 --out a.png --out a.gif") == 0);
    const Picture picture = decode_png(read_file(folder / "a.png"), 10'000);
    REQUIRE(picture.size == Size{27, 120});
    CHECK((gif("a.gif").frames.back().pixels == picture.pixels));
    Sandbox sandbox = load(file).sandbox;
    run_ticks(sandbox, 20);
    const Picture whole = draw(sandbox, View::Flat, 3);
    for (int y = 0; y < 120; ++y) {
        const auto row = picture.pixels.begin() + y * 27;
        CHECK(std::equal(row, row + 27, whole.pixels.begin() + (30 + y) * 93 + 12));
    }
}

TEST_CASE_METHOD(FallingSand,
                 "a recording that cannot be made is refused before the run, and leaves nothing") {
    const FakeFfmpeg none("");
    const auto [arguments, status, cause] = GENERATE(table<std::string, int, std::string>({
        {"--out a.gif", 2, "499999999999 frames"},
        {"--every 999999999 --out a.gif --scale 5000", 2, "134217728"},
        {"--every 999999999 --out no/a.gif", 1, "no/a.gif: cannot write"},
        {"--every 999999999 --out a.mp4", 1, "a.mp4: an MP4 needs the program ffmpeg"},
        {"--out a.png --crop 30,0,2,2", 2, "30,0,2,2 is not within the 31x200 world"},
        {"--out a.png --crop 1,2,3", 2, "expected X,Y,W,H"},
        {"--out a.png --crop ,,,", 2, "--crop"},
        {"--out a.png --crop 1,2,0,4", 2, "from 1 to"},
    }));
    CHECK(run("--ticks 999999999998 " + arguments) == status);
    CHECK_THAT(complaint, says(cause));
    CHECK(folder.names() == std::vector<std::string>{"sand.json"});
}

TEST_CASE_METHOD(FallingSand,
                 "a video can have any name, and an ffmpeg that dies leaves the old file whole") {
    const std::string name = "-y a:b $(c).mp4";
    const std::string arguments = fmt::format("--ticks 6 '--out={}'", name);
    {
        const FakeFfmpeg ffmpeg(FakeFfmpeg::echoing);
        REQUIRE(run(arguments) == 0);
    }
    const std::string video = read_file(folder / name);
    // The first line is from the run that adds the sound, and the second from the one that takes the frames.
    CHECK_THAT(video.substr(0, video.find('\n')), says("-f s16le -ar 48000 -ac 2"));
    CHECK(video.size() - video.find('\n', video.find('\n') + 1) - 1 == 3 * 32 * 200 * sizeof(Colour));

    const FakeFfmpeg dying("echo part; kill -9 $$");
    CHECK(run(arguments) == 1);
    CHECK_THAT(complaint, says(name + ": ffmpeg was ended by signal 9"));
    CHECK((read_file(folder / name) == video));
    CHECK(folder.names().size() == 2);
}

TEST_CASE_METHOD(FallingSand, "a WAV file has 800 stereo frames of 16 bits for each tick") {
    REQUIRE(run("--ticks 60 --out a.WAV") == 0);
    const std::string wav = read_file(folder / "a.WAV");
    using namespace std::string_literals;
    CHECK(wav.substr(0, 44) ==
          "RIFF\x24\xee\2\0WAVEfmt \x10\0\0\0\1\0\2\0\x80\xbb\0\0\0\xee\2\0\4\0\x10\0data\0\xee\2\0"s);
    CHECK(wav.size() == 44 + 60 * 800 * 4);
    CHECK(wav.find_first_not_of('\0', 44) != std::string::npos);
    CHECK(run("--ticks 99999999 --out long.wav") == 2);
    CHECK_THAT(complaint, says("a WAV file holds"));
}

}  // namespace scree::test
