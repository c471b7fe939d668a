// Liquid works on bodies, grains and trapped air, and they on it.
#include "liquids.hpp"

namespace scree::test {
namespace {

// The bores are 16 and 48 wide.
Sandbox press() {
    Sandbox world = blank({160, 120});
    box(world, {10, 10}, {150, 115}, "wall");
    for (const auto& [left, right] : {std::pair{21, 36}, {90, 137}}) {
        box(world, {left, 10}, {right, 59}, "empty");
        box(world, {left, 60}, {right, 108}, "water");
    }
    box(world, {21, 100}, {137, 108}, "water");
    return world;
}

Sandbox siphon() {
    Sandbox world = blank({160, 140});
    box(world, {10, 30}, {70, 80}, "wall");
    box(world, {13, 30}, {67, 37}, "empty");
    box(world, {13, 38}, {67, 77}, "water");
    for (const int bore : {0, 3}) {
        const std::string material = bore == 0 ? "wall" : "water";
        box(world, {50 + bore, 15 + bore}, {95 - bore, 25 - bore}, material);
        box(world, {50 + bore, 15 + bore}, {60 - bore, 70}, material);
        box(world, {85 + bore, 15 + bore}, {95 - bore, 105}, material);
    }
    return world;
}

double left_in_tank(const Sandbox& world) {
    return count_in(world, "water", {13, 30, 50, 78}) / 37.0;
}

}  // namespace

TEST_CASE("a ram sinks until the water that it has raised weighs as much") {
    Sandbox world = press();
    loose_box(world, {21, 52}, {36, 59}, "stone");
    const Counts before = world.counts();
    REQUIRE(settle(world, 2000));
    const double head = 8 * world.material_at(bounds_of_cells(world, "stone").first()).density / 1000;
    CHECK(bounds_of_cells(world, "stone").top - 52 == Approx(head * 48 / 64).margin(2));
    CHECK(count_in(world, "water", {21, 10, 37, bounds_of_cells(world, "stone").top}) == 0);
    CHECK(world.counts() == before);
}

TEST_CASE("a small ram lifts a large one, and the store keeps the count through a save") {
    Sandbox world = press();
    loose_box(world, {21, 48}, {36, 59}, "gold");
    loose_box(world, {90, 52}, {137, 59}, "aluminium");
    const Counts before = world.counts();
    const TempFolder folder;
    bool has_stored = false;
    for (; world.tick() < 120; run_ticks(world, 5)) {
        has_stored = has_stored || !world.world().flow.store.empty();
        save(world, folder / "press.json");
        REQUIRE(load(folder / "press.json").sandbox.hash() == world.hash());
        REQUIRE(load(share_code(world)).sandbox.counts() == before);
    }
    CHECK(has_stored);
    CHECK(52 - bounds_of_cells(world, "aluminium").top ==
          Approx((bounds_of_cells(world, "gold").top - 48) / 3.0).margin(2));
    CHECK(bounds_of_cells(world, "aluminium").top < 42);
}

TEST_CASE("a pump raises a ram") {
    Sandbox world = blank({100, 120});
    box(world, {0, 90}, {99, 119}, "water");
    box(world, {36, 10}, {63, 100}, "wall");
    box(world, {40, 10}, {59, 79}, "empty");
    box(world, {40, 80}, {59, 96}, "water");
    box(world, {40, 97}, {59, 100}, "pump");
    loose_box(world, {40, 72}, {59, 79}, "aluminium");
    const Counts before = world.counts();
    run_ticks(world, 150);
    CHECK(bounds_of_cells(world, "aluminium").top < 55);
    CHECK(world.counts() == before);
}

TEST_CASE("a wide pump behind a narrow nozzle keeps up a jet") {
    Sandbox world = blank({160, 120});
    box(world, {0, 100}, {159, 119}, "water");
    box(world, {66, 85}, {94, 110}, "glass");
    box(world, {69, 90}, {91, 110}, "water");
    box(world, {80, 85}, {80, 90}, "water");
    box(world, {69, 104}, {91, 108}, "pump");
    run_ticks(world, 200);
    int aloft = 0;
    for (; world.tick() < 300; run_ticks(world, 10)) aloft += count_in(world, "water", {60, 0, 100, 65});
    CHECK(aloft > 150);
}

TEST_CASE("a lake topples a plank, and a surge carries a crate") {
    Sandbox world = blank({300, 120});
    loose_box(world, {80, 60}, {83, 119}, "wood");
    loose_box(world, {140, 106}, {153, 119}, "plastic");
    box(world, {0, 62}, {79, 119}, "water");
    run_ticks(world, 120);
    CHECK(bounds_of_cells(world, "wood").width() > 40);
    CHECK(bounds_of_cells(world, "plastic").left > 190);
}

TEST_CASE("waves rock a boat, which stays dry and comes to rest as deep as it weighs") {
    Sandbox world = blank({300, 140});
    box(world, {0, 90}, {299, 139}, "water");
    box(world, {0, 66}, {40, 89}, "water");
    loose_box(world, {150, 70}, {209, 95}, "plastic");
    box(world, {153, 70}, {206, 92}, "empty");
    float most = 0;
    for (; world.tick() < 300; world.step()) most = std::max(most, std::abs(only_body(world).pose.angle));
    CHECK(most > 0.06F);
    REQUIRE(settle(world, 3000));
    const Rect hull = bounds_of_cells(world, "plastic");
    const double draught = static_cast<double>(world.counts()["plastic"]) *
                           world.material_at(cells_of(world, "plastic")[0]).density / 1000 / 60;
    CHECK(hull.bottom - tops_of(world, "water")[static_cast<std::size_t>(hull.left > 20 ? 5 : 295)] ==
          Approx(draught).margin(2));
}

TEST_CASE("a paddle wheel drives a raft") {
    const double spin = GENERATE(-1.0, 1.0);
    Sandbox world = blank({500, 120});
    box(world, {0, 70}, {499, 119}, "water");
    // The wheel turns in a slot between two floats, which a frame joins.
    for (const int left : {190, 272}) loose_box(world, {left, 64}, {left + 38, 75}, "wood");
    for (const int left : {227, 272}) loose_box(world, {left, 40}, {left + 1, 64}, "wood");
    loose_box(world, {227, 40}, {273, 41}, "wood");
    world.apply(Paint{Line{{250, 46}, {250, 82}, 1}, {.material = "plastic", .body = true}});
    world.apply(Paint{Line{{232, 64}, {268, 64}, 1}, {.material = "plastic", .body = true}});
    loose_box(world, {227, 58}, {228, 62}, "battery");
    loose_box(world, {227, 56}, {228, 57}, "copper");
    world.apply(Join{.kind = JointKind::Motor, .at = {250, 64}, .to = Point{227, 57}, .spin = spin});
    run_ticks(world, 300);
    CHECK((bounds_of_cells(world, "wood").left - 190) * spin > 25);
}

TEST_CASE("a fast current picks up sand, and drops it where it slows") {
    Sandbox world = blank({300, 120});
    box(world, {0, 90}, {149, 119}, "stone");
    box(world, {70, 90}, {140, 99}, "wet sand");
    box(world, {0, 20}, {60, 89}, "water");
    box(world, {150, 100}, {299, 119}, "water");
    REQUIRE(settle(world, 3000));
    CHECK(count_in(world, "wet sand", {150, 108, 300, 120}) > 60);
    CHECK(world.counts()["wet sand"] == 710);
}

TEST_CASE("a bell keeps its air, awake and asleep, until its roof is holed") {
    const std::string gas = GENERATE("empty", "nitrogen");
    Sandbox world = blank({100, 120});
    box(world, {0, 30}, {99, 119}, "water");
    box(world, {30, 60}, {70, 100}, "wall");
    box(world, {33, 63}, {67, 100}, gas);
    run_ticks(world, 800);
    const Rect inside{33, 63, 68, 101};
    CHECK(!has_flow(world));
    CHECK(count_in(world, "water", inside) < inside.size().area() / 4);
    CHECK(count_in(world, "nitrogen", inside) == world.counts()["nitrogen"]);
    box(world, {46, 60}, {53, 62}, "water");
    run_ticks(world, 600);
    CHECK(count_in(world, "water", inside) > inside.size().area() * 9 / 10);
}

TEST_CASE("a siphon runs until it gulps air, and a hole in its crest stops it") {
    Sandbox world = siphon();
    SECTION("whole") {
        run_ticks(world, 500);
        CHECK(left_in_tank(world) == Approx(8).margin(4));
    }
    SECTION("holed") {
        box(world, {68, 15}, {76, 17}, "empty");
        run_ticks(world, 500);
        CHECK(left_in_tank(world) > 35);
    }
}

TEST_CASE("an upturned bottle glugs, and holds its water while its mouth is under the surface") {
    Sandbox world = blank({100, 140});
    box(world, {20, 10}, {80, 60}, "wall");
    box(world, {42, 60}, {58, 80}, "wall");
    box(world, {22, 12}, {78, 58}, "water");
    box(world, {44, 58}, {56, 80}, "water");
    const Rect inside{22, 12, 79, 59};
    SECTION("in the air") {
        int bubbles = 0;
        for (; world.tick() < 150; run_ticks(world, 5))
            bubbles = std::max(bubbles, count_in(world, "empty", {40, 40, 60, 59}));
        CHECK(bubbles > 60);
        run_ticks(world, 900);
        CHECK(count_in(world, "water", inside) < 100);
    }
    SECTION("in a basin") {
        world.apply(Paint{Box{{0, 70}, {99, 139}}, {.material = "water", .over = "empty"}});
        REQUIRE(settle(world, 1500));
        CHECK(count_in(world, "water", inside) > inside.size().area() * 97 / 100);
    }
}

TEST_CASE("heated gas presses on its vessel, and lets go as it cools") {
    const std::string gas = GENERATE("nitrogen", "empty");
    const bool flows = GENERATE(true, false);
    Sandbox world = blank({60, 60});
    world.apply(SettingsChange{.flow = flows});
    box(world, {9, 9}, {40, 40}, "wall");
    const Box inside{{10, 10}, {39, 39}};
    world.apply(Paint{inside, {.material = gas, .temperature = 820}});
    run_ticks(world, 20);
    CHECK(world.pressure_at({25, 25}) ==
          Approx(flows ? (world.temperature_at({25, 25}) - 20) / 100 : 0).margin(2));
    CHECK((world.pressure_at({25, 25}) > 3) == flows);
    world.apply(Paint{inside, {.temperature = 20}});
    run_ticks(world, 40);
    CHECK(world.pressure_at({25, 25}) == Approx(0).margin(0.5));
}

TEST_CASE("a light shell rises when it holds a light or a hot gas") {
    const auto [gas, celsius, rises] =
        GENERATE(std::tuple{"helium", 20.0, true}, std::tuple{"nitrogen", 230.0, true},
                 std::tuple{"nitrogen", 20.0, false}, std::tuple{"empty", 20.0, false});
    Sandbox world = blank({100, 200});
    world.apply(Paint{Ellipse{{20, 100}, {80, 160}}, {.material = "cloth", .body = true}});
    world.apply(Paint{Ellipse{{22, 102}, {78, 158}}, {.material = gas, .temperature = celsius}});
    run_ticks(world, 60);
    CHECK((bounds_of_cells(world, "cloth").top < 85) == rises);
    CHECK((bounds_of_cells(world, "cloth").top > 130) == !rises);
}

}  // namespace scree::test
