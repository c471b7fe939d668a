// Bodies as cells: burning, breaking, collapse, limits and editing.
#include "bodies.hpp"
#include "bodies/body_shape.hpp"
#include "disk.hpp"
#include "stamps.hpp"
#include "testing.hpp"

namespace scree::test {

TEST_CASE("a body that is cut becomes two, and without debris its crumbs turn into grains") {
    const bool debris = GENERATE(true, false);
    Sandbox world = blank({100, 40});
    world.apply(SettingsChange{.debris = debris});
    loose_box(world, {10, 38}, {89, 39}, "stone");
    box(world, {40, 38}, {42, 39}, "empty");
    box(world, {86, 38}, {87, 39}, "empty");
    run_ticks(world, 2);
    CHECK(world.bodies() == 2);
    CHECK(world.counts() == (debris ? Counts{{"stone", 150}} : Counts{{"gravel", 4}, {"stone", 146}}));
}

TEST_CASE("a body burns, melts and dissolves away") {
    Sandbox world = blank({60, 60});
    SECTION("burning") {
        world.apply(Paint{Box{{20, 54}, {39, 59}}, {.material = "wood", .temperature = 600, .body = true}});
    }
    SECTION("melting") {
        loose_box(world, {20, 50}, {29, 59}, "ice");
        world.apply(SettingsChange{.ambient = 400});
    }
    SECTION("dissolving") {
        box(world, {0, 20}, {59, 59}, "acid");
        loose_box(world, {20, 30}, {27, 37}, "iron");
    }
    REQUIRE(world.bodies() == 1);
    run_ticks(world, 3000);
    CHECK(world.bodies() == 0);
}

TEST_CASE("a body carries its heat and paint, and closes a circuit where it lands") {
    Sandbox world = blank({80, 80});
    box(world, {10, 76}, {29, 79}, "battery");
    box(world, {50, 76}, {69, 79}, "lamp");
    world.apply(Paint{Box{{20, 10}, {59, 15}},
                      {.material = "copper", .temperature = 300, .colour = 0xff102030, .body = true}});
    run_ticks(world, 10);
    CHECK_FALSE(world.is_charged({60, 78}));
    run_ticks(world, 90);
    CHECK(world.is_charged({60, 78}));
    CHECK(world.temperature_at({40, 73}) > 150);
    CHECK(world.world().grid.colours(73)[40] == 0xff102030);
    CHECK(world.world().grid.colours(12)[40] == 0);
}

TEST_CASE("glass shatters on a hard landing, and neither on a soft one nor as wood") {
    const auto after_fall = [](const std::string& material, int height) {
        Sandbox world = blank({120, 140});
        loose_box(world, {45, 110 - height}, {74, 139 - height}, material);
        run_ticks(world, 90);
        return world;
    };
    CHECK(after_fall("glass", 8).bodies() == 1);
    CHECK(after_fall("wood", 100).bodies() == 1);
    const Sandbox broken = after_fall("glass", 100);
    CHECK(broken.bodies() >= 5);
    CHECK(broken.counts().at("glass") + broken.counts().at("broken glass") == 900);
}

TEST_CASE("with collapse, terrain falls once it is cut from its support") {
    const bool collapse = GENERATE(true, false);
    Sandbox world = blank({200, 100});
    world.apply(SettingsChange{.collapse = collapse, .debris = false});
    box(world, {0, 20}, {149, 24}, "wood");  // from the edge
    box(world, {170, 40}, {172, 42}, "wall");
    box(world, {173, 40}, {190, 42}, "iron");
    box(world, {160, 90}, {199, 99}, "sand");
    box(world, {180, 70}, {189, 89}, "brick");
    run_ticks(world, 40);
    REQUIRE(world.bodies() == 0);
    SECTION("by the eraser") {
        box(world, {8, 20}, {12, 24}, "empty");
    }
    SECTION("by a blast") {
        world.apply(Paint{Disc{{10, 14}, 6}, {.pressure = 250}});
    }
    run_ticks(world, 90);
    CHECK((world.bodies() > 0) == collapse);
    CHECK((world.material_at({120, 22}).name == "wood") != collapse);
    CHECK(bounds_of_cells(world, "iron").top == 40);
}

TEST_CASE("with collapse, what is put back just as it was falls again") {
    Sandbox world = blank({40, 40});
    world.apply(SettingsChange{.collapse = true});
    for (int round = 0; round < 3; ++round) {
        box(world, {0, 0}, {39, 39}, "empty");
        box(world, {10, 10}, {19, 14}, "iron");
        run_ticks(world, 4);
        CHECK(world.bodies() == 1);
    }
}

TEST_CASE("a body that is full of pores has a simple outline") {
    Sandbox world = blank({80, 80});
    world.apply(Paint{Box{{10, 10}, {69, 69}}, {.material = "iron", .coverage = 0.8, .body = true}});
    world.step();
    const Body& body = *std::ranges::max_element(world.world().body_set.bodies, {},
                                                 [](const Body& each) { return each.members.size(); });
    CHECK(body.members.size() > 2500);
    CHECK(body.shape->pieces.size() < 100);
}

TEST_CASE("a file of format 1 keeps its bodies, their speeds and their joints") {
    Sandbox world = load(source_file("tests/fixtures/format-1-bodies.scree")).sandbox;
    const BodySet& body_set = world.world().body_set;
    REQUIRE(body_set.count() == 3);
    CHECK(body_set[0].members.size() == 60);
    CHECK(body_set[0].spin == Approx(0.5 * one_turn_a_second).epsilon(0.01));
    CHECK(body_set[0].pose.angle == Approx(8 * 0.5 * one_turn_a_second).epsilon(0.01));
    REQUIRE(body_set.joints.size() == 1);
    CHECK(body_set.joints.front().kind == JointKind::Rope);
    run_ticks(world, 200);
    CHECK(bounds_of_cells(world, "iron").bottom < 22);
    CHECK(bounds_of_cells(world, "wood").top > 30);
}

TEST_CASE("a body past a limit stays terrain, with a notice") {
    Sandbox world = blank({1100, 300});
    int expected = 0;
    SECTION("of cells") {
        loose_box(world, {0, 0}, {256, 255}, "stone");
    }
    SECTION("of length") {
        loose_box(world, {0, 0}, {1024, 2}, "stone");
    }
    SECTION("of number") {
        for (int count = 0; count <= 1000; ++count) {
            const Point at{count % 200 * 5, count / 200 * 5};
            loose_box(world, at, at + Point{2, 2}, "stone");
        }
        expected = 1000;
    }
    SECTION("by collapse") {
        box(world, {5, 5}, {304, 254}, "stone");
        world.apply(SettingsChange{.collapse = true});
    }
    const Counts before = world.counts();
    run_ticks(world, 5);
    CHECK(world.bodies() == expected);
    CHECK(world.counts() == before);
    const auto notices = world.take_notices();
    REQUIRE(notices.size() == 1);
    CHECK(notices.front().starts_with("a piece stays fixed"));
    CHECK(world.take_notices().empty());
}

TEST_CASE("the body ink merges what it covers, loosens what is there, and fixes it again") {
    Sandbox world = blank({60, 60});
    loose_box(world, {10, 10}, {19, 19}, "wood");
    loose_box(world, {20, 10}, {29, 19}, "wood");
    CHECK(world.bodies() == 2);
    loose_box(world, {18, 14}, {21, 15}, "iron");
    CHECK(only_body(world).members.size() == 200);
    world.apply(Paint{Box{{0, 0}, {59, 59}}, {.body = false}});
    run_ticks(world, 30);
    CHECK(world.bodies() == 0);
    CHECK(bounds_of_cells(world, "wood").top == 10);
    world.apply(Paint{Fill{{10, 10}}, {.body = true}});
    CHECK(only_body(world).members.size() == 192);
}

TEST_CASE("a copy of a body is a body, with its joints and its speed, however it is turned") {
    Sandbox world = blank({200, 200});
    world.apply(SettingsChange{.gravity = Gravity{0, 0}});
    world.apply(Paint{Box{{20, 30}, {59, 37}}, {.material = "wood", .body = true, .spin = 0.25}});
    world.apply(Join{JointKind::Pin, {39, 33}});
    run_ticks(world, 20);
    const Turn turn = GENERATE(Turn::Clockwise, Turn::LeftToRight);
    world.apply(Paste{{100, 100}, turned(*world.copy({0, 0}, {79, 79}), turn, world.world().materials())});
    const BodySet& body_set = world.world().body_set;
    REQUIRE(body_set.count() == 2);
    REQUIRE(body_set.joints.size() == 2);
    CHECK(body_set[1].spin == (turn == Turn::Clockwise ? body_set[0].spin : -body_set[0].spin));
    for (const Member& each : body_set[1].members)
        REQUIRE((body_set[1].pose.to_world(Vec::of(each.own)) - Vec::of(each.at)).length() < 2.5F);
    run_ticks(world, 100);
    CHECK((body_set.anchor_of(body_set.joints[1].first) -
           (turn == Turn::Clockwise ? Vec{146, 139} : Vec{140, 133}))
              .length() < 0.5F);
    CHECK(world.counts().at("wood") == 640);
}

TEST_CASE("bodies and joints survive a resize and a halving") {
    Sandbox world = blank({100, 100});
    loose_box(world, {20, 20}, {39, 39}, "wood");
    world.apply(Join{JointKind::Rope, {30, 20}, Point{30, 2}});
    world.apply(Resize{{120, 100}, {10, 0}});
    world.apply(Resize{{60, 50}, {}, true});
    run_ticks(world, 100);
    CHECK(only_body(world).members.size() == 100);
    CHECK(bounds_of_cells(world, "wood").top < 13);
}

TEST_CASE("a scene whose bodies are damaged is refused") {
    const TempFolder folder;
    Sandbox world = blank({40, 40});
    loose_box(world, {10, 10}, {19, 19}, "wood");
    world.apply(Join{JointKind::Pin, {12, 12}});
    save(world, folder / "good.json");
    const std::string text = read_file(folder / "good.json");
    using Change = std::array<std::string_view, 3>;
    const auto [from, to, cause] = GENERATE(Change{R"("cells":100)", R"("cells":101)", "members"},
                                            Change{R"("x":15.0)", R"("x":900)", "not where it is"},
                                            Change{R"("body":0)", R"("body":1)", "no such body"},
                                            Change{R"("kind":"pin")", R"("kind":"none")", "no joint"},
                                            Change{R"("spin":0.0)", R"("spin":1e9)", "spin"});
    CHECK_THROWS_WITH(scene(replaced(text, from, to)), says(std::string(cause)));
    // Earlier engines saved poses that were this far ahead of their cells.
    CHECK(scene(replaced(text, R"("x":15.0)", R"("x":399)")).bodies() == 1);
}

}  // namespace scree::test
