#include "bodies.hpp"
#include "testing.hpp"

namespace scree::test {
namespace {

// In turns.
float turning_over(Sandbox& world, int ticks) {
    float turned = 0;
    for (int tick = 0; tick < ticks; ++tick) {
        const Pose before = only_body(world).pose;
        world.step();
        turned += before.turn_to(only_body(world).pose);
    }
    return turned / full_turn;
}

}  // namespace

TEST_CASE("a pinned plank swings, comes to hang, and falls when the pin goes") {
    Sandbox world = blank({120, 120});
    loose_box(world, {58, 18}, {99, 22}, "wood");
    world.apply(Join{JointKind::Pin, {60, 20}});
    run_ticks(world, 45);
    CHECK(bounds_of_cells(world, "wood").left < 40);
    REQUIRE(settle(world, 6000));
    CHECK(bounds_of_cells(world, "wood").width() < 9);
    CHECK(bounds_of_cells(world, "wood").top == 18);
    SECTION("removed") {
        world.apply(Join{JointKind::None, {61, 21}});
    }
    SECTION("with its cell") {
        world.apply(Paint{Disc{{60, 20}, 1}, {.material = "empty"}});
    }
    run_ticks(world, 90);
    CHECK(bounds_of_cells(world, "wood").bottom == 120);
}

TEST_CASE("a hinge holds two bodies together, and stays with the piece that has its cell") {
    Sandbox world = blank({160, 160});
    loose_box(world, {20, 20}, {79, 24}, "wood");
    loose_box(world, {83, 20}, {112, 24}, "copper");
    for (const int x : {50, 70}) world.apply(Join{JointKind::Pin, {x, 22}});
    world.apply(Join{JointKind::Hinge, {81, 22}});
    box(world, {30, 20}, {33, 24}, "empty");
    run_ticks(world, 400);
    CHECK(world.bodies() == 3);
    CHECK(world.world().body_set.joints.size() == 3);
    const Rect flap = bounds_of_cells(world, "copper");
    CHECK(flap.top < 27);
    CHECK(flap.bottom > 38);
    CHECK(world.material_at({40, 22}).name == "wood");
}

TEST_CASE("a rope is slack until its length, and lets go of terrain that has gone") {
    Sandbox world = blank({80, 120});
    box(world, {30, 0}, {50, 4}, "wood");
    loose_box(world, {35, 10}, {45, 20}, "iron");
    world.apply(Join{.kind = JointKind::Rope, .at = {40, 4}, .to = Point{40, 10}, .length = 50});
    REQUIRE(settle(world, 600));
    CHECK(bounds_of_cells(world, "iron").top == 54);
    box(world, {30, 0}, {50, 4}, "empty");
    run_ticks(world, 60);
    CHECK(bounds_of_cells(world, "iron").bottom == 120);
}

TEST_CASE("a motor turns only while its terminal is live") {
    Sandbox world = blank({80, 80});
    world.apply(Paint{Disc{{40, 40}, 15}, {.material = "wood", .body = true}});
    box(world, {2, 2}, {20, 2}, "copper");
    world.apply(Join{.kind = JointKind::Motor, .at = {40, 40}, .to = Point{20, 2}, .spin = -0.5});
    CHECK(std::abs(turning_over(world, 90)) < 0.01F);
    box(world, {0, 0}, {1, 4}, "battery");
    run_ticks(world, 30);
    CHECK(turning_over(world, 240) == Approx(-2).margin(0.05));
    box(world, {0, 0}, {1, 4}, "empty");
    CHECK(settle(world, 600));
}

TEST_CASE("a generator pulses faster as it turns") {
    const auto pulses_at = [](double spin) {
        Sandbox world = blank({80, 80});
        world.apply(Paint{Disc{{40, 40}, 15}, {.material = "wood", .body = true}});
        box(world, {2, 2}, {2, 2}, "copper");
        world.apply(Join{JointKind::Generator, {40, 40}, Point{2, 2}});
        int pulses = 0;
        for (int tick = 0; tick < 600; ++tick) {
            world.apply(Paint{Disc{{40, 40}}, {.spin = spin}});
            const bool was_live = world.is_charged({2, 2});
            world.step();
            pulses += world.is_charged({2, 2}) && !was_live ? 1 : 0;
        }
        return pulses;
    };
    CHECK(pulses_at(0) == 0);
    CHECK(pulses_at(0.05) == Approx(16).margin(2));
    CHECK(pulses_at(-0.15) == Approx(48).margin(3));
}

TEST_CASE("the hand lifts a body out of the sand, and throws it") {
    Sandbox world = blank({400, 160});
    box(world, {0, 140}, {399, 159}, "sand");
    loose_box(world, {40, 135}, {55, 150}, "wood");
    settle(world, 200);
    world.apply(Tug{{48, 60}, Point{48, 140}});
    const auto drag = [&](Point from, Point step, int ticks) {
        for (int tick = 0; tick < ticks; ++tick) {
            world.apply(Tug{from + step * tick});
            world.step();
        }
    };
    drag({48, 60}, {}, 90);
    CHECK(bounds_of_cells(world, "wood").grown(1).contains({48, 60}));
    drag({48, 60}, {4, -1}, 15);
    run_ticks(world, 90);
    CHECK(bounds_of_cells(world, "wood").left > 200);
    CHECK(bounds_of_cells(world, "wood").bottom > 135);
}

TEST_CASE("a joint with nothing to fasten gives a notice") {
    Sandbox world = blank({20, 20});
    world.apply(Join{JointKind::Pin, {5, 5}});
    CHECK(world.world().body_set.joints.empty());
    CHECK(world.take_notices().size() == 1);
    CHECK_THROWS_AS(world.apply(Join{JointKind::Rope, {5, 5}}), Error);
}

}  // namespace scree::test
