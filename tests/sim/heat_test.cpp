#include <cmath>

#include "testing.hpp"
#include "world.hpp"

namespace scree::test {
namespace {

void put(Sandbox& world, Point from, Point to, const std::string& material, double celsius) {
    world.apply(Paint{Box{from, to}, {.material = material, .temperature = celsius}});
}

void hold(Sandbox& world, double celsius, int ticks) {
    for (int tick = 0; tick < ticks; ++tick) {
        world.apply(Paint{Box{{0, 0}, {999, 999}}, {.temperature = celsius}});
        world.step();
    }
}

std::int64_t total_energy(const Sandbox& sandbox) {
    std::int64_t total = 0;
    for (int y = 0; y < sandbox.size().height; ++y) {
        for (int x = 0; x < sandbox.size().width; ++x) total += sandbox.world().grid.energies(y)[x];
    }
    return total;
}

}  // namespace

TEST_CASE("two iron blocks in a box of wall meet half way, and no energy is lost") {
    // Across the corner of four tiles.
    Sandbox world = blank({100, 40});
    box(world, {0, 0}, {99, 39}, "wall");
    put(world, {44, 6}, {63, 25}, "iron", 0);
    put(world, {64, 6}, {83, 25}, "iron", 200);
    const std::int64_t before = total_energy(world);
    REQUIRE(settle(world, 12'000));
    CHECK(total_energy(world) == before);
    for (const Point at : cells_of(world, "iron")) REQUIRE(world.temperature_at(at) == Approx(100).margin(1));
    CHECK(world.temperature_at({43, 10}) == 20);
}

TEST_CASE("heat follows conductivity and heat capacity") {
    const auto far_end_of = [](const char* rod) {
        Sandbox world = blank({30, 1});
        box(world, {0, 0}, {29, 0}, rod);
        put(world, {0, 0}, {0, 0}, "hot plate", 200);
        run_ticks(world, 800);
        return world.temperature_at({20, 0});
    };
    CHECK(far_end_of("copper") > far_end_of("iron") + 10);
    CHECK(far_end_of("iron") > far_end_of("wood") + 10);

    // A cubic centimetre of water holds 4.18 J a degree, and one of lead 1.46.
    Sandbox world = blank({2, 1});
    put(world, {0, 0}, {0, 0}, "water", 10);
    put(world, {1, 0}, {1, 0}, "lead", 90);
    REQUIRE(settle(world, 2000));
    CHECK(world.temperature_at({0, 0}) == Approx(30.7).margin(0.3));
}

TEST_CASE("temperature travels with the cell") {
    Sandbox world = blank({70, 300});
    world.apply(SettingsChange{.gravity = Gravity{GENERATE(0.0, 0.1), 1}, .heat = false});
    put(world, {0, 0}, {20, 3}, "sand", 500);
    REQUIRE(settle(world, 900));
    for (const Point at : cells_of(world, "sand"))
        REQUIRE(world.temperature_at(at) == Approx(500).margin(0.01));
    CHECK(world.temperature_at({0, 0}) == 20);
}

TEST_CASE("ice water sits at 0 and a kettle at 100") {
    Sandbox jug = blank({20, 20});
    put(jug, {0, 0}, {19, 9}, "ice", -5);
    put(jug, {0, 10}, {19, 19}, "water", 25);
    REQUIRE(settle(jug, 60'000));
    for (const Point at : cells_of(jug, "water")) REQUIRE(jug.temperature_at(at) == Approx(0).margin(1));
    CHECK(jug.counts()["ice"] > 100);

    Sandbox kettle = blank({20, 60});
    kettle.apply(SettingsChange{.edges = Edges::Open});
    box(kettle, {0, 0}, {19, 59}, "wall");
    box(kettle, {1, 0}, {18, 39}, "empty");
    box(kettle, {1, 40}, {18, 57}, "water");
    put(kettle, {1, 58}, {18, 58}, "hot plate", 300);
    while (kettle.counts()["water"] > 200 && kettle.tick() < 20'000) kettle.step();
    REQUIRE(kettle.counts()["water"] <= 200);
    int boiling = 0;
    for (const Point at : cells_of(kettle, "water")) {
        REQUIRE(kettle.temperature_at(at) < 101);
        boiling += kettle.temperature_at(at) > 97 ? 1 : 0;
    }
    CHECK(boiling > 150);
}

TEST_CASE("water that is frozen, melted, boiled and condensed is all still there") {
    Sandbox world = blank({40, 40});
    box(world, {0, 30}, {39, 39}, "water");
    for (const auto& [celsius, phase] :
         {std::pair{-30, "ice"}, {30, "water"}, {150, "steam"}, {30, "water"}}) {
        hold(world, celsius, 60);
        CHECK(world.counts() == Counts{{phase, 400}});
    }
}

TEST_CASE("a melt sets into what it was") {
    const std::string solid = GENERATE("stone", "iron", "copper", "gold", "salt", "obsidian");
    Sandbox world = blank({8, 8});
    box(world, {0, 4}, {7, 7}, solid);
    hold(world, 1700, 5);
    CHECK(!world.counts().contains(solid));
    hold(world, 100, 30);
    CHECK(world.counts() == Counts{{solid, 32}});
}

TEST_CASE("extreme heat clamps and never wraps") {
    const double sign = GENERATE(1, -1);
    constexpr std::size_t batches = 16;
    const Catalogue materials = builtin_materials();
    Sandbox world = blank({50, 3});
    int x = 0;
    for (std::size_t index = GENERATE_COPY(range(std::size_t{0}, batches)); index < materials.size();
         index += batches, ++x)
        box(world, {x, 0}, {x, 1}, materials[index].name);
    for (int tick = 0; tick < 30; ++tick) {
        // Twice is enough for any cell, even one that a reaction has just made very cold or hot.
        for (int pass = 0; pass < 2; ++pass)
            world.apply(Paint{Box{{0, 0}, {999, 2}}, {.heat = sign * 10'000}});
        for (x = 0; x < world.size().width && tick > 0; ++x) {
            REQUIRE(world.temperature_at({x, 1}) == Approx(sign > 0 ? 10'000 : -273).margin(0.5));
        }
        world.step();
    }
}

TEST_CASE("hot liquid and gas rise") {
    const auto warmth_at_far_end = [](int hot_row, int far_row) {
        Sandbox world = blank({20, 60});
        box(world, {0, 0}, {19, 59}, "water");
        put(world, {0, hot_row}, {19, hot_row + 9}, "water", 90);
        run_ticks(world, 300);
        return world.temperature_at({10, far_row}) - 20;
    };
    CHECK(warmth_at_far_end(50, 0) > 10);
    CHECK(warmth_at_far_end(0, 59) < 1);

    const auto row_of_heavy_gas = [](double celsius) {
        Sandbox world = blank({60, 200});
        put(world, {20, 95}, {39, 104}, "carbon dioxide", celsius);
        run_ticks(world, 20);
        const auto cells = cells_of(world, "carbon dioxide");
        return cells.at(cells.size() / 2).y;
    };
    CHECK(row_of_heavy_gas(20) > 101);
    CHECK(row_of_heavy_gas(900) < 100);
}

TEST_CASE("everything comes to the temperature of the air, and then sleeps") {
    const double ambient = GENERATE(20, -40);
    Sandbox world = blank({80, 40});
    world.apply(SettingsChange{.ambient = ambient});
    put(world, {60, 12}, {67, 19}, "iron", 600);
    run_ticks(world, 30);
    CHECK(world.temperature_at({59, 15}) > ambient + 20);
    CHECK(world.temperature_at({10, 15}) == ambient);
    REQUIRE(settle(world, 20'000));
    CHECK(world.temperature_at({63, 15}) == Approx(ambient).margin(2));
}

TEST_CASE("inks heat, cool and crush what is there, and survive a save") {
    Sandbox world = scene(R"({"width": 3, "height": 1, "settings": {"heat": false}, "commands": [
        {"shape": "box", "from": [0, 0], "to": [2, 0], "material": "stone", "temperature": 50},
        {"tick": 1, "shape": "disc", "at": [0, 0], "heat": -80},
        {"tick": 1, "shape": "disc", "at": [1, 0], "crush": true},
        {"tick": 1, "shape": "disc", "at": [2, 0], "material": "Molten Gold", "temperature": 1500}]})");
    const TempFolder folder;
    save(world, folder / "a.json");
    world = load(folder / "a.json").sandbox;
    world.step();
    CHECK(world.temperature_at({0, 0}) == Approx(-30).margin(0.01));
    CHECK(world.material_at({1, 0}).name == "gravel");
    CHECK(world.temperature_at({1, 0}) == Approx(50).margin(0.01));
    world.apply(SettingsChange{.heat = true, .flow = false});
    hold(world, 20, 1);
    CHECK(world.material_at({2, 0}).name == "gold");
}

}  // namespace scree::test
