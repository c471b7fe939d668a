#include "save/save_file.hpp"
#include "testing.hpp"
#include "world.hpp"

namespace scree::test {
namespace {

constexpr Point planet_centre{160, 160};

Sandbox space_with(int radius) {
    Sandbox world = blank({320, 320});
    world.apply(SettingsChange{.gravity = Gravity{0, 0}, .attraction = 1});
    if (radius > 0) world.apply(Paint{Disc{planet_centre, radius}, {.material = "stone"}});
    return world;
}

// Returns the least and the greatest reach of the cells, over twelve directions from the middle.
std::pair<float, float> reach_of(const std::vector<Point>& cells, Vec middle = Vec::of(planet_centre)) {
    std::array<float, 12> reaches{};
    for (const Point at : cells) {
        const Vec out = Vec::of(at) - middle;
        float& reach =
            reaches[static_cast<std::size_t>((std::atan2(out.y, out.x) / full_turn + 1) * 12) % 12];
        reach = std::max(reach, out.length());
    }
    return {std::ranges::min(reaches), std::ranges::max(reaches)};
}

}  // namespace

TEST_CASE("a stone disc of radius 60 has normal gravity at its surface, and unseen mass cancels it") {
    Sandbox world = space_with(60);
    world.step();
    CHECK(world.world().gravity_at({160, 96}).y == Approx(60.0 / 64).epsilon(0.05));
    CHECK(world.world().gravity_at({280, 160}).x == Approx(-0.5).epsilon(0.05));
    world.apply(Paint{Disc{planet_centre}, {.mass = -static_cast<double>(world.counts()["stone"])}});
    world.step();
    CHECK(world.world().gravity_at({280, 160}).length() < 0.04);
}

TEST_CASE("a hot vessel among planets plays on from a save as it would have") {
    Sandbox world = space_with(0);
    world.apply(SettingsChange{.heat = true, .air = true, .flow = true});
    box(world, {100, 100}, {160, 160}, "wall");
    world.apply(Paint{Box{{108, 108}, {152, 152}}, {.material = "steam", .temperature = 600}});
    run_ticks(world, 40);
    REQUIRE(world.world().flow.plane(FlowSwell)[world.world().flow.block_at({130, 130})] > 0);
    const bool is_switched_off = GENERATE(false, true);
    world.apply(SettingsChange{.flow = !is_switched_off});
    Sandbox again = load_bytes(write_save(world), "save").sandbox;
    for (Sandbox* const each : {&world, &again}) each->apply(SettingsChange{.flow = true});
    CHECK(again.hash() == world.hash());
    for (Sandbox* const each : {&world, &again}) run_ticks(*each, 40);
    CHECK(again.hash() == world.hash());
}

TEST_CASE("an ocean lies evenly round a planet, and sleeps") {
    Sandbox world = space_with(60);
    box(world, {130, 45}, {190, 95}, "water");
    REQUIRE(settle(world, 900));
    const auto [least, most] = reach_of(cells_of(world, "water"));
    CHECK(least > 65);
    CHECK(most - least < 2.5);
}

TEST_CASE("dust gathers into a round world", "[long]") {
    Sandbox world = space_with(0);
    box(world, {0, 80}, {319, 240}, "sand", 0.25);
    REQUIRE(settle(world, 4000));
    const std::vector<Point> sand = cells_of(world, "sand");
    Vec middle;
    for (const Point at : sand) middle = middle + Vec::of(at) * (1 / static_cast<float>(sand.size()));
    const auto [least, most] = reach_of(sand, middle);
    CHECK(most < 1.25 * least);
}

TEST_CASE("an orbit keeps its radius for ten turns", "[long]") {
    Sandbox world = space_with(60);
    world.apply(Paint{Disc{{160, 40}, 5}, {.material = "iron", .velocity = Velocity{3.1, 0}, .body = true}});
    for (int tick = 0; tick < 2450; ++tick) {
        world.step();
        REQUIRE(Vec::of(world.world().body_set[0].bounds.middle() - planet_centre).length() ==
                Approx(120).epsilon(0.1));
    }
}

TEST_CASE("sand orbits at the speed at which a body does") {
    Sandbox world = space_with(60);
    world.apply(Paint{Disc{{160, 40}, 5}, {.material = "sand", .velocity = Velocity{3.1, 0}}});
    run_ticks(world, 500);
    const std::vector<Point> sand = cells_of(world, "sand");
    CHECK(
        2 * std::ranges::count_if(sand, [](Point at) { return Vec::of(at - planet_centre).length() > 80; }) >
        std::ssize(sand));
}

TEST_CASE("a light gas stays in a planet's air") {
    Sandbox world = space_with(60);
    world.apply(Paint{Disc{{160, 226}, 4}, {.material = "helium"}});
    run_ticks(world, 400);
    for (const Point at : cells_of(world, "helium"))
        REQUIRE(Vec::of(at - planet_centre).length() == Approx(90).margin(15));
}

TEST_CASE("under a planet, smoke rises outward and a person stands on the ground") {
    Sandbox world = space_with(60);
    world.apply(Paint{Disc{{160, 226}, 4}, {.material = "helium"}});
    world.apply(Spawn{"person", {90, 160}});
    run_ticks(world, 120);
    CHECK(std::ranges::min(cells_of(world, "helium"), {}, &Point::y).y > 235);
    for (int round = 0; round < 10; ++round) {
        run_ticks(world, 60);
        const ActorInfo person = world.actors().at(0);
        CHECK(std::hypot(person.x - planet_centre.x, person.y - planet_centre.y) == Approx(61).margin(2.5));
    }
}

TEST_CASE("the eraser takes an unseen mass, however it is spelt") {
    Sandbox world = blank({40, 40});
    world.apply(Paint{Disc{{20, 20}}, {.mass = 100}});
    REQUIRE(world.world().masses.size() == 1);
    world.apply(Paint{Disc{{20, 20}, 3}, {.material = "Empty"}});
    CHECK(world.world().masses.empty());
}

}  // namespace scree::test
