// What the flow carries, and what liquids soak into.
#include "liquids.hpp"

namespace scree::test {
namespace {

int opacity_at(const Sandbox& world, Point at) {
    return static_cast<int>(world.world().grid.colours(at.y)[at.x] >> 24U);
}

// Water stands on a layer that lies on a filter.
Sandbox sieve(const std::string& layer, int thickness, bool flows = true) {
    Sandbox world = blank({20, 100});
    world.apply(SettingsChange{.flow = flows});
    box(world, {0, 70}, {19, 70}, "filter");
    box(world, {0, 70 - thickness}, {19, 69}, layer);
    box(world, {0, 50 - thickness}, {19, 69 - thickness}, "water");
    run_ticks(world, 2000);
    return world;
}

}  // namespace

TEST_CASE("a surge carries its heat and its colour along") {
    Sandbox world = blank({300, 100});
    box(world, {0, 20}, {99, 99}, "water");
    world.apply(Paint{Disc{{75, 75}, 14}, {.temperature = 80, .colour = 0xffff0000}});
    run_ticks(world, 40);
    std::vector<Point> warm = cells_of(world, "water");
    std::vector<Point> red = warm;
    std::erase_if(warm, [&](Point at) { return world.temperature_at(at) < 40; });
    std::erase_if(red, [&](Point at) { return opacity_at(world, at) < 80; });
    for (const std::vector<Point>& cells : {warm, red}) {
        CHECK(cells.size() > 400);
        CHECK(cells.size() < 1200);
        CHECK(mean_x(cells) > 120);
    }
}

TEST_CASE("two colours of water blend, and then rest") {
    Sandbox world = blank({12, 3});
    world.apply(Paint{Box{{0, 0}, {5, 2}}, {.material = "water", .colour = 0xffff0000}});
    world.apply(Paint{Box{{6, 0}, {11, 2}}, {.material = "water", .colour = 0xff0000ff}});
    REQUIRE(settle(world, 20'000));
    for (const int x : {0, 11}) {
        const Colour colour = world.world().grid.colours(1)[x];
        CHECK((colour >> 16U & 255U) == Approx(128).margin(40));
        CHECK((colour & 255U) == Approx(128).margin(40));
    }
}

TEST_CASE("milk clouds water, but a drop of water does not turn a jug of milk") {
    Sandbox world = blank({60, 60});
    SECTION("milk in water") {
        box(world, {0, 30}, {59, 59}, "water");
        world.apply(Paint{Disc{{30, 15}, 8}, {.material = "milk"}});
        const auto cells = world.counts()["water"] + world.counts()["milk"];
        run_ticks(world, 1200);
        CHECK(world.counts() == Counts{{"water", cells}});
        CHECK(std::ranges::count_if(cells_of(world, "water"),
                                    [&](Point at) { return opacity_at(world, at) > 4; }) > cells / 2);
    }
    SECTION("water in milk") {
        box(world, {0, 30}, {59, 59}, "milk");
        box(world, {30, 29}, {30, 29}, "water");
        run_ticks(world, 600);
        CHECK(world.counts()["water"] < 20);
    }
}

TEST_CASE("water drains through gravel and leaves, and through a thin layer of sand") {
    const auto [layer, thickness] =
        GENERATE(std::pair{"gravel", 30}, std::pair{"leaves", 12}, std::pair{"sand", 6});
    const Sandbox world = sieve(layer, thickness);
    CHECK(count_in(world, "water", {0, 71, 20, 100}) + world.counts()["wet sand"] == 400);
    CHECK(count_in(sieve(layer, thickness, false), "water", {0, 0, 20, 70}) == 400);
}

TEST_CASE("water soaks only a little way into sand, which gives it back when heated") {
    Sandbox world = sieve("sand", 30);
    CHECK(world.counts()["wet sand"] == 9 * 20);
    CHECK(world.counts()["water"] == 400 - 9 * 20);
    world.apply(Paint{Box{{0, 0}, {19, 99}}, {.material = "empty", .over = "water"}});
    world.apply(SettingsChange{.heat = false, .air = false});
    for (int round = 0; round < 60; ++round, run_ticks(world, 30))
        world.apply(Paint{Box{{0, 0}, {19, 99}}, {.temperature = 150}});
    CHECK(world.counts() == Counts{{"filter", 20}, {"sand", 600}, {"steam", 9 * 20}});
}

TEST_CASE("wet sand stands steeper than dry") {
    const auto height_of = [](const std::string& material) {
        Sandbox world = blank({160, 80});
        box(world, {70, 20}, {89, 79}, material);
        REQUIRE(settle(world, 2000));
        return bounds_of_cells(world, material).height();
    };
    CHECK(height_of("wet sand") > height_of("sand") * 4 / 3);
}

TEST_CASE("poured iron fills its mould") {
    Sandbox world = blank({120, 100});
    box(world, {20, 70}, {100, 95}, "brick");
    box(world, {25, 70}, {95, 90}, "empty");
    world.apply(Paint{Box{{57, 10}, {63, 11}}, {.material = "spout", .of = "molten metal"}});
    run_ticks(world, 350);
    box(world, {57, 10}, {63, 11}, "empty");
    run_ticks(world, 2000);
    const std::vector<int> tops = tops_of(world, "iron");
    const auto [highest, lowest] = std::ranges::minmax(std::span(tops).subspan(25, 71));
    CHECK(lowest - highest <= 5);
    CHECK(count_in(world, "empty", {25, lowest, 96, 91}) < 10);
}

}  // namespace scree::test
