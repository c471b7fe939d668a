#include <algorithm>
#include <cmath>
#include <numbers>

#include "testing.hpp"

namespace scree::test {
namespace {

Point only(const Sandbox& world, std::string_view material) {
    const auto cells = cells_of(world, material);
    REQUIRE(cells.size() == 1);
    return cells.front();
}

// How far the one grain moves in that many ticks.
Point advance(Sandbox& world, int ticks) {
    const Point before = only(world, "sand");
    run_ticks(world, ticks);
    return only(world, "sand") - before;
}

Sandbox lone_grain(Size size, Point at, std::uint64_t seed = 0) {
    Sandbox world = blank(size, seed);
    box(world, at, at, "sand");
    return world;
}

Catalogue with_powder(double repose) {
    Catalogue materials = builtin_materials();
    materials.push_back(
        {.name = "grit", .state = State::Powder, .density = 1500, .colours = {0xff000000}, .repose = repose});
    return materials;
}

void check_pile(Sandbox& world, std::string_view material, double least, double most) {
    REQUIRE(settle(world, 3000));
    const std::vector<int> tops = tops_of(world, material);
    const auto peak = static_cast<int>(std::ranges::min_element(tops) - tops.begin());
    const int height = world.size().height - tops[static_cast<std::size_t>(peak)];
    const auto flank = static_cast<int>(0.85 * height / std::tan(most * std::numbers::pi / 180));
    for (const double slope :
         {slope_of(tops, peak - flank, peak - 3), -slope_of(tops, peak + 3, peak + flank)}) {
        CHECK(slope >= least);
        CHECK(slope <= most);
    }
}

}  // namespace

TEST_CASE("a grain speeds up from one cell a tick to eight, and stops when it lands") {
    Sandbox world = lone_grain({3, 600}, {1, 0}, GENERATE(range(0U, 5U)));
    CHECK(advance(world, 1) == Point{0, 1});
    const int early = advance(world, 4).y;
    CHECK(advance(world, 4).y > early);
    run_ticks(world, 30);
    CHECK(advance(world, 16) == Point{0, 127});
    CHECK(settle(world, 60));
    CHECK(only(world, "sand") == Point{1, 599});
    // Its speed is gone: given room again, it starts afresh.
    world.apply(SettingsChange{.gravity = Gravity{0, -1}});
    CHECK(advance(world, 1) == Point{0, -1});
}

TEST_CASE("a block falls as one at every speed") {
    Sandbox world = levelling({40, 500});
    box(world, {10, 0}, {29, 49}, GENERATE("sand", "water"));
    const std::string material = world.counts().begin()->first;
    for (int tick = 0; tick < 60; ++tick) {
        world.step();
        const auto cells = cells_of(world, material);
        REQUIRE(cells.back() - cells.front() == Point{19, 49});
    }
}

TEST_CASE("a grain that glances off a corner keeps about half its speed", "[long]") {
    Sandbox world = lone_grain({200, 600}, {50, 0}, GENERATE(range(0U, 8U)));
    box(world, {0, 300}, {50, 300}, "stone");
    while (only(world, "sand").x == 50) world.step();
    const Point gone = advance(world, 2);
    const double speed = std::hypot(gone.x, gone.y) / 2;
    CHECK(speed > 2.5);
    CHECK(speed < 5.7);
}

TEST_CASE("nothing tunnels through a thin wall at any speed") {
    const std::string material = GENERATE("sand", "water");
    const bool diamond = GENERATE(true, false);
    constexpr Point centre{150, 150};
    constexpr int radius = 140;
    Sandbox world = blank({301, 301});
    for (const int x : {-radius, radius}) {
        for (const int y : {-radius, radius}) {
            const Point corner = centre + (diamond ? Point{x, 0} : Point{x, y});
            for (const Point end : {Point{0, y}, Point{x, 0}})
                world.apply(Paint{Line{corner, centre + end}, {.material = "stone"}});
        }
    }
    world.apply(Paint{Disc{centre, 30}, {.material = material, .coverage = 0.6}});
    Random random(1);
    for (int turn = 0; turn < 12; ++turn) {
        const double angle = random.between(0, 7) * std::numbers::pi / 4 + turn % 2 * 0.3;
        world.apply(SettingsChange{.gravity = Gravity{4 * std::sin(angle), 4 * std::cos(angle)}});
        run_ticks(world, 45);
    }
    CHECK(std::ranges::all_of(cells_of(world, material), [&](Point at) {
        const Point off{std::abs(at.x - centre.x), std::abs(at.y - centre.y)};
        return (diamond ? off.x + off.y : std::max(off.x, off.y)) < radius;
    }));
}

TEST_CASE("a liquid drags on what sinks in it, and honey more than water") {
    const auto rows_in_a_second = [](const char* liquid) {
        Sandbox world = lone_grain({1, 400}, {0, 0});
        box(world, {0, 200}, {0, 399}, liquid);
        run_ticks(world, 80);
        return advance(world, 60).y;
    };
    CHECK(rows_in_a_second("water") < 60);
    CHECK(rows_in_a_second("water") > 20);
    CHECK(rows_in_a_second("honey") < 12);
}

TEST_CASE("what falls into water splashes") {
    const std::string falling = GENERATE("sand", "water");
    Sandbox world = blank({300, 260});
    box(world, {0, 200}, {299, 259}, "water");
    world.apply(Paint{Disc{{150, 20}, 15}, {.material = falling}});
    run_ticks(world, 48);
    CHECK(std::ranges::count_if(cells_of(world, "water"),
                                [](Point at) { return at.y < 192 && std::abs(at.x - 150) > 20; }) > 10);
}

TEST_CASE("poured sand rests at 30 to 35 degrees on both sides, and sleeps", "[long]") {
    const int radius = GENERATE(0, 2, 5);
    Sandbox world = blank({400, 200}, GENERATE(1U, 2U));
    while (world.tick() % 50 != 0 || world.counts()["sand"] < 5000) {
        world.apply(Paint{Disc{{200, 20}, radius}, {.material = "sand", .over = "open"}});
        world.step();
    }
    CAPTURE(radius);
    check_pile(world, "sand", 30, 35);
}

TEST_CASE("each powder has its own angle of repose") {
    const double repose = GENERATE(20.0, 33.0, 45.0, 55.0);
    Sandbox world({700, 300}, with_powder(repose));
    for (int tick = 0; tick < 2500; ++tick) {
        box(world, {349, 200}, {350, 200}, "grit");
        world.step();
    }
    CAPTURE(repose);
    check_pile(world, "grit", repose * 0.84, repose + 1);
}

TEST_CASE("a gas billows up and spreads evenly", "[long]") {
    Sandbox world = blank({160, 120}, GENERATE(1U, 2U));
    world.apply(Paint{Disc{{20, 100}, 18}, {.material = "helium"}});
    run_ticks(world, 3000);
    // An eddy gathers it here or there for a while, so this takes many looks.
    double left = 0;
    double high = 0;
    double all = 0;
    for (int look = 0; look < 100; ++look) {
        run_ticks(world, 37);
        for (const Point cell : cells_of(world, "helium")) {
            left += cell.x < 80 ? 1 : 0;
            high += cell.y < 40 ? 1 : 0;
            ++all;
        }
    }
    CHECK(left / all == Approx(0.5).margin(0.08));
    CHECK(high / all > 0.9);
}

}  // namespace scree::test
