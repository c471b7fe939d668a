#include "bodies/body_shape.hpp"
#include "testing.hpp"

namespace scree::test {
namespace {

void add_block(Sandbox& world, Point from, Point to, const char* material = "iron") {
    world.apply(Paint{Box{from, to}, {.material = material, .body = true}});
}

void add_wheel(Sandbox& world, Point at, int radius) {
    world.apply(Paint{Disc{at, radius}, {.material = "wood", .body = true}});
}

Vec middle_of_body(const Sandbox& world, int index) {
    return Vec::of(world.world().body_set[index].bounds.middle());
}

}  // namespace

TEST_CASE("a hinged rod swings across its wheel, and drives a slider") {
    Sandbox world = blank({170, 90});
    add_wheel(world, {40, 45}, 18);
    add_block(world, {59, 44}, {118, 46}, "copper");
    add_block(world, {120, 39}, {132, 51}, "aluminium");
    world.apply(Join{.kind = JointKind::Motor, .at = {40, 45}, .spin = 0.4, .key = "a"});
    world.apply(Join{JointKind::Hinge, {59, 45}, Point{57, 45}});
    world.apply(Join{JointKind::Hinge, {118, 45}, Point{121, 45}});
    world.apply(Join{JointKind::Slider, {126, 45}, Point{168, 45}});
    world.apply(Input{.keys = {"a"}});
    const Counts before = world.counts();
    int strokes = 0;
    for (int tick = 0; tick < 460; ++tick) {
        world.step();
        const Vec piston = middle_of_body(world, 2);
        REQUIRE(std::abs(piston.y - 45) <= 1);
        if (strokes % 2 == 0 ? piston.x < 92 : piston.x > 123) ++strokes;
    }
    CHECK(strokes == 6);
    CHECK(world.counts() == before);
}

TEST_CASE("gears turn each other in the ratio of their sizes, and an edit reverses them") {
    Sandbox world = blank({100, 60});
    add_wheel(world, {30, 30}, 8);
    add_wheel(world, {56, 30}, 16);
    box(world, {5, 5}, {5, 5}, "battery");
    world.apply(Join{JointKind::Motor, {30, 30}, Point{5, 5}});
    world.apply(Join{JointKind::Pin, {56, 30}});
    world.apply(Join{JointKind::Gear, {32, 30}, Point{60, 30}});
    const BodySet& bodies = world.world().body_set;
    run_ticks(world, 60);
    CHECK(bodies[1].spin == Approx(-0.25 * one_turn_a_second).epsilon(0.05));
    world.apply(Join{.kind = JointKind::Motor, .at = {30, 30}, .spin = -1, .edit = true});
    run_ticks(world, 60);
    CHECK(bodies[1].spin == Approx(0.5 * one_turn_a_second).epsilon(0.05));
}

TEST_CASE("a pulley lifts the lighter load, a spring sags and bears, and a weld holds level") {
    Sandbox world = blank({200, 140});
    add_block(world, {10, 80}, {20, 90}, "wood");
    add_block(world, {40, 80}, {50, 90});
    world.apply(
        Join{.kind = JointKind::Pulley, .at = {15, 80}, .to = Point{45, 80}, .over = {{15, 10}, {45, 10}}});
    add_block(world, {90, 50}, {100, 60});
    world.apply(Join{.kind = JointKind::Spring, .at = {95, 55}, .to = Point{95, 20}, .stiffness = 1});
    add_block(world, {130, 50}, {190, 54});
    world.apply(Join{JointKind::Weld, {131, 52}});
    run_ticks(world, 400);
    CHECK(middle_of_body(world, 0).y < 45);
    // At one swing a second, a load sags by its gravity over the square of 2π/60.
    CHECK(middle_of_body(world, 2).y == Approx(55 + 14.6).margin(2));
    CHECK(middle_of_body(world, 3).y == Approx(52).margin(1));
}

TEST_CASE("a shot at the top speed crosses the default world, and stops at a wall one cell thick") {
    Sandbox world = blank({700, 360});
    box(world, {650, 0}, {650, 359}, "wall");
    world.apply(Paint{Disc{{10, 350}, 3}, {.material = "iron", .velocity = Velocity{14, -6}, .body = true}});
    float furthest = 0;
    for (int tick = 0; tick < 60; ++tick) {
        world.step();
        furthest = std::max(furthest, middle_of_body(world, 0).x);
    }
    CHECK((furthest > 635 && furthest < 650));
}

}  // namespace scree::test
