#include "scripting.hpp"

namespace scree::test {
namespace {

struct OnAFloor {
    static constexpr int floor = 100;

    OnAFloor() {
        box(world, {0, floor}, {199, 139}, "stone");
        world.apply(Spawn{"player", {50, floor - 1}});
        run_ticks(world, 10);
    }

    [[nodiscard]] ActorInfo me() const { return world.actors().at(0); }
    void hold(const Input& input, int ticks) {
        world.apply(input);
        run_ticks(world, ticks);
    }
    double highest_in(int ticks) {
        double y = me().y;
        for (int tick = 0; tick < ticks; ++tick, y = std::min(y, me().y)) world.step();
        return floor - 1 - y;
    }

    Sandbox world = blank({200, 140});
};

}  // namespace

TEST_CASE_METHOD(OnAFloor, "the character answers on the next tick, and stops at once") {
    const ActorInfo start = me();
    hold({.move = 1}, 1);
    CHECK(me().x > start.x);
    hold({.move = 1}, 59);
    const double reached = me().x;
    CHECK(reached - start.x == Approx(45).margin(2));
    hold({}, 30);
    CHECK(me().x - reached < 2);
    hold({.jump = true}, 1);
    CHECK(me().y < start.y);
}

TEST_CASE_METHOD(OnAFloor, "a tap is a hop, and a held jump hovers briefly") {
    hold({.jump = true}, 1);
    world.apply(Input{});
    CHECK(highest_in(60) < 10);
    world.apply(Input{.jump = true});
    const double height = highest_in(200);
    CHECK((height > 20 && height < 35));
    CHECK(me().y > floor - 2);
}

TEST_CASE_METHOD(OnAFloor, "a jump just after the edge still counts") {
    box(world, {60, floor}, {199, 139}, "empty");
    world.apply(Input{.move = 1});
    while (me().y < floor) world.step();
    world.apply(Input{.move = 1, .jump = true});
    CHECK(highest_in(14) > 9);
}

TEST_CASE_METHOD(OnAFloor, "the character runs over a heap, and past a stray cell at any height") {
    const int height = GENERATE(range(1, 11));
    box(world, {70, floor - height}, {70, floor - height}, "stone");
    world.apply(Paint{Disc{{130, floor - 12}, 11}, {.material = "sand"}});
    hold({}, 120);
    hold({.move = 1}, 220);
    CHECK(me().x > 170);
}

TEST_CASE_METHOD(OnAFloor, "the character pushes a crate, and flips a switch") {
    world.apply(Paint{Box{{60, floor - 10}, {69, floor - 1}}, {.material = "wood", .body = true}});
    hold({.move = 1}, 120);
    CHECK(mean_x(cells_of(world, "wood")) > 80);
    const int x = static_cast<int>(me().x) - 8;
    for (int part = 0; const char* const material : {"switch", "copper", "battery"})
        box(world, {x, floor - 5 - part}, {x, floor - 5 - part}, material), ++part;
    box(world, {x - 4, floor - 5}, {x - 1, floor - 5}, "copper");
    const auto carries = [&] {
        int live = 0;
        for (int tick = 0; tick < 30; ++tick, live += world.is_charged({x - 3, floor - 5}) ? 1 : 0)
            world.step();
        return live > 0;
    };
    const bool was_on = carries();
    hold({.aim = Point{x, floor - 5}, .use = true}, 20);
    CHECK(carries() != was_on);
}

TEST_CASE_METHOD(OnAFloor, "the character digs stone, but not granite") {
    box(world, {0, 125}, {199, 126}, "granite");
    hold({.aim = Point{50, 139}, .use = true}, 400);
    CHECK(me().y == Approx(124).margin(1));
}

TEST_CASE_METHOD(OnAFloor, "the character never sticks in a tunnel that it digs") {
    const int slope = GENERATE(range(-3, 4));
    box(world, {60, 0}, {199, floor}, "shale");
    for (int tick = 0; tick < 500; ++tick)
        hold({.move = 1,
              .aim = Point{static_cast<int>(me().x) + 40, static_cast<int>(me().y) - 4 + 4 * slope},
              .use = true},
             1);
    CHECK(me().x > 130);
}

TEST_CASE_METHOD(OnAFloor, "what the flask scoops up is poured out again, cell for cell") {
    const std::string material = GENERATE("water", "sand", "mercury");
    box(world, {56, floor}, {66, floor + 2}, material);
    hold({.aim = Point{62, floor + 1}, .use = true, .gear = Gear::Scoop}, 90);
    CHECK(world.counts()[material] < 10);
    hold({.aim = Point{20, floor - 20}, .use = true, .gear = Gear::Pour}, 200);
    CHECK(world.counts()[material] == 33);
    CHECK(mean_x(cells_of(world, material)) < 56);
}

TEST_CASE_METHOD(OnAFloor, "a bomb is thrown once for each press, and digs a crater") {
    world.apply(Equip{.bombs = 2});
    hold({.aim = Point{90, 80}, .use = true}, 2);
    hold({.aim = Point{90, 80}, .use = true, .gear = Gear::Bomb}, 300);
    CHECK(world.world().player.bombs == 1);
    CHECK(world.counts().at("stone") < 8000 - 20);
}

TEST_CASE_METHOD(OnAFloor, "the character swims up, and drowns if it dives for too long") {
    box(world, {0, 40}, {199, floor - 1}, "water");
    hold({.jump = true}, 160);
    CHECK(me().y < 55);
    hold({.down = true}, 1500);
    CHECK(world.world().player.has_died);
}

}  // namespace scree::test
