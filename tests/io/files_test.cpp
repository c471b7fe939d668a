#include <png.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>
#include <xxhash.h>

#include <csignal>

#include "disk.hpp"
#include "puzzle.hpp"
#include "save/save_file.hpp"
#include "scree/error.hpp"
#include "testing.hpp"
#include "world.hpp"

namespace scree::test {
namespace {

namespace fs = std::filesystem;

std::string with_fresh_checksum(std::string bytes) {
    bytes.resize(bytes.size() - 8);
    const std::uint64_t sum = XXH3_64bits(bytes.data(), bytes.size());
    for (int shift = 0; shift < 64; shift += 8) bytes.push_back(static_cast<char>(sum >> shift));
    return bytes;
}

// Writes fail past this size, as they do on a full disk.
class Quota {
public:
    explicit Quota(rlim_t bytes) {
        std::signal(SIGXFSZ, SIG_IGN);
        getrlimit(RLIMIT_FSIZE, &old_);
        const rlimit limit{bytes, old_.rlim_max};
        setrlimit(RLIMIT_FSIZE, &limit);
    }
    ~Quota() { setrlimit(RLIMIT_FSIZE, &old_); }

private:
    rlimit old_{};
};

}  // namespace

TEST_CASE("files of format 1 open whole") {
    const std::string name = GENERATE("format-1.scree", "format-1.json");
    const Sandbox world = load(source_file("tests/fixtures") / name).sandbox;
    CHECK(rows_of(world) == Rows{"W******W", "WooooooW", "WwwwwwwW", "Wss##ssW"});
    CHECK(world.tick() == 12);
    CHECK(world.seed() == 42);
    CHECK(world.about() == About{"Jar", "Scree", "Every material of format 1 — in layers."});
    CHECK(world.settings() == Settings{.flow = false, .debris = false});
    CHECK(world.materials().back() ==
          Material{"jade", "gems", "Green.", State::Solid, 3300, {0xff00a86b}, Grain::Rock});
    CHECK(world.pending() ==
          std::vector<TimedCommand>{{100, Paint{Line{{1, 0}, {6, 0}, 1, Tip::Square}, {"jade", "open", 0.5}}},
                                    {200, SettingsChange{.edges = Edges::Open}}});
}

TEST_CASE("a file of format 2 keeps its sky, its particles and its soot") {
    const Sandbox world = load(source_file("tests/fixtures/format-2-blast.scree")).sandbox;
    CHECK(world.settings() == Settings{.sky = Sky::Dusk});
    CHECK(world.world().particles.size() == 101);
    CHECK(world.counts().at("gravel") == 99);
    const std::span shades(world.world().grid.row(ShadePlane, 32), 64);
    CHECK(std::ranges::count_if(shades, shade_bits::soot_of) > 2);
}

TEST_CASE("a file of format 1 keeps its heat, fire and what its cells are of") {
    Sandbox world = load(source_file("tests/fixtures/format-1-heat.scree")).sandbox;
    const std::array temperatures{1300.0, 85.0, -12.0, 400.0, 20.0, 620.0};
    for (int x = 0; x < std::ssize(temperatures); ++x) {
        CHECK(world.temperature_at({2 * x, 1}) ==
              Approx(temperatures.at(static_cast<std::size_t>(x))).margin(0.01));
    }
    CHECK(world.settings() ==
          Settings{.gravity = {0, 0}, .heat = false, .ambient = 5, .flow = false, .debris = false});
    world.apply(Paint{Box{{0, 1}, {0, 1}}, {.temperature = 20}});
    world.apply(Paint{Box{{8, 0}, {8, 0}}, {.material = "empty"}});
    world.apply(SettingsChange{.heat = true});
    run_ticks(world, 600);
    CHECK(world.material_at({0, 1}).name == "gold");
    CHECK(world.material_at({8, 0}).name == "helium");
    CHECK(!world.counts().contains("wood"));
}

TEST_CASE("a save that is cut off or changed anywhere is refused") {
    const std::string whole = write_save(world_from({"sw", "#o"}));
    for (std::size_t at = 0; at < whole.size(); ++at) {
        CAPTURE(at);
        REQUIRE_THROWS_AS(load_bytes(whole.substr(0, at), "a.scree"), Error);
        std::string changed = whole;
        changed[at] ^= 0x10;
        REQUIRE_THROWS_WITH(load_bytes(changed, "a.scree"), says("damaged"));
    }
    CHECK_THROWS_WITH(load_bytes(whole + "\n", "a.scree"), says("damaged"));
}

TEST_CASE("a save with a sound checksum and scrambled contents loads or is refused, and no worse", "[long]") {
    const std::string whole = write_save(random_world(3, true));
    Random random(1);
    int refused = 0;
    for (int round = 0; round < 1500; ++round) {
        std::string changed = whole;
        changed[static_cast<std::size_t>(random.between(8, static_cast<int>(whole.size()) - 9))] =
            static_cast<char>(round % 2 == 0 ? random.between(0, 255) : random.between('0', '9'));
        try {
            load_bytes(with_fresh_checksum(changed), "a.scree").sandbox.step();
        } catch (const Error&) {
            ++refused;
        }
    }
    CHECK(refused > 500);
}

TEST_CASE("a save of a newer format says so") {
    std::string bytes = write_save(blank({1, 1}));
    bytes[8] = 3;
    CHECK_THROWS_WITH(load_bytes(with_fresh_checksum(bytes), "a.scree"),
                      says("format 3 needs a newer Scree"));
}

TEST_CASE("a failed write leaves the old file whole, and nothing beside it") {
    const std::string name = GENERATE("a.scree", "a.json", "a.png");
    const TempFolder folder;
    const fs::path file = folder.write(name, "the old file");
    std::string message;
    try {
        const Quota quota(64);
        save(random_world(7, false), file);
    } catch (const Error& error) {
        message = error.what();
    }
    CHECK_THAT(message, says(name + ": cannot write: File too large"));
    CHECK(read_file(file) == "the old file");
    CHECK(folder.names() == std::vector{name});
}

TEST_CASE("a program that is killed in the middle of a save leaves the old file whole") {
    const std::string name = GENERATE("a.scree", "a.json", "a.png");
    const TempFolder folder;
    const Sandbox world = random_world(7, false);
    save(world, folder / name);
    const std::uintmax_t length = fs::file_size(folder / name);
    folder.write(name, "the old file");
    for (const std::uintmax_t written : {std::uintmax_t{0}, length / 2, length - 1}) {
        const pid_t child = fork();
        if (child == 0) {
            const Quota quota(written);
            std::signal(SIGXFSZ, [](int) { std::raise(SIGKILL); });
            save(world, folder / name);
            _exit(0);
        }
        int status = 0;
        REQUIRE(waitpid(child, &status, 0) == child);
        CHECK((WIFSIGNALED(status) && WTERMSIG(status) == SIGKILL));
        CHECK(read_file(folder / name) == "the old file");
    }
}

TEST_CASE("a picture of format 1 that is a save opens whole, with its puzzle") {
    Sandbox world = load(source_file("tests/fixtures/format-1-puzzle.png")).sandbox;
    CHECK(rows_of(world) == Rows{"#s#", "#.#", "#.#", "###"});
    REQUIRE(world.about().puzzle != nullptr);
    const Puzzle& puzzle = *world.about().puzzle;
    CHECK(puzzle.hint == "Plug it");
    CHECK(cells_left(puzzle, puzzle.palette.at(0), world.world()) == 4);
    build_solution(puzzle, world.world(), [&](const Paint& step) { world.apply(step); });
    run_ticks(world, 29);
    CHECK(!is_solved(puzzle, world.world()));
    run_ticks(world, 1);
    CHECK(is_solved(puzzle, world.world()));
}

TEST_CASE("places that cannot be read or written give their cause") {
    const TempFolder folder;
    const Sandbox world = blank({1, 1});
    fs::create_directory(folder / "folder.scree");
    fs::resize_file(folder.write("huge.json", ""), (512U << 20U) + 1);
    CHECK_THROWS_WITH(save(world, folder / "no/a.scree"), says("cannot write: No such file or directory"));
    CHECK_THROWS_WITH(save(world, folder / "folder.scree"), says("not an ordinary file"));
    CHECK_THROWS_WITH(save(world, folder / "a.txt"), says("must end in"));
    CHECK_THROWS_WITH(load(folder / "absent.json"), says("absent.json: cannot read: No such file"));
    CHECK_THROWS_WITH(load(folder / "folder.scree"), says("cannot read: Is a directory"));
    CHECK_THROWS_WITH(load(folder / "huge.json"), says("512 MiB"));
}

TEST_CASE("saving keeps a link and the file's permissions") {
    const TempFolder folder;
    const auto owner_only = fs::perms::owner_read | fs::perms::owner_write;
    fs::permissions(folder.write("real.scree", ""), owner_only);
    fs::create_symlink("real.scree", folder / "LINK.SCREE");
    save(blank({3, 2}), folder / "LINK.SCREE");
    CHECK(fs::is_symlink(folder / "LINK.SCREE"));
    CHECK(load(folder / "real.scree").sandbox.size() == Size{3, 2});
    CHECK(fs::status(folder / "real.scree").permissions() == owner_only);
}

TEST_CASE("a PNG decodes to the picture that was drawn") {
    const TempFolder folder;
    const Picture picture = draw(random_world(6, false), View::Normal, 2);
    save_png(picture, folder / "a.png");
    png_image image{};
    image.version = PNG_IMAGE_VERSION;
    REQUIRE(png_image_begin_read_from_file(&image, (folder / "a.png").c_str()) != 0);
    image.format = PNG_FORMAT_BGRA;
    std::vector<Colour> pixels(std::size_t{image.width} * image.height);
    REQUIRE(png_image_finish_read(&image, nullptr, pixels.data(), 0, nullptr) != 0);
    CHECK((pixels == picture.pixels));
}

TEST_CASE("a save of format 1 keeps its air, charge, parts, decoration and signs") {
    Loaded loaded = load(source_file("tests/fixtures/format-1-machines.scree"));
    Sandbox& world = loaded.sandbox;
    CHECK(world.pressure_at({30, 10}) == 12);
    CHECK(world.is_charged({0, 10}));
    CHECK(draw(world, View::Flat).pixels.at(std::size_t{10} * 48) == 0xff20c0ff);
    run_ticks(world, 100);
    CHECK(world.is_charged({2, 10}));
    CHECK(world.signs() == std::vector<Sign>{{{5, 3}, "Héllo"}, {{11, 9}, "Later"}});
}

TEST_CASE("a save of format 2 keeps its leases, high dials, poured melts and a paste's pressure") {
    Sandbox world = load(source_file("tests/fixtures/format-2.scree")).sandbox;
    CHECK(world.tick() == 12);
    CHECK(world.world().grid.row(LeasePlane, 1)[60] > 0);
    run_ticks(world, 40);
    CHECK(world.is_charged({60, 1}));
    // The sensor is at 2,000 °C, and its threshold at 1,800.
    CHECK(world.is_charged({10, 5}));
    CHECK(!world.is_charged({14, 5}));
    CHECK(world.counts()["molten metal"] > 0);
    CHECK(world.pressure_at({46, 18}) == Approx(12).margin(1));
}

TEST_CASE("a save of format 2 keeps a wave under way, and the liquid that its pool has in store") {
    Sandbox world = load(source_file("tests/fixtures/format-2-flow.scree")).sandbox;
    CHECK(world.settings().flow);
    CHECK(world.world().flow.velocity_at({40, 44}).x == Approx(0.355).margin(0.001));
    CHECK(!world.world().flow.store.empty());
    CHECK(world.counts()["water"] == 30 * 30 + 50 * 12);
}

}  // namespace scree::test
