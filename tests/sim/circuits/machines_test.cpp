// The example machines do what their signs say.
#include "testing.hpp"
#include "world.hpp"

namespace scree::test {
namespace {

Sandbox machine(const std::string& name) {
    Sandbox world = load(source_file("scenes/" + name + ".json")).sandbox;
    REQUIRE(!world.signs().empty());
    return world;
}

}  // namespace

TEST_CASE("the cannon's shot reaches the tower, and brings it down", "[long]") {
    Sandbox world = machine("cannon");
    const std::int64_t steel = world.counts().at("steel");
    run_ticks(world, 150);
    REQUIRE(world.counts().contains("tnt"));
    run_ticks(world, 350);
    CHECK(!world.counts().contains("tnt"));
    CHECK(world.counts()["broken glass"] > 20);
    CHECK(world.counts().at("steel") == steel);
}

TEST_CASE("the boiler bursts, and the one with a valve does not", "[long]") {
    Sandbox world = machine("boiler");
    const auto panes = [&](bool left) {
        return std::ranges::count_if(cells_of(world, "glass"),
                                     [&](Point at) { return (at.x < 240) == left; });
    };
    const std::array before{panes(true), panes(false)};
    run_ticks(world, 1500);
    CHECK(panes(true) < before[0] - 20);
    CHECK(panes(false) == before[1]);
}

TEST_CASE("the wind tunnel's air speeds up past the wing, and takes the smoke along", "[long]") {
    Sandbox world = machine("wind-tunnel");
    run_ticks(world, 600);
    const auto wind = [&](Point at) { return world.world().air.flow_at(block_of(at)).x; };
    CHECK(wind({260, 140}) > wind({120, 140}));
    CHECK(wind({336, 196}) < wind({336, 140}));
    CHECK(mean_x(cells_of(world, "smoke")) > 250);
}

TEST_CASE("the fireworks burst high, and go on", "[long]") {
    Sandbox world = machine("fireworks");
    run_ticks(world, 1500);
    std::ptrdiff_t most = 0;
    for (int look = 0; look < 20; ++look) {
        run_ticks(world, 30);
        most = std::max(
            most, std::ranges::count_if(cells_of(world, "glitter"), [](Point at) { return at.y < 220; }));
    }
    CHECK(most > 200);
}

TEST_CASE("the thermostat keeps the bath near 50 degrees, by switching on and off", "[long]") {
    Sandbox world = machine("thermostat");
    run_ticks(world, 1000);
    int lit = 0;
    for (int look = 0; look < 200; ++look) {
        run_ticks(world, 20);
        lit += world.is_charged({86, 168}) ? 1 : 0;
        REQUIRE(world.temperature_at({236, 206}) == Approx(52).margin(9));
    }
    CHECK((lit > 5 && lit < 195));
}

TEST_CASE("the reactor is tamed by its rods, melts down without them, and is idle without graphite",
          "[long]") {
    Sandbox world = machine("reactor");
    const std::int64_t fuel = world.counts().at("uranium");
    const auto hottest = [&] {
        double most = 0;
        for (int look = 0; look < 100; ++look) {
            run_ticks(world, 40);
            most = std::max(most, world.temperature_at({136, 120}));
        }
        return most;
    };
    SECTION("as built") {
        CHECK(hottest() > 400);
        CHECK(world.counts().at("uranium") > fuel * 9 / 10);
        CHECK(world.counts()["molten metal"] < 20);
    }
    SECTION("with the wire cut") {
        box(world, {240, 100}, {240, 102}, "empty");
        run_ticks(world, 4000);
        CHECK(world.counts()["molten metal"] + world.counts()["lava"] > 100);
    }
    SECTION("without a moderator") {
        world.apply(Paint{Box{{0, 0}, {319, 179}}, {.material = "empty", .over = "graphite"}});
        CHECK(hottest() < 600);
    }
}

}  // namespace scree::test
