// The example power plant makes its light from steam, and from nothing else.
#include "testing.hpp"
#include "world.hpp"

namespace scree::test {
namespace {

constexpr int plant_warm_up = 900;  // ticks
// The lighthouse, and the first and last windows of the village.
constexpr std::array<Point, 3> plant_lamps{{{448, 97}, {370, 232}, {411, 232}}};

Sandbox power_plant() {
    Sandbox world = load(source_file("scenes/power-plant.json")).sandbox;
    REQUIRE(world.bodies() == 1);
    for (const Point at : plant_lamps) REQUIRE(std::ranges::count(cells_of(world, "lamp"), at) == 1);
    return world;
}

// Runs the plant, and counts the ticks on which that many of its lamps are lit.
int ticks_with_lamps(Sandbox& world, std::ptrdiff_t lit, int ticks) {
    int found = 0;
    for (int tick = 0; tick < ticks; ++tick) {
        run_ticks(world, 1);
        if (std::ranges::count_if(plant_lamps, [&](Point at) { return world.is_charged(at); }) == lit)
            ++found;
    }
    return found;
}

void cool_the_boiler(Sandbox& world) {
    world.apply(Paint{Box{{0, 0}, {479, 269}}, {.over = "hot plate", .temperature = 20}});
}

}  // namespace

TEST_CASE("the power plant keeps its lamps lit for 10,000 ticks, and loses no water", "[long]") {
    Sandbox world = power_plant();
    const BodySet& body_set = world.world().body_set;
    REQUIRE(body_set.joints.size() == 1);
    REQUIRE(body_set.joints.front().kind == JointKind::Generator);
    REQUIRE(body_set[0].spin == 0);
    REQUIRE_FALSE(world.counts().contains("fan"));
    REQUIRE_FALSE(world.counts().contains("battery"));
    const std::int64_t water = world.counts().at("water");

    run_ticks(world, plant_warm_up);
    CHECK(ticks_with_lamps(world, std::ssize(plant_lamps), 10'000) == 10'000);
    CHECK(world.counts()["water"] + world.counts()["steam"] == water);
    REQUIRE(world.bodies() == 1);
    // Twice what steady power needs.
    CHECK(body_set[0].spin > 0.5F * one_turn_a_second);
}

TEST_CASE("the power plant stays dark while its boiler is cold", "[long]") {
    Sandbox world = power_plant();
    cool_the_boiler(world);
    CHECK(ticks_with_lamps(world, 0, 3000) == 3000);
}

TEST_CASE("the power plant runs down without its heat or its pump", "[long]") {
    Sandbox world = power_plant();
    run_ticks(world, plant_warm_up);
    REQUIRE(world.is_charged(plant_lamps.front()));
    SECTION("with the boiler cooled") {
        cool_the_boiler(world);
    }
    SECTION("with the pump blocked") {
        world.apply(Paint{Box{{0, 0}, {479, 269}}, {.material = "wall", .over = "pump"}});
    }
    run_ticks(world, 5000);
    CHECK(ticks_with_lamps(world, 0, 500) == 500);
}

}  // namespace scree::test
