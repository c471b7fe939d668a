// Whatever is painted into a pool, it keeps its cells, comes to rest and has one future.
#include <fmt/core.h>

#include "liquids.hpp"

namespace scree::test {
namespace {

// A cave with masses of several liquids, bubbles, thin walls and bodies. Nothing in it reacts. A timed one
// has hollow bodies too, and is painted into as it runs.
Sandbox random_cave(std::uint64_t seed, bool timed) {
    constexpr std::array fillings{"water", "water", "oil",      "mercury",
                                  "honey", "empty", "nitrogen", "iron filings"};
    Random random(seed + 3000);
    const Size size{random.between(90, 260), random.between(60, 140)};
    Sandbox world = blank(size, seed);
    world.apply(SettingsChange{.heat = false});
    const auto inside = [&] {
        return Point{random.between(0, size.width - 1), random.between(0, size.height - 1)};
    };
    const auto filling = [&] {
        // Gas never comes to rest, and filings rust.
        return std::string(fillings.at(static_cast<std::size_t>(random.between(0, timed ? 7 : 5))));
    };
    box(world, {0, random.between(10, 50)}, {size.width, size.height}, "water");
    for (int count = random.between(2, 6); count > 0; --count)
        world.apply(Paint{Ellipse{inside(), inside()}, {.material = filling()}});
    for (int count = random.between(1, 5); count > 0; --count)
        world.apply(Paint{Line{inside(), inside(), random.between(0, 3)}, {.material = "wall"}});
    for (int count = random.between(0, 3); count > 0; --count) {
        const Point at = inside();
        world.apply(Paint{Box{at, at + Point{random.between(4, 30), random.between(4, 20)},
                              timed ? random.between(0, 3) : 0},
                          {.material = count == 1 ? "tungsten" : "plastic", .body = true}});
    }
    if (seed % 3 == 0) world.apply(SettingsChange{.gravity = random.gravity()});
    for (int count = 0; count < 6 && timed; ++count) {
        const Ink ink{.material = filling(),
                      .coverage = random.between(5, 10) / 10.0,
                      .colour = count == 0 ? 0xffff0000 : 0};
        world.schedule({{static_cast<std::uint64_t>(random.between(1, 700)),
                         Paint{Disc{inside(), random.between(2, 20)}, ink}}});
    }
    if (timed && seed % 4 == 1) world.schedule({{200, SettingsChange{.edges = Edges::Open}}});
    return world;
}

// Requires that the cave keeps every cell, and returns whether it comes to rest.
bool cave_rests(std::uint64_t seed) {
    Sandbox world = random_cave(seed, false);
    world.step();
    const Counts before = world.counts();
    CAPTURE(seed);
    // Honey oozes off a ledge a drop at a time for many minutes, so with it only the flow must have stopped.
    const bool has_honey = before.contains("honey");
    const auto rests = [&] {
        return has_honey ? world.tick() > 300 && !has_flow(world) : world.awake() == 0;
    };
    for (; !rests() && world.tick() < 5000; run_ticks(world, 50)) REQUIRE(world.counts() == before);
    return rests();
}

void check_cave_has_one_future(std::uint64_t seed, int ticks) {
    Sandbox unbroken = random_cave(seed, true);
    Sandbox sleepless = random_cave(seed, true);
    sleepless.tune({.threads = 2, .kernel = Kernel::Portable, .sleep = false});
    Sandbox resumed = random_cave(seed, true);
    const TempFolder folder;
    while (std::cmp_less(unbroken.tick(), ticks)) {
        for (Sandbox* world : {&unbroken, &sleepless, &resumed}) run_ticks(*world, 37);
        CAPTURE(seed, unbroken.tick());
        REQUIRE(sleepless.hash() == unbroken.hash());
        REQUIRE(resumed.hash() == unbroken.hash());
        save(resumed, folder / "cave.scree");
        resumed = load(folder / "cave.scree").sandbox;
    }
}

}  // namespace

TEST_CASE("a cave of liquids keeps every cell, and comes to rest") {
    CHECK(cave_rests(GENERATE(1U, 2U)));
}

TEST_CASE("many more caves keep every cell, and nine in ten come to rest", "[long]") {
    // docs/developers/flow.md says what keeps the others awake.
    int restless = 0;
    for (std::uint64_t seed = 3; seed < 53; ++seed) restless += cave_rests(seed) ? 0 : 1;
    CHECK(restless <= 5);
}

TEST_CASE("threads, kernel, sleep and saving change no bit of a flow") {
    check_cave_has_one_future(GENERATE(0U, 1U), 150);
}

TEST_CASE("threads, kernel, sleep and saving change no bit of a flow that sleeps and wakes", "[long]") {
    check_cave_has_one_future(GENERATE(range(2U, 14U)), 1100);
}

TEST_CASE("a file without the flow setting has it on, unless it is a save or a puzzle") {
    const auto flows = [](std::string_view keys) {
        return scene(fmt::format(R"({{"width": 4, "height": 4{}}})", keys)).settings().flow;
    };
    CHECK(flows(""));
    CHECK(!flows(R"(, "engine": 5)"));
    CHECK(flows(R"(, "engine": 5, "settings": {"flow": true})"));
    CHECK(!flows(R"(, "settings": {"flow": false})"));
    CHECK(!load(source_file("tests/fixtures/format-1-puzzle.png")).sandbox.settings().flow);
    CHECK(!load(source_file("tests/fixtures/share-code-1.txt")).sandbox.settings().flow);
}

}  // namespace scree::test
