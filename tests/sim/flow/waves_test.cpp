// Liquid in bulk has inertia.
#include <numbers>
#include <span>

#include "liquids.hpp"

namespace scree::test {
namespace {

constexpr double two_pi = 2 * std::numbers::pi;

// Returns the ticks from the first time that the signal falls through zero to the second.
int period_of(Sandbox& world, const std::function<double()>& signal) {
    std::vector<int> falls;
    for (bool was_above = true; falls.size() < 2 && world.tick() < 1000; world.step()) {
        const double now = signal();
        if (was_above && now < -0.5) falls.push_back(static_cast<int>(world.tick()));
        if (std::abs(now) > 0.5) was_above = now > 0;
    }
    REQUIRE(falls.size() == 2);
    return falls[1] - falls[0];
}

Sandbox dam(const std::string& liquid = "water") {
    Sandbox world = blank({400, 200});
    box(world, {0, 70}, {129, 199}, liquid);
    return world;
}

}  // namespace

TEST_CASE("a tank sloshes with the period of its longest wave") {
    const auto [width, depth] = GENERATE(std::pair{200, 50}, std::pair{121, 62});
    Sandbox world = blank({width, 100});
    for (int x = 0; x < width; ++x) box(world, {x, 100 - depth - 10 + 20 * x / width}, {x, 99}, "water");
    const double number = std::numbers::pi / width;
    const double theory = two_pi / std::sqrt(flow_gravity * number * std::tanh(number * depth));
    const int side = width / 4;
    const int right = width;
    CHECK(period_of(world, [&] {
              return water_in_columns(world, 0, side) - water_in_columns(world, right - side, right);
          }) == Approx(theory).epsilon(0.15));
}

TEST_CASE("a U-tube swings with the period of its column") {
    const int left = GENERATE(8, 10);
    Sandbox world = blank({120, 200});
    box(world, {left - 1, 9}, {left + 96, 190}, "wall");
    for (const int x : {left, left + 84}) box(world, {x, 9}, {x + 11, 189}, "empty");
    box(world, {left, 40}, {left + 11, 189}, "water");
    box(world, {left + 84, 120}, {left + 95, 189}, "water");
    box(world, {left, 178}, {left + 95, 189}, "water");
    const double length = (184 - 40) + (184 - 120) + 84;
    CHECK(period_of(world, [&] {
              return water_in_columns(world, left, left + 12) - water_in_columns(world, left + 84, left + 96);
          }) == Approx(two_pi * std::sqrt(length / (2 * flow_gravity))).epsilon(0.15));
}

TEST_CASE("a burst dam climbs the far wall, and is flat and asleep within half a minute") {
    Sandbox world = dam();
    const double depth = water_in_columns(world, 0, 400);
    double surge = 0;
    for (; world.tick() < 200; run_ticks(world, 4))
        surge = std::max(surge, water_in_columns(world, 388, 400));
    CHECK(surge > 1.5 * depth);
    REQUIRE(settle(world, 30 * tick_rate - 200));
    const auto [highest, lowest] = std::ranges::minmax(tops_of(world, "water"));
    CHECK(lowest - highest <= 2);
    CHECK(water_in_columns(world, 0, 400) == depth);
    CHECK(!has_flow(world));
}

TEST_CASE("a dam surges alike under any of the four ways of gravity") {
    const Point down = GENERATE(Point{0, 1}, Point{0, -1}, Point{1, 0}, Point{-1, 0});
    Sandbox world = blank({160, 160});
    world.apply(SettingsChange{.gravity = Gravity{1.0 * down.x, 1.0 * down.y}});
    const auto cell = [&](int place, int height) {
        const int line = down.x + down.y > 0 ? 159 - height : height;
        return down.x == 0 ? Point{place, line} : Point{line, place};
    };
    box(world, cell(0, 0), cell(59, 79), "water");
    int most = 0;
    for (; world.tick() < 100; run_ticks(world, 4))
        most = std::max(most, count_in(world, "water", Rect::between(cell(152, 0), cell(159, 159))) / 8);
    CHECK(most > 45);
}

TEST_CASE("viscosity damps the surge") {
    const auto front_of = [](const std::string& liquid) {
        Sandbox world = dam(liquid);
        world.apply(SettingsChange{.heat = false});
        run_ticks(world, 45);
        return bounds_of_cells(world, liquid).right;
    };
    CHECK(front_of("water") > front_of("lava") + 40);
    CHECK(front_of("lava") > front_of("honey") + 20);
    CHECK(front_of("honey") > 140);
}

TEST_CASE("a dropped ball opens a cavity, a jet follows, and the waves reach the walls") {
    Sandbox world = blank({300, 200});
    box(world, {0, 100}, {299, 199}, "water");
    world.apply(Paint{Disc{{150, 26}, 13}, {.material = "gold", .body = true}});
    int cavity = 0;
    int jet = 0;
    int wave = 0;
    for (; world.tick() < 200; run_ticks(world, 2)) {
        cavity = std::max(cavity, count_in(world, "empty", {140, 104, 160, 140}));
        if (cavity > 200) jet = std::max(jet, count_in(world, "water", {146, 60, 154, 96}));
        wave = std::max(wave, count_in(world, "water", {0, 80, 8, 96}));
    }
    CHECK(cavity > 200);
    CHECK(jet > 20);
    CHECK(wave > 8);
}

TEST_CASE("a nozzle throws a jet up to a third of its head, wherever it lies on the blocks") {
    const int x = GENERATE(83, 84, 85, 86);
    Sandbox world = blank({160, 120});
    box(world, {0, 5}, {40, 110}, "wall");
    box(world, {38, 98}, {94, 110}, "wall");
    box(world, {78, 90}, {94, 100}, "wall");
    box(world, {2, 5}, {38, 108}, "water");
    box(world, {36, 101}, {92, 108}, "water");
    box(world, {x, 90}, {x + 2, 101}, "water");
    int most = 0;
    for (; world.tick() < 60; run_ticks(world, 2))
        most = std::max(most, count_in(world, "water", {60, 0, 110, 90 - 85 / 3}));
    CHECK(most > 10);
}

TEST_CASE("oil under water rises in plumes, and ends on top") {
    Sandbox world = blank({200, 120});
    box(world, {0, 40}, {199, 79}, "water");
    box(world, {0, 80}, {199, 119}, "oil");
    const Counts before = world.counts();
    run_ticks(world, 200);
    const std::vector<Point> oil = cells_of(world, "oil");
    const auto is_in_a_plume = [&](Point at) {
        return at.y < 70 && at.x > 0 && at.x < 199 && count_in(world, "oil", Rect::of(at).grown(1)) == 9;
    };
    CHECK(std::ranges::count_if(oil, is_in_a_plume) > 300);
    REQUIRE(settle(world, 4000));
    // A few cells may rest a row above or below the border between two liquids.
    CHECK(count_in(world, "oil", {0, 0, 200, 82}) == before.at("oil"));
    CHECK(world.counts() == before);
}

TEST_CASE("nothing leaks through a wall one cell thick, at any slant") {
    const int lean = GENERATE(0, 17, 45, 99);
    Sandbox world = blank({220, 100});
    world.apply(Paint{Line{{101, 0}, {101 + lean, 99}}, {.material = "wall"}});
    box(world, {0, 10}, {50, 99}, "water");
    run_ticks(world, 200);
    world.apply(Paint{Fill{{219, 0}}, {.material = "stone"}});
    world.apply(Paint{Box{{0, 0}, {219, 99}}, {.material = "empty", .over = "water"}});
    Sandbox dry = blank({220, 100});
    dry.apply(Paint{Line{{101, 0}, {101 + lean, 99}}, {.material = "wall"}});
    dry.apply(Paint{Fill{{219, 0}}, {.material = "stone"}});
    CHECK(world.counts() == dry.counts());
}

TEST_CASE("pipes too thin for the flow still join two tanks") {
    const auto [from, to] =
        GENERATE(std::pair{Point{40, 75}, Point{100, 75}}, std::pair{Point{40, 76}, Point{100, 52}});
    Sandbox world = blank({140, 80});
    box(world, {41, 0}, {99, 79}, "stone");
    for (const int thickness : {0, 1})
        world.apply(Paint{Line{from + Point{0, thickness}, to + Point{0, thickness}}, {.material = "empty"}});
    box(world, {0, 4}, {40, 79}, "water");
    run_ticks(world, 1500);
    CHECK(water_in_columns(world, 100, 140) > 20);
}

TEST_CASE("a lump of water falls freely, and in one piece") {
    const int top = GENERATE(5, 6, 7, 8);
    Sandbox world = blank({80, 300});
    box(world, {25, top}, {55, top + 25}, "water");
    run_ticks(world, 40);
    // It gains a quarter of a cell a tick for 32 ticks, and then keeps its top speed of 8.
    const int fallen = top + 32 * 32 / 8 + 8 * 8;
    CHECK(count_in(world, "water", {15, fallen - 15, 65, fallen + 35}) > 31 * 26 * 95 / 100);
}

TEST_CASE("a large froth clears by motion, and a small one flows") {
    const auto flows = [](Size size) {
        Sandbox world = blank({size.width + 40, size.height});
        box(world, {0, 0}, {size.width - 1, size.height - 1}, "water");
        world.apply(
            Paint{Box{{0, 0}, {size.width - 1, size.height - 1}}, {.material = "oil", .coverage = 0.2}});
        run_ticks(world, 3);
        return world.world().flow.carries({size.width / 2, size.height / 2});
    };
    CHECK(flows({80, 80}));
    CHECK(!flows({240, 160}));
}

TEST_CASE("a drain under a lake empties it") {
    Sandbox world = blank({100, 60});
    box(world, {0, 20}, {99, 59}, "water");
    box(world, {40, 58}, {60, 59}, "drain");
    run_ticks(world, 400);
    CHECK(water_in_columns(world, 0, 100) < 3);
}

TEST_CASE("a drip leaves a lake asleep, and each tool and a blast wake it") {
    Sandbox world = blank({200, 100});
    box(world, {0, 50}, {199, 99}, "water");
    box(world, {100, 10}, {100, 10}, "spout");
    for (; world.tick() < 100; world.step()) REQUIRE(!has_flow(world));
    const Ink ink =
        GENERATE(Ink{.wind = Velocity{4, 0}}, Ink{.coverage = 0.5, .stir = true, .velocity = Velocity{3, 0}},
                 Ink{.carry = Point{3, 0}, .velocity = Velocity{3, 0}}, Ink{.pressure = 200});
    for (int tick = 0; tick < 10; ++tick, world.step()) world.apply(Paint{Disc{{60, 56}, 12}, ink});
    CHECK(has_flow(world));
    run_ticks(world, 10);
    const std::vector<int> tops = tops_of(world, "water");
    const auto [highest, lowest] = std::ranges::minmax(std::span(tops).first(95));
    CHECK(lowest - highest > 4);
}

TEST_CASE("without the flow a dam only levels") {
    Sandbox world = dam();
    world.apply(SettingsChange{.flow = false});
    for (; world.tick() < 200; world.step()) REQUIRE(!has_flow(world));
    CHECK(water_in_columns(world, 388, 400) < 50);
}

}  // namespace scree::test
