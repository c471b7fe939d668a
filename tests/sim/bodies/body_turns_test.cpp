// When bodies would take too much work, they take turns, and the future is still one.
#include "bodies.hpp"
#include "scree/files.hpp"
#include "testing.hpp"

namespace scree::test {
namespace {

int bodies_held_up(const Sandbox& world) {
    return static_cast<int>(std::ranges::count_if(
        world.world().body_set.bodies, [](const Body& body) { return body.waited > 0 || body.behind; }));
}

// Each is more than a tick allows, in another way.
Sandbox scribble(int kind) {
    Sandbox world = blank({480, 270}, 3);
    if (kind == 0) {
        world.apply(Paint{Box{{20, 120}, {460, 260}}, {.material = "wood", .coverage = 0.38, .body = true}});
    } else if (kind == 1) {
        box(world, {0, 0}, {479, 269}, "stone", 0.33);
        world.apply(SettingsChange{.collapse = true});
    } else if (kind == 2) {
        box(world, {0, 0}, {479, 269}, "water");
        loose_box(world, {120, 20}, {360, 240}, "gold");
        box(world, {220, 100}, {260, 140}, "oil");
        world.apply(Paint{Box{{120, 20}, {130, 30}}, {.velocity = Velocity{8, 0}}});
    } else {
        box(world, {0, 150}, {479, 269}, "stone", 0.3);
        for (int y = 60; y < 145; y += 8)
            world.apply(Paint{Box{{5, y}, {470, y + 3}},
                              {.material = "iron", .velocity = Velocity{0, 6}, .body = true}});
    }
    return world;
}

void check_one_future(int kind, int ticks) {
    Sandbox unbroken = scribble(kind);
    Sandbox sleepless = scribble(kind);
    sleepless.tune({.threads = 2, .sleep = false});
    Sandbox resumed = scribble(kind);
    const TempFolder folder;
    int held_up = 0;
    while (std::cmp_less(unbroken.tick(), ticks)) {
        for (Sandbox* world : {&unbroken, &sleepless, &resumed}) run_ticks(*world, 5);
        CAPTURE(kind, unbroken.tick());
        REQUIRE(sleepless.hash() == unbroken.hash());
        REQUIRE(resumed.hash() == unbroken.hash());
        held_up += bodies_held_up(unbroken);
        save(resumed, folder / "world.scree");
        resumed = load(folder / "world.scree").sandbox;
    }
    CAPTURE(kind);
    CHECK(held_up > 0);
}

}  // namespace

TEST_CASE("threads, sleep and saving change no bit while bodies wait their turn") {
    check_one_future(GENERATE(0, 2), 10);
}

TEST_CASE("threads, sleep and saving change no bit through many turns", "[long]") {
    check_one_future(GENERATE(range(0, 4)), 80);
}

TEST_CASE("no body waits long for its turn, and none loses a cell", "[long]") {
    Sandbox world = scribble(GENERATE(0, 2, 3));
    const Counts before = world.counts();
    for (int tick = 0; tick < 100; ++tick) {
        world.step();
        for (const Body& body : world.world().body_set.bodies) REQUIRE(body.waited < 30);
    }
    CHECK(world.counts() == before);
}

TEST_CASE("a thousand crates all come down, and none passes through a thin floor", "[long]") {
    Sandbox world = blank({640, 360});
    box(world, {0, 330}, {639, 330}, "stone");
    for (int crate = 0; crate < 1000; ++crate) {
        const Point at{5 + crate % 62 * 10 + crate / 62 % 3, 5 + crate / 62 * 10};
        loose_box(world, at, at + Point{5, 5}, "wood");
    }
    run_ticks(world, 500);
    const Rect heap = bounds_of_cells(world, "wood");
    CHECK(heap.bottom == 330);
    CHECK(heap.top > 210);
}

TEST_CASE("much collapses a part at a time, the lowest first") {
    Sandbox world = blank({400, 300});
    world.apply(SettingsChange{.collapse = true});
    for (int block = 0; block < 600; ++block) {
        const Point at{10 + block % 30 * 12, 10 + block / 30 * 8};
        box(world, at, at + Point{2, 2}, "stone");
    }
    world.step();
    CHECK(world.bodies() < 300);
    CHECK(world.world().body_cells.contains({11, 163}));
    run_ticks(world, 20);
    CHECK(world.bodies() == 600);
}

TEST_CASE("no body waits in the examples or in the benchmark", "[long]") {
    const std::string name =
        GENERATE("bridge", "boat", "dominoes", "demolition", "water-wheel", "power-plant", "bench/rubble");
    Sandbox world = load(source_file("scenes/" + name + ".json")).sandbox;
    for (int tick = 0; tick < (name == "bench/rubble" ? 300 : 900); ++tick) {
        world.step();
        CAPTURE(name, tick);
        REQUIRE(bodies_held_up(world) == 0);
    }
}

}  // namespace scree::test
