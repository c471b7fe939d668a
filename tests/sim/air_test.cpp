#include "testing.hpp"
#include "world.hpp"

namespace scree::test {
namespace {

void press(Sandbox& world, const Shape& shape, double pressure) {
    world.apply(Paint{shape, {.pressure = pressure}});
}

Sandbox open_world(Size size) {
    Sandbox world = blank(size);
    world.apply(SettingsChange{.edges = Edges::Open});
    return world;
}

// A bent pipe with walls one cell thick, closed at both ends.
bool pipe_passes(int width, Point offset) {
    Sandbox world = blank({80, 80});
    const auto both_legs = [&](int rim, const std::string& material) {
        box(world, offset + Point{8 - rim, 8 - rim}, offset + Point{60 + rim, 7 + width + rim}, material);
        box(world, offset + Point{61 - width - rim, 8 - rim}, offset + Point{60 + rim, 60 + rim}, material);
    };
    both_legs(1, "iron");
    both_legs(0, "empty");
    press(world, Box{offset + Point{8, 8}, offset + Point{23, 7 + width}}, 20);
    run_ticks(world, 200);
    CHECK(world.pressure_at({40, 40}) == 0);
    return world.pressure_at(offset + Point{60 - width / 2, 52}) > 1;
}

double strongest_pressure(Sandbox& world, Point at, int ticks) {
    double strongest = 0;
    for (; ticks > 0; --ticks) {
        world.step();
        strongest = std::max(strongest, world.pressure_at(at));
    }
    return strongest;
}

}  // namespace

TEST_CASE("a thin iron box holds its pressure, square or diamond, until it has a hole", "[long]") {
    const Point middle{60 + GENERATE(0, 1, 2, 3), 60 + GENERATE(0, 1, 3)};
    const bool diamond = GENERATE(false, true);
    CAPTURE(middle.x, middle.y, diamond);
    Sandbox world = open_world({120, 120});
    const std::array<Point, 4> corners =
        diamond ? std::array<Point, 4>{{{0, -36}, {36, 0}, {0, 36}, {-36, 0}}}
                : std::array<Point, 4>{{{-25, -25}, {25, -25}, {25, 25}, {-25, 25}}};
    for (std::size_t side = 0; side < 4; ++side)
        world.apply(
            Paint{Line{middle + corners[side], middle + corners[(side + 1) % 4]}, {.material = "iron"}});
    press(world, Fill{middle}, 100);
    run_ticks(world, 600);
    CHECK(world.pressure_at(middle) >= 95);
    for (Point at; at.x < 120; ++at.x) REQUIRE(world.pressure_at({at.x, 20}) == 0);
    CHECK(world.awake() == 0);

    const Point hole = middle + (diamond ? Point{16, -22} : Point{0, -25});
    box(world, hole, hole + Point{5, diamond ? 5 : 0}, "empty");
    run_ticks(world, 600);
    CHECK(std::abs(world.pressure_at(middle)) < 1);
}

TEST_CASE("pressure passes along a bent pipe three cells wide or more, at any offset", "[long]") {
    const auto passes_anywhere = [](int width) {
        bool all = true;
        for (int index = 0; index < 16; ++index) all = pipe_passes(width, {index % 4, index / 4}) && all;
        return all;
    };
    const int width = GENERATE(2, 3, 4, 5, 6);
    CHECK(passes_anywhere(width) == (width >= 3));
}

TEST_CASE("a blast is round, dies away, and lets the air sleep") {
    Sandbox world = blank({320, 320});
    world.apply(SettingsChange{.edges = GENERATE(Edges::Open, Edges::Solid)});
    press(world, Ellipse{{148, 148}, {171, 171}}, 100);
    std::array<double, 2> peaks{};
    for (int tick = 0; tick < 60; ++tick) {
        world.step();
        for (const Point at : {Point{2, 2}, {100, 130}, {37, 159}}) {
            for (const Point twin : {Point{319 - at.x, at.y}, {at.x, 319 - at.y}, {at.y, at.x}})
                REQUIRE(world.pressure_at(twin) == world.pressure_at(at));
        }
        peaks[0] = std::max(peaks[0], tick < 35 ? world.pressure_at({258, 160}) : 0);
        peaks[1] = std::max(peaks[1], tick < 35 ? world.pressure_at({230, 230}) : 0);
    }
    CHECK(peaks[0] > 2);
    CHECK(peaks[1] == Approx(peaks[0]).epsilon(0.15));
    CHECK(settle(world, 1500));
    CHECK(std::abs(world.pressure_at({160, 160})) < 0.6);
}

TEST_CASE("no input makes the air blow up") {
    Random random(GENERATE(range(0U, 6U)));
    Sandbox world = open_world({90, 70});
    world.apply(Paint{Box{{0, 0}, {89, 69}}, {.material = "wall", .coverage = random.between(0, 2) / 40.0}});
    for (int tick = 0; tick < 100; ++tick) {
        const Point at{random.between(0, 89), random.between(0, 69)};
        world.apply(Paint{Disc{at, random.between(2, 40)},
                          {.coverage = 0.8,
                           .pressure = random.between(-1, 1) * 1000.0,
                           .wind = Velocity{8, random.between(-1, 1) * 8.0}}});
        world.step();
        REQUIRE(std::abs(world.pressure_at(at)) <= 1000);
    }
    CHECK(settle(world, 3000));
}

TEST_CASE("glass gives way first, then wood, stone and steel, and wall never") {
    const auto bursts_at = [](const std::string& material) {
        for (double pressure = 4; pressure < 1000; pressure *= 1.3) {
            Sandbox world = open_world({40, 40});
            world.apply(Paint{Box{{8, 8}, {31, 31}, 1}, {.material = material}});
            press(world, Fill{{20, 20}}, pressure);
            run_ticks(world, 3);
            if (world.counts()[material] < 92) return pressure;
        }
        return 1000.0;
    };
    const std::array pressures{bursts_at("glass"), bursts_at("wood"), bursts_at("stone"), bursts_at("steel"),
                               bursts_at("wall")};
    CHECK(std::ranges::adjacent_find(pressures, std::greater_equal{}) == pressures.end());
    CHECK(pressures.back() == 1000);
}

TEST_CASE("a fan wears down a heap of sand") {
    const auto middle_with = [](double rate) {
        Sandbox world = blank({320, 180});
        world.apply(Paint{Disc{{100, 160}, 18}, {.material = "sand"}});
        settle(world, 300);
        world.apply(Paint{Box{{45, 150}, {50, 179}}, {.material = "fan", .rate = rate}});
        run_ticks(world, 300);
        return mean_x(cells_of(world, "sand"));
    };
    CHECK(middle_with(1) > middle_with(0) + 5);
}

TEST_CASE("wind moves gas most, then dust, then sand; and none with the air off") {
    const auto drift = [](const std::string& material, bool air) {
        Sandbox world = blank({300, 200});
        world.apply(SettingsChange{.air = air});
        box(world, {40, 60}, {49, 69}, material, 0.3);
        const double before = mean_x(cells_of(world, material));
        for (int tick = 0; tick < 25; ++tick) {
            world.apply(Paint{Box{{0, 0}, {299, 199}}, {.wind = Velocity{3, 0}}});
            world.step();
        }
        return mean_x(cells_of(world, material)) - before;
    };
    CHECK(drift("nitrogen", true) > drift("dust", true));
    CHECK(drift("dust", true) > drift("sand", true) + 10);
    CHECK(drift("sand", true) > 3);
    CHECK(std::abs(drift("dust", false)) < 2);
}

TEST_CASE("a fan's jet carries heat and curls back on itself, and a fire draws air up") {
    Sandbox world = blank({240, 160});
    world.apply(Paint{Box{{20, 72}, {31, 87}}, {.material = "fan", .rate = 0.7}});
    world.apply(Paint{Box{{40, 78}, {43, 81}}, {.material = "hot plate", .temperature = 900}});
    run_ticks(world, 200);
    CHECK(world.temperature_at({66, 77}) > 22);
    CHECK(world.temperature_at({14, 80}) == 20);
    CHECK(world.world().air.flow_at(block_of({100, 84})).x > flow_of_unit_wind);
    CHECK(world.world().air.flow_at(block_of({100, 140})).x < 0);

    Sandbox hearth = blank({120, 160});
    hearth.apply(Paint{Box{{50, 150}, {69, 159}}, {.material = "wood", .temperature = 500}});
    run_ticks(hearth, 200);
    CHECK(hearth.world().air.flow_at(block_of({60, 120})).y < -flow_of_unit_wind / 5);
}

TEST_CASE("pressure moves the boiling point, and boiling builds pressure") {
    const auto vessel = [](double pressure, double celsius) {
        Sandbox world = blank({32, 32});
        box(world, {0, 20}, {31, 31}, "water");
        press(world, Box{{0, 0}, {31, 31}}, pressure);
        world.apply(Paint{Box{{0, 20}, {31, 31}}, {.temperature = celsius}});
        return world;
    };
    Sandbox cooker = vessel(50, 130);
    run_ticks(cooker, 20);
    CHECK(!cooker.counts().contains("steam"));
    CHECK(cooker.temperature_at({16, 28}) == Approx(130).margin(2));
    Sandbox flask = vessel(0, 90);
    press(flask, Box{{0, 0}, {31, 31}}, -15);
    run_ticks(flask, 60);
    CHECK(flask.counts()["steam"] > 5);
    Sandbox boiler = vessel(0, 400);
    run_ticks(boiler, 200);
    CHECK(boiler.pressure_at({16, 5}) > 10);
}

TEST_CASE("a charge throws debris and sets off another, unless a wall is between") {
    const bool walled = GENERATE(false, true);
    Sandbox world = open_world({200, 120});
    box(world, {0, 110}, {199, 119}, "stone");
    box(world, {60, 96}, {73, 109}, "tnt");
    box(world, {40, 100}, {55, 109}, "gravel");
    box(world, {100, 104}, {105, 109}, "tnt");
    if (walled) box(world, {88, 0}, {88, 119}, "wall");
    world.apply(Paint{Disc{{66, 103}, 1}, {.temperature = 600}});
    run_ticks(world, 20);
    CHECK(cells_of(world, "gravel").front().y < 80);
    run_ticks(world, 60);
    CHECK(world.counts()["tnt"] == (walled ? 36 : 0));
}

TEST_CASE("each explosive has its own way") {
    const auto peak = [](const std::string& material, double coverage, const std::string& mixed_with = "") {
        Sandbox world = open_world({160, 160});
        world.apply(SettingsChange{.gravity = Gravity{0, 0}});
        const int radius = coverage < 1 ? 22 : 10;
        world.apply(Paint{Disc{{80, 80}, radius}, {.material = material, .coverage = coverage}});
        if (!mixed_with.empty())
            world.apply(Paint{Disc{{80, 80}, radius}, {.material = mixed_with, .coverage = 0.4}});
        world.apply(Paint{Disc{{80, 80 - radius}, 3}, {.material = "fire"}});
        return strongest_pressure(world, {80, 115}, 80);
    };
    CHECK(peak("tnt", 1) > 2 * peak("gunpowder", 1));
    CHECK(peak("hydrogen", 1, "oxygen") > 4 * peak("hydrogen", 1));
    CHECK(peak("dust", 0.2) > 1);

    const auto survives = [](int height) {
        Sandbox world = blank({40, 200});
        box(world, {18, 196 - height}, {21, 199 - height}, "nitroglycerine");
        run_ticks(world, 100);
        return world.counts().contains("nitroglycerine");
    };
    CHECK(survives(10));
    CHECK(!survives(150));
}

}  // namespace scree::test
