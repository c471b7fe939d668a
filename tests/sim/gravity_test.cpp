#include <algorithm>
#include <cmath>
#include <numbers>

#include "testing.hpp"

namespace scree::test {
namespace {

constexpr int side = 160;

Point quarter_turns(Point at, int turns) {
    for (; turns > 0; --turns) at = {at.y, side - 1 - at.x};
    return at;
}

// The cells of each material in each 20x20 square, after turning the world back upright.
std::map<std::string, std::array<int, 64>> outcome(int turns, std::uint64_t seed) {
    Sandbox world = blank({side, side}, seed);
    const auto put = [&](Point from, Point to, const char* material) {
        box(world, quarter_turns(from, turns), quarter_turns(to, turns), material);
    };
    put({0, 90}, {60, 92}, "stone");
    put({100, 100}, {102, 159}, "stone");
    put({30, 10}, {59, 60}, "sand");
    put({110, 5}, {150, 60}, "water");
    constexpr std::array<Gravity, 4> gravities{{{0, 1}, {1, 0}, {0, -1}, {-1, 0}}};
    world.apply(SettingsChange{.gravity = gravities.at(static_cast<std::size_t>(turns))});
    REQUIRE(settle(world, 3000));
    std::map<std::string, std::array<int, 64>> squares;
    for (const char* material : {"sand", "water"}) {
        for (const Point cell : cells_of(world, material)) {
            const Point upright = quarter_turns(cell, (4 - turns) % 4);
            ++squares[material].at(static_cast<std::size_t>(upright.y / 20 * 8 + upright.x / 20));
        }
    }
    return squares;
}

Gravity at_degrees(double degrees) {
    return {std::sin(degrees * std::numbers::pi / 180), std::cos(degrees * std::numbers::pi / 180)};
}

}  // namespace

TEST_CASE("under turned gravity a scene ends as its turned twin does") {
    const int turns = GENERATE(1, 2, 3);
    const auto upright = outcome(0, 1);
    const auto turned = outcome(turns, 2);
    for (const auto& entry : upright) {
        int cells = 0;
        int misplaced = 0;
        for (std::size_t square = 0; square < 64; ++square) {
            cells += entry.second.at(square);
            misplaced += std::abs(entry.second.at(square) - turned.at(entry.first).at(square));
        }
        CAPTURE(turns, entry.first);
        CHECK(misplaced / 2 < cells / 20);
    }
}

TEST_CASE("a pool's surface lies square to gravity", "[long]") {
    const double degrees = GENERATE(-30.0, 5.0, 30.0, 45.0, 55.0);
    Sandbox world = blank({120, 400});
    box(world, {0, 250}, {119, 399}, "water");
    world.apply(SettingsChange{.gravity = at_degrees(degrees)});
    CAPTURE(degrees);
    CHECK(settle(world, 1500));
    CHECK(slope_of(tops_of(world, "water"), 5, 114) == Approx(degrees).margin(1));
}

TEST_CASE("a grain falls along gravity") {
    const int degrees = GENERATE(range(0, 360, 25));
    Sandbox world = blank({601, 601});
    box(world, {300, 300}, {300, 300}, "sand");
    const Gravity gravity = at_degrees(degrees);
    world.apply(SettingsChange{.gravity = gravity});
    run_ticks(world, 45);
    const Point gone = cells_of(world, "sand").at(0) - Point{300, 300};
    CAPTURE(degrees);
    CHECK(gone.x * gravity.x + gone.y * gravity.y > 150);
    CHECK(std::abs(gone.x * gravity.y - gone.y * gravity.x) < 10);
}

TEST_CASE("both kernels agree on a mass that sets off at a slant and packs against a wall", "[long]") {
    const double degrees = GENERATE(-44.0, -30.0, 3.0, 30.0, 160.0, 215.0);
    const double strength = GENERATE(0.3, 1.0, 3.0);
    const std::string among = GENERATE("sand", "water", "smoke");
    const auto hashes = [&](Kernel kernel) {
        Sandbox world = blank({150, 260});
        world.tune({.kernel = kernel});
        // The tick decides whether the first step has a part across.
        run_ticks(world, strength > 1 ? 2 : 3);
        world.apply(Paint{Box{{0, 90}, {149, 170}}, {.material = "sand", .coverage = 0.6}});
        world.apply(Paint{Box{{0, 90}, {149, 130}}, {.material = among, .coverage = 0.1}});
        const Gravity gravity = at_degrees(degrees);
        world.apply(SettingsChange{.gravity = Gravity{gravity.x * strength, gravity.y * strength}});
        std::vector<std::uint64_t> seen;
        for (int round = 0; round < 10; ++round) {
            run_ticks(world, 5);
            seen.push_back(world.hash());
        }
        return seen;
    };
    CAPTURE(degrees, strength, among);
    CHECK(hashes(Kernel::Auto) == hashes(Kernel::Portable));
}

TEST_CASE("stronger gravity pulls harder") {
    const auto fallen = [](double strength) {
        Sandbox world = blank({1, 400});
        box(world, {0, 0}, {0, 1}, "sand");
        world.apply(SettingsChange{.gravity = Gravity{0, strength}});
        run_ticks(world, 20);
        return cells_of(world, "sand").at(0).y;
    };
    CHECK(fallen(0.1) > 0);
    CHECK(3 * fallen(0.1) < fallen(1));
    CHECK(3 * fallen(1) < 2 * fallen(4));
}

TEST_CASE("slides only go downhill") {
    // Tipped by 40 degrees, the left side of a 45 degree heap is nearly level, and the floor sheds sand.
    const Rows heap{"...s......", "..s#......", ".s##......", "s###......"};
    Sandbox world = world_from(heap);
    box(world, {4, 0}, {4, 3}, "stone");
    const Rows before = rows_of(world);
    world.apply(SettingsChange{.gravity = at_degrees(40)});
    CHECK(settle(world, 10));
    CHECK(rows_of(world) == before);

    for (const double degrees : {20.0, 40.0}) {
        Sandbox floor = world_from({"s....................."});
        floor.apply(SettingsChange{.gravity = at_degrees(degrees)});
        CHECK(settle(floor, 200));
        CHECK(cells_of(floor, "sand").at(0).x == (degrees > 33 ? 21 : 0));
    }
}

TEST_CASE("a flat bed of sand slides when it is tipped past its angle, and not before") {
    const auto heaped_at_wall = [](double degrees) {
        Sandbox world = blank({80, 60});
        box(world, {0, 40}, {79, 59}, "sand");
        world.apply(SettingsChange{.gravity = at_degrees(degrees)});
        REQUIRE(settle(world, 6000));
        return 40 - tops_of(world, "sand").back();
    };
    CHECK(heaped_at_wall(30) == 0);
    CHECK(heaped_at_wall(44) >= 4);
}

TEST_CASE("with no gravity nothing drifts") {
    Sandbox world = random_world(GENERATE(range(6U, 12U)), false);
    world.apply(SettingsChange{.gravity = Gravity{0, 0}});
    const std::vector<Colour> before = draw(world).pixels;
    CHECK(settle(world, 3));
    CHECK(draw(world).pixels == before);
}

TEST_CASE("grains keep their momentum as gravity turns or ends") {
    Sandbox world = blank({300, 600});
    box(world, {10, 0}, {10, 0}, "sand");
    run_ticks(world, 40);
    const Point before = cells_of(world, "sand").at(0);
    const double sideways = GENERATE(0.0, 1.0);
    world.apply(SettingsChange{.gravity = Gravity{sideways, 0}});
    run_ticks(world, 16);
    const Point gone = cells_of(world, "sand").at(0) - before;
    CHECK(gone.y == 127);
    CHECK((gone.x > 20) == (sideways > 0));
}

TEST_CASE("cells leave by whichever open edge is down") {
    Sandbox world = blank({150, 90});
    box(world, {40, 20}, {100, 60}, "sand", 0.5);
    box(world, {40, 20}, {100, 60}, "water", 0.5);
    world.apply(
        SettingsChange{.edges = Edges::Open, .gravity = at_degrees(GENERATE(0, 30, 90, 135, 180, 250))});
    CHECK(settle(world, 300));
    CHECK(world.counts().empty());
}

TEST_CASE("gravity past its limit is refused") {
    CHECK_THROWS_WITH(scene(R"({"width": 1, "height": 1, "settings": {"gravity": [3, 3]}})"),
                      says("too strong"));
    CHECK_THROWS_WITH(scene(R"({"width": 1, "height": 1, "settings": {"gravity": [1]}})"),
                      says("two numbers"));
    CHECK_THROWS_AS(blank({1, 1}).apply(SettingsChange{.gravity = Gravity{std::nan(""), 0}}), Error);
    CHECK(scene(R"({"width": 1, "height": 1, "settings": {"gravity": [2.83, -2.83]}})").settings().gravity ==
          Gravity{2.83, -2.83});
}

}  // namespace scree::test
