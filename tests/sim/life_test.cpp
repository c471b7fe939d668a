#include <algorithm>

#include "testing.hpp"
#include "world.hpp"

namespace scree::test {
namespace {

Sandbox bed(const std::string& seed, const std::string& ground = "wet soil") {
    Sandbox world = blank({90, 110}, 1);
    box(world, {0, 100}, {89, 109}, ground);
    for (const int x : {20, 45, 70}) box(world, {x, 99}, {x, 99}, seed);
    return world;
}

std::int64_t count(const Sandbox& world, const std::string& material) {
    return world.counts()[material];
}

}  // namespace

TEST_CASE("a cloud rains, the rain soaks down, and seeds sprout in it") {
    Sandbox world = bed("grass seed", "soil");
    box(world, {0, 20}, {89, 50}, "cloud");
    run_ticks(world, 1200);
    CHECK(cells_of(world, "wet soil").back().y > 104);
    CHECK(count(world, "grass") > 3);
}

TEST_CASE("seeds grow within five seconds on wet soil, and not on dry") {
    using Case = std::pair<const char*, const char*>;
    const Case plant =
        GENERATE(Case{"grass seed", "grass"}, Case{"flower seed", "petals"}, Case{"tree seed", "trunk"});
    Sandbox wet = bed(plant.first);
    Sandbox dry = bed(plant.first, "soil");
    run_ticks(wet, 300);
    run_ticks(dry, 300);
    CHECK(count(wet, plant.second) >= 9);
    CHECK(count(dry, plant.first) == 3);
}

TEST_CASE("trees fruit and reseed, and wither when dry", "[long]") {
    Sandbox world = bed("tree seed");
    std::map<std::string, int> seen;
    run_ticks(world, 500);
    for (int look = 0; look < 1500; ++look) {
        world.apply(Paint{Box{{0, 0}, {89, 109}}, {.material = "wet soil", .over = "soil"}});
        run_ticks(world, 20);
        for (const auto& entry : world.counts()) ++seen[entry.first];
    }
    CHECK(seen["fruit"] > 0);
    CHECK(seen["tree seed"] > 0);
    CHECK(seen["leaves"] == 1500);
    for (const char* damp : {"wet soil", "compost"})
        world.apply(Paint{Box{{0, 0}, {89, 109}}, {.material = "sand", .over = damp}});
    run_ticks(world, 4000);
    CHECK(count(world, "leaves") + count(world, "trunk") == 0);
    CHECK(count(world, "wood") > 50);
}

TEST_CASE("a vine climbs a wall") {
    Sandbox world = blank({30, 80});
    box(world, {15, 0}, {20, 79}, "stone");
    box(world, {14, 79}, {14, 79}, "vine");
    run_ticks(world, 900);
    CHECK(cells_of(world, "vine").front().y < 50);
    CHECK(settle(world, 4000));
}

TEST_CASE("ants dig tunnels that stay open, and carry out what they dig") {
    Sandbox world = blank({60, 60});
    box(world, {0, 20}, {59, 59}, "soil");
    box(world, {28, 19}, {32, 19}, "ant");
    run_ticks(world, 2500);
    CHECK(count(world, "ant") == 5);
    CHECK(std::ranges::count_if(cells_of(world, "empty"), [](Point at) { return at.y > 21; }) > 40);
    CHECK(std::ranges::count_if(cells_of(world, "soil"), [](Point at) { return at.y < 20; }) > 30);
    // Each ant may have a cell in its jaws.
    CHECK(count(world, "soil") + count(world, "burrow") >= 60 * 40 - 5);
}

TEST_CASE("a fish swims about in water, and dies out of it") {
    Sandbox world = blank({100, 40});
    box(world, {0, 10}, {99, 39}, "water");
    box(world, {50, 2}, {50, 2}, "fish");
    int furthest = 0;
    for (int look = 0; look < 30; ++look) {
        run_ticks(world, 30);
        const Point at = cells_of(world, "fish").at(0);
        REQUIRE(at.y >= 9);
        furthest = std::max(furthest, std::abs(at.x - 50));
    }
    CHECK(furthest > 15);
    world.apply(Paint{Box{{0, 0}, {99, 39}}, {.material = "empty", .over = "water"}});
    run_ticks(world, 900);
    CHECK(count(world, "fish") == 0);
}

TEST_CASE("a slug crawls until it meets salt") {
    Sandbox world = blank({40, 10});
    box(world, {5, 2}, {5, 2}, "slug");
    run_ticks(world, 60);
    CHECK(cells_of(world, "slug").at(0).y == 9);
    CHECK(cells_of(world, "slug").at(0).x != 5);
    box(world, {30, 9}, {39, 9}, "salt");
    run_ticks(world, 6000);
    CHECK(count(world, "slug") == 0);
}

TEST_CASE("a spout pours what it is of, and a drain swallows it") {
    Sandbox world = blank({9, 30});
    box(world, {4, 0}, {4, 0}, "spout");
    world.apply(Paint{Disc{{1, 0}}, {.material = "spout", .of = "gravel"}});
    run_ticks(world, 60);
    CHECK(count(world, "water") > 20);
    CHECK(count(world, "gravel") > 20);
    box(world, {0, 0}, {8, 0}, "empty");
    box(world, {0, 29}, {8, 29}, "drain");
    CHECK(settle(world, 300));
    CHECK(world.counts() == Counts{{"drain", 9}});
}

TEST_CASE("a cloner copies what touches it, through its whole length") {
    Sandbox world = blank({40, 30});
    box(world, {5, 10}, {34, 10}, "cloner");
    CHECK(settle(world, 5));
    box(world, {6, 0}, {6, 0}, "oil");
    run_ticks(world, 90);
    CHECK(count(world, "oil") > 100);
    CHECK(world.world().grid.row(OfPlane, 10)[34] == world.world().materials().id_of("oil"));
}

TEST_CASE("a filter of any thickness passes liquid and holds powder") {
    Sandbox world = blank({10, 60});
    box(world, {0, 20}, {9, 19 + GENERATE(1, 15)}, "filter");
    box(world, {0, 14}, {9, 18}, "water");
    box(world, {0, 0}, {9, 1}, "sawdust");
    REQUIRE(settle(world, 2000));
    CHECK(count(world, "water") == 50);
    CHECK(cells_of(world, "water").front().y == 55);
    CHECK(cells_of(world, "sawdust").back().y == 19);
}

}  // namespace scree::test
