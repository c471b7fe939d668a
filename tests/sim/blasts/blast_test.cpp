#include <numbers>

#include "../flow/liquids.hpp"
#include "blasts.hpp"
#include "bodies.hpp"
#include "save/save_file.hpp"

namespace scree::test {
namespace {

// Returns the cells of the hole that a charge leaves, when it is half sunk in the ground.
int hole_left(const std::string& ground, int radius) {
    Sandbox world = blank({320, 200});
    box(world, {0, 130}, {319, 199}, ground);
    set_off(world, {160, 130}, radius);
    run_ticks(world, 130);
    return open_cells_in(world, {0, 130, 320, 200});
}

}  // namespace

TEST_CASE("a crater is three times its charge's buried part, and grows with the charge", "[long]") {
    std::vector<int> holes;
    for (const int radius : {4, 8, 16}) {
        CAPTURE(radius);
        holes.push_back(hole_left("concrete", radius));
        CHECK(holes.back() >= 3 * (std::numbers::pi * radius * radius / 2 + radius));
    }
    CHECK(holes[1] > 2 * holes[0]);
    CHECK(holes[2] > 2 * holes[1]);
}

TEST_CASE("stronger ground has a smaller crater", "[long]") {
    const int in_clay = hole_left("clay", 8);
    const int in_stone = hole_left("stone", 8);
    CHECK(in_clay > in_stone);
    CHECK(in_stone > 2 * hole_left("steel", 8));
}

TEST_CASE("a blast throws what it digs beyond its crater, scorches the rim and leaves smoke") {
    Sandbox world = blank({256, 160});
    box(world, {0, 120}, {255, 159}, "stone");
    const std::int64_t stone = world.counts()["stone"];
    set_off(world, {128, 120}, 7);
    CHECK(world.world().particles.size() > 200);
    CHECK(world.counts()["fire"] > 100);
    // What is in flight is counted, and only the nearest of it has turned to dust.
    CHECK(world.counts()["gravel"] > (stone - world.counts()["stone"]) / 2);
    run_ticks(world, 90);
    CHECK(count_in(world, "gravel", {0, 0, 95, 120}) > 30);
    CHECK(count_in(world, "gravel", {161, 0, 256, 120}) > 30);
    CHECK(count_in(world, "smoke", {98, 0, 158, 120}) > 150);
    // Clean boulders have fallen back in, so the floor is found from below.
    int scorched = 0;
    for (Point at{118, 0}; at.x < 138; ++at.x) {
        for (at.y = 159; world.material_at(at - Point{0, 1}).name == "stone" &&
                         shade_bits::soot_of(world.world().grid.row(ShadePlane, at.y)[at.x]) == 0;)
            --at.y;
        scorched += shade_bits::soot_of(world.world().grid.row(ShadePlane, at.y)[at.x]) > 0 ? 1 : 0;
    }
    CHECK(scorched >= 16);
}

TEST_CASE("a wall one cell thick stops every part of a blast, however it slants") {
    const int slant = GENERATE(0, 37, 90);
    Sandbox world = blank({200, 90});
    box(world, {0, 0}, {199, 89}, "glass");
    box(world, {0, 0}, {50, 89}, "empty");
    world.apply(Paint{Line{{60, 0}, {60 + slant, 89}, 0}, {.material = "wall"}});
    const auto beyond = [&] {
        int cells = 0;
        for (int y = 0; y < 90; ++y) cells += count_in(world, "glass", {62 + slant * y / 89, y, 200, y + 1});
        return cells;
    };
    const int before = beyond();
    set_off(world, {38, 45}, 18);
    run_ticks(world, 40);
    CHECK(beyond() == before);
    CHECK(count_in(world, "glass", {51, 20, 60, 70}) < 9 * 50 / 4);
}

TEST_CASE("a buried charge heaves the ground") {
    Sandbox world = blank({200, 140});
    box(world, {0, 70}, {199, 139}, "soil");
    set_off(world, {100, 105}, 7);
    int highest = 70;
    for (int tick = 0; tick < 20; ++tick) {
        world.step();
        for (const Particle& each : world.world().particles) highest = std::min(highest, each.at.cell().y);
    }
    CHECK(highest < 60);
}

TEST_CASE("a charge under water makes a bubble and a plume") {
    Sandbox world = blank({160, 140});
    box(world, {0, 90}, {159, 139}, "water");
    const std::int64_t water = world.counts()["water"];
    set_off(world, {80, 116}, 7);
    CHECK(open_cells_in(world, {60, 105, 100, 130}) > 200);
    run_ticks(world, 10);
    CHECK(std::ranges::count_if(world.world().particles,
                                [](const Particle& each) { return each.at.y < 70; }) > 50);
    run_ticks(world, 120);
    CHECK(world.counts()["water"] + world.counts()["steam"] > water - 250);
}

TEST_CASE("a long charge digs a trench, and a blast sets off a charge nearby") {
    Sandbox world = blank({300, 100});
    box(world, {0, 70}, {299, 99}, "stone");
    box(world, {20, 68}, {220, 71}, "tnt");
    box(world, {230, 66}, {234, 69}, "tnt");
    set_off(world, {20, 70}, 1);
    run_ticks(world, 12);
    CHECK_FALSE(world.counts().contains("tnt"));
    for (int x = 30; x < 220; x += 10) CHECK(count_in(world, "stone", {x, 70, x + 10, 75}) < 10);
    CHECK(count_in(world, "stone", {0, 92, 300, 100}) == 300 * 8);
}

TEST_CASE("a blast throws a body that it cannot break") {
    Sandbox world = blank({300, 120});
    box(world, {0, 110}, {299, 119}, "wall");
    loose_box(world, {130, 102}, {137, 109}, "titanium");
    set_off(world, {100, 100}, 8);
    run_ticks(world, 40);
    CHECK(bounds_of_cells(world, "titanium").left > 160);
}

TEST_CASE("a blast has one future, whatever the threads and the sleep, and across a save") {
    const auto seed = static_cast<std::uint64_t>(GENERATE(1, 2));
    const auto quarry = [&](const Tuning& tuning) {
        Random random(seed);
        Sandbox world = blank({200, 110}, seed);
        world.tune(tuning);
        for (const char* const material :
             {"stone", "soil", "wood", "water", "brick", "lava", "wood", "glass"}) {
            const Point corner{random.between(0, 170), random.between(30, 100)};
            box(world, corner, corner + Point{random.between(8, 70), random.between(4, 40)}, material);
        }
        world.apply(SettingsChange{.gravity = random.gravity()});
        set_off(world, {random.between(70, 130), 70}, 7);
        return world;
    };
    Sandbox first = quarry({});
    Sandbox second = quarry({.threads = 2, .kernel = Kernel::Portable, .sleep = false});
    for (int round = 0; round < 6; ++round) {
        second = load_bytes(write_save(second), "save").sandbox;
        second.tune({.threads = 2, .sleep = round % 2 == 0});
        run_ticks(first, 3 + 6 * round);
        run_ticks(second, 3 + 6 * round);
        REQUIRE(first.hash() == second.hash());
    }
}

TEST_CASE("gunpowder bursts the stone that it is sealed in, but not a steel barrel") {
    const std::string casing = GENERATE("stone", "steel");
    Sandbox world = blank({100, 100});
    box(world, {0, 0}, {99, 99}, casing);
    disc(world, {50, 50}, 12, "gunpowder");
    disc(world, {50, 50}, 1, "fire");
    const std::int64_t before = world.counts()[casing];
    run_ticks(world, 40);
    CHECK((world.counts()[casing] < before - 300) == (casing == "stone"));
}

TEST_CASE("a blast sets off plutonium, which digs far more than TNT does", "[long]") {
    const auto dug_by = [](const std::string& fuel) {
        Sandbox world = blank({400, 220});
        box(world, {0, 100}, {399, 219}, "stone");
        box(world, {180, 90}, {220, 129}, fuel);
        const std::int64_t stone = world.counts()["stone"];
        set_off(world, {200, 84}, 5);
        run_ticks(world, 60);
        return stone - world.counts()["stone"];
    };
    CHECK(2 * dug_by("plutonium") > 3 * dug_by("tnt"));
}

TEST_CASE("a flame that is painted on fuel lights it") {
    Sandbox world = blank({40, 40});
    box(world, {0, 20}, {39, 39}, "paper");
    world.apply(Paint{Box{{10, 20}, {20, 24}}, {.material = "fire", .over = "open"}});
    run_ticks(world, 5);
    CHECK(world.counts()["fire"] > 0);
}

TEST_CASE("a large lump of plutonium runs away, and a small one does not") {
    const auto [radius, explodes] = GENERATE(std::pair{26, true}, std::pair{10, false});
    Sandbox world = blank({120, 120});
    disc(world, {60, 60}, radius + 4, "tungsten");
    disc(world, {60, 60}, radius, "plutonium");
    run_ticks(world, 20);
    const std::int64_t fuel = world.counts()["plutonium"];
    CHECK(world.counts().size() == 2);
    disc(world, {60, 60}, 2, "neutron");
    run_ticks(world, 100);
    CHECK((world.counts()["plutonium"] < fuel / 10) == explodes);
    CHECK((world.counts()["plutonium"] > fuel * 9 / 10) == !explodes);
}

TEST_CASE("two halves of plutonium go off when they are slammed together", "[long]") {
    const bool both = GENERATE(false, true);
    Sandbox world = blank({240, 100});
    world.apply(Paint{Box{{40, 60}, {69, 89}}, {.material = "plutonium", .velocity = Velocity{6, 0}}});
    if (both)
        world.apply(Paint{Box{{170, 60}, {199, 89}}, {.material = "plutonium", .velocity = Velocity{-6, 0}}});
    run_ticks(world, 400);
    CHECK((world.counts()["plutonium"] < 450) == both);
}

TEST_CASE("a nuclear blast levels a town, under a cloud whose cap is wider than its stem", "[long]") {
    Sandbox world = blank({640, 360});
    box(world, {0, 300}, {639, 359}, "stone");
    for (const int left : {100, 170, 240, 370, 440, 510})
        world.apply(Paint{Box{{left, 250}, {left + 34, 299}, 3}, {.material = "brick"}});
    disc(world, {320, 274}, 26, "iron");
    disc(world, {320, 274}, 24, "plutonium");
    disc(world, {320, 274}, 2, "neutron");
    const int upper_storeys = count_in(world, "brick", {0, 0, 640, 275});
    run_ticks(world, 180);
    CHECK(count_in(world, "brick", {0, 0, 640, 275}) < upper_storeys / 100);
    const auto width_at = [&](int top, int bottom) {
        int columns = 0;
        for (int x = 0; x < 640; x += 8)
            columns += count_in(world, "smoke", {x, top, x + 8, bottom}) > 12 ? 8 : 0;
        return columns;
    };
    CHECK(width_at(280, 310) > 0);
    CHECK(width_at(130, 220) > 2 * width_at(280, 310));
}

TEST_CASE("a host of buried particles comes up over several ticks, and none is lost") {
    constexpr int buried = 12'000;
    Sandbox world = blank({200, 320});
    box(world, {0, 160}, {199, 319}, "sand");
    const Cells cells = world.world().grid.cells();
    for (int index = 0; index < buried; ++index) {
        const Point at{index % 200, 300};
        world.world().particles.push_back(Particle::of(cells.get(cells.at(at)), at, {0, 2}));
    }
    run_ticks(world, 1);
    CHECK(std::ssize(world.world().particles) > buried / 2);
    CHECK(std::ssize(world.world().particles) < buried);
    run_ticks(world, 10);
    CHECK(world.world().particles.empty());
    CHECK(world.counts()["sand"] == 200 * 160 + buried);
}

TEST_CASE("charges that wait their turn scatter only once") {
    Sandbox world = blank({200, 120});
    for (int x = 0; x < 200; x += 2)
        world.apply(Paint{Disc{{x, 119}}, {.material = "nuke", .temperature = 3000}});
    run_ticks(world, 60);
    Counts counts = world.counts();
    CHECK(counts["nuke"] == 0);
    CHECK(counts["fallout"] > 0);
    const Catalogue all = builtin_materials();
    const auto nuke = std::ranges::find(all, "nuke", &Material::name);
    CHECK(static_cast<double>(counts["fallout"]) <= 100 * nuke->burns->scatters);
}

}  // namespace scree::test
