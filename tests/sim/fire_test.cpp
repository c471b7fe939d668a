#include <algorithm>

#include "testing.hpp"

namespace scree::test {
namespace {

void light(Sandbox& world, Point at, int radius = 2) {
    world.apply(Paint{Disc{at, radius}, {.material = "fire", .over = "open"}});
}

// The ticks that a rod 60 long, lit at one end, takes to be half gone.
std::uint64_t half_life_of(const std::string& fuel) {
    Sandbox world = blank({80, 60});
    box(world, {10, 50}, {69, 52}, fuel);
    while (world.counts()[fuel] > 90 && world.tick() < 20'000) {
        if (world.tick() < 200) light(world, {10, 54}, 3);
        run_ticks(world, 5);
    }
    return world.tick();
}

}  // namespace

TEST_CASE("fire rises, and dies without fuel") {
    Sandbox world = blank({40, 100});
    light(world, {20, 90}, 5);
    run_ticks(world, 15);
    CHECK(cells_of(world, "fire").front().y < 80);
    run_ticks(world, 60);
    CHECK(!world.counts().contains("fire"));
}

TEST_CASE("fire crosses a beam equally fast both ways", "[long]") {
    std::array<int, 2> reach{};
    for (std::uint64_t seed = 0; seed < 30; ++seed) {
        Sandbox world = blank({257, 48}, seed);
        box(world, {0, 30}, {256, 33}, "wood");
        world.apply(Paint{Box{{126, 30}, {130, 33}}, {.temperature = 700}});
        run_ticks(world, 900);
        for (const Point at : cells_of(world, "wood")) ++reach.at(at.x < 128 ? 0 : 1);
    }
    const int left = 30 * 128 * 4 - reach[0];
    const int right = 30 * 128 * 4 - reach[1];
    CHECK(left > 30 * 80);
    CHECK(left == Approx(right).epsilon(0.05));
}

TEST_CASE("a burnt-out world leaves ash and goes back to sleep") {
    Sandbox world = blank({90, 60});
    box(world, {20, 45}, {69, 59}, "wood");
    box(world, {20, 43}, {69, 44}, "fire");
    run_ticks(world, 300);
    CHECK(world.counts().contains("smoke"));
    CHECK(settle(world, 12'000));
    CHECK(world.counts()["ash"] > 30);
    CHECK(world.counts().size() == 1);
}

TEST_CASE("fuel needs an open side") {
    Sandbox world = blank({9, 9});
    box(world, {0, 0}, {8, 8}, "iron");
    box(world, {3, 3}, {5, 5}, "paper");
    world.apply(Paint{Box{{0, 0}, {8, 8}}, {.temperature = 800}});
    run_ticks(world, 200);
    CHECK(world.counts()["paper"] == 9);
    box(world, {4, 0}, {4, 2}, "empty");
    run_ticks(world, 300);
    CHECK(world.counts()["paper"] < 3);
}

TEST_CASE("water puts fire out") {
    Sandbox world = blank({60, 60});
    box(world, {0, 50}, {59, 59}, "wood");
    box(world, {0, 48}, {59, 49}, "fire");
    run_ticks(world, 80);
    REQUIRE(world.counts()["fire"] > 20);
    box(world, {0, 10}, {59, 29}, "water");
    run_ticks(world, 300);
    CHECK(!world.counts().contains("fire"));
    CHECK(world.counts()["wood"] > 500);
}

TEST_CASE("each fuel has its own pace") {
    CHECK(3 * half_life_of("paper") < half_life_of("wood"));
    CHECK(2 * half_life_of("wood") < half_life_of("coal"));
}

TEST_CASE("oil burns on top of water") {
    Sandbox world = blank({80, 60});
    box(world, {0, 45}, {79, 59}, "water");
    box(world, {0, 42}, {79, 44}, "oil");
    light(world, {5, 40});
    run_ticks(world, 900);
    CHECK(world.counts()["oil"] < 20);
    CHECK(world.counts()["water"] > 800);
}

TEST_CASE("a fuse creeps under water") {
    Sandbox world = blank({200, 12});
    box(world, {0, 0}, {199, 11}, "water");
    box(world, {0, 6}, {199, 6}, "fuse");
    world.apply(Paint{Box{{0, 5}, {3, 7}}, {.material = "fuse", .temperature = 900}});
    run_ticks(world, 600);
    CHECK(world.counts()["fuse"] == Approx(130).margin(30));
}

TEST_CASE("thermite cuts through iron") {
    Sandbox world = blank({80, 80});
    box(world, {0, 40}, {79, 45}, "iron");
    box(world, {28, 16}, {51, 39}, "brick");
    box(world, {30, 16}, {49, 39}, "thermite");
    world.apply(Paint{Disc{{40, 18}, 3}, {.temperature = 1500}});
    run_ticks(world, 1200);
    const auto fallen = [&](const char* metal) {
        return std::ranges::count_if(cells_of(world, metal), [](Point at) { return at.y > 50; });
    };
    CHECK(fallen("iron") + fallen("molten metal") > 40);
}

}  // namespace scree::test
