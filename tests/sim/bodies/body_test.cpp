// How bodies move, among terrain, each other, powders, liquids and air.
#include "bodies.hpp"
#include "testing.hpp"

namespace scree::test {
namespace {

// Cells that are not of the material, and have it on all four sides.
int holes_in(const Sandbox& world, std::string_view material) {
    const auto is_it = [&](Point at) {
        return world.size().contains(at) && world.material_at(at).name == material;
    };
    int holes = 0;
    for (const Point at : cells_of(world, material)) {
        const Point gap = at + Point{1, 0};
        holes +=
            !is_it(gap) && std::ranges::all_of(straight_steps, [&](Point step) { return is_it(gap + step); })
                ? 1
                : 0;
    }
    return holes;
}

void tumble(int ticks) {
    Sandbox world = blank({200, 200});
    box(world, {0, 130}, {199, 169}, "water");
    box(world, {0, 170}, {199, 199}, "sand");
    loose_box(world, {80, 40}, {116, 60}, "gold");
    const Counts before = world.counts();
    Random random(1);
    float turned = 0;
    for (int tick = 0; tick < ticks; ++tick) {
        if (tick % 200 == 0) {
            world.apply(SettingsChange{
                .gravity = Gravity{random.between(-10, 10) / 10.0, tick % 400 == 0 ? 1.0 : -1.0}});
            world.apply(Paint{Box{{0, 0}, {199, 199}}, {.spin = random.between(1, 8) / 4.0}});
        }
        const Pose last = only_body(world).pose;
        world.step();
        turned += std::abs(last.turn_to(only_body(world).pose));
        if (tick % 50 != 0) continue;
        CAPTURE(tick);
        REQUIRE(dry_counts(world) == before);
        REQUIRE(std::ssize(only_body(world).members) == before.at("gold"));
    }
    CHECK(turned > static_cast<float>(ticks) / 1000 * full_turn);
}

// 160 by 50 cells, of which about 39 are under water when it is of iron.
void build_boat(Sandbox& world, Point corner, const std::string& material) {
    loose_box(world, corner, corner + Point{2, 49}, material);
    loose_box(world, corner + Point{0, 47}, corner + Point{159, 49}, material);
    loose_box(world, corner + Point{157, 0}, corner + Point{159, 49}, material);
}

}  // namespace

TEST_CASE("a body that tumbles keeps its cells, and the sand and water that it goes through") {
    tumble(600);
}

TEST_CASE("a body that tumbles for 10,000 ticks keeps its cells, and the sand and water", "[long]") {
    tumble(10'000);
}

TEST_CASE("a body shows no holes at any angle") {
    Sandbox world = blank({70, 70});
    world.apply(SettingsChange{.gravity = Gravity{0, 0}});
    const Shape shape =
        GENERATE(Shape{Box{{15, 24}, {55, 46}}}, Shape{Disc{{35, 35}, 20}}, Shape{Box{{10, 34}, {60, 36}}});
    world.apply(Paint{shape, {.material = "stone", .body = true}});
    const Counts before = world.counts();
    for (int tick = 0; tick < 420; ++tick) {
        world.apply(Paint{shape, {.spin = 1.0 / 7}});
        world.step();
        CAPTURE(only_body(world).pose.angle);
        REQUIRE(holes_in(world, "stone") == 0);
        REQUIRE(world.counts() == before);
    }
}

TEST_CASE("a stack of ten crates stands still and sleeps, and the world with it") {
    const int side = GENERATE(8, 16, 24);
    const int gap = GENERATE(0, 2);
    Sandbox world = blank({100, 300});
    box(world, {0, 290}, {99, 299}, "stone");
    for (int crate = 1; crate <= 10; ++crate)
        loose_box(world, {40, 290 - crate * (side + gap)}, {39 + side, 289 + side - crate * (side + gap)},
                  "wood");
    CAPTURE(side, gap);
    REQUIRE(settle(world, 300));
    CHECK(world.bodies() == 10);
    const Rect stack = bounds_of_cells(world, "wood");
    CHECK(stack.width() <= side + (gap == 0 ? 0 : 3));
    CHECK(std::abs(stack.top - (290 - 10 * side)) <= 1);
}

TEST_CASE("a sleeping stack falls when its floor is erased, and topples when it is struck") {
    Sandbox world = blank({200, 120});
    box(world, {80, 80}, {120, 81}, "stone");
    for (int crate = 1; crate <= 4; ++crate)
        loose_box(world, {95, 80 - crate * 12}, {106, 91 - crate * 12}, "wood");
    REQUIRE(settle(world, 100));
    SECTION("erased") {
        box(world, {80, 80}, {120, 81}, "empty");
    }
    SECTION("struck") {
        world.apply(Paint{Disc{{60, 50}, 7}, {.material = "iron", .velocity = Velocity{6, 0}, .body = true}});
    }
    run_ticks(world, 200);
    CHECK(bounds_of_cells(world, "wood").top > 55);
}

TEST_CASE("a fast body does not pass through a wall of one cell") {
    const int radius = GENERATE(1, 2, 6);
    const int slant = GENERATE(0, 25, 60);
    const int start = GENERATE(range(20, 28, 3));
    Sandbox world = blank({200, 60});
    world.apply(SettingsChange{.gravity = Gravity{4, 0}});
    world.apply(Paint{Line{{120, 0}, {120 + slant, 59}}, {.material = "stone"}});
    world.apply(Paint{Line{{start, 30}, {start + 2, 30}, radius, Tip::Square},
                      {.material = "iron", .velocity = Velocity{8, 0}, .body = true, .spin = 2}});
    run_ticks(world, 90);
    CAPTURE(radius, slant, start);
    for (const Point at : cells_of(world, "iron")) REQUIRE(at.x < 121 + slant * at.y / 59);
    CHECK(bounds_of_cells(world, "iron").right > 115);
}

TEST_CASE("bodies follow gravity in any direction") {
    const Gravity gravity = GENERATE(Gravity{0, -1}, Gravity{1, 0}, Gravity{-0.7, 0.7});
    Sandbox world = blank({100, 100});
    world.apply(SettingsChange{.gravity = gravity});
    loose_box(world, {45, 45}, {54, 54}, "wood");
    REQUIRE(settle(world, 400));
    CHECK(bounds_of_cells(world, "wood").first() == Point{45 + 45 * static_cast<int>(std::round(gravity.x)),
                                                          45 + 45 * static_cast<int>(std::round(gravity.y))});
}

TEST_CASE("a ball rolls down a gentle slope on which a crate stays") {
    const auto slides = [](const Shape& shape) {
        Sandbox world = blank({300, 100});
        world.apply(Paint{Line{{0, 40}, {299, 80}, 2}, {.material = "stone"}});
        world.apply(Paint{shape, {.material = "wood", .body = true}});
        run_ticks(world, 200);
        return mean_x(cells_of(world, "wood")) - 40;
    };
    CHECK(slides(Disc{{40, 33}, 8}) > 150);
    CHECK(slides(Box{{32, 26}, {48, 40}}) < 8);
}

TEST_CASE("wood floats as deep as its density says, iron sinks, and both splash and come to rest") {
    Sandbox world = blank({240, 140});
    box(world, {0, 80}, {239, 139}, "water");
    loose_box(world, {30, 30}, {89, 49}, "wood");
    loose_box(world, {160, 20}, {175, 35}, "gold");
    run_ticks(world, 28);
    CHECK(bounds_of_cells(world, "water").top < 68);
    REQUIRE(settle(world, 2000));
    const int surface = tops_of(world, "water").at(200);
    CHECK(std::abs(bounds_of_cells(world, "wood").bottom - surface - 13) <= 2);
    CHECK(bounds_of_cells(world, "gold").bottom == 140);
}

TEST_CASE("wood that lies flat on the bottom rises") {
    Sandbox world = blank({100, 100});
    box(world, {0, 30}, {99, 99}, "water");
    loose_box(world, {30, 90}, {69, 99}, "wood");
    run_ticks(world, 400);
    CHECK(bounds_of_cells(world, "wood").top < 32);
}

TEST_CASE("an iron boat floats, and lets in no water, until it is filled") {
    Sandbox world = blank({400, 160});
    box(world, {0, 70}, {399, 159}, "water");
    box(world, {120, 58}, {279, 107}, "empty");
    build_boat(world, {120, 58}, "aluminium");
    SECTION("of iron") {
        world.apply(Paint{Box{{0, 0}, {399, 159}}, {.material = "iron", .over = "aluminium", .body = true}});
    }
    run_ticks(world, 600);
    const Rect hull = only_body(world).bounds;
    CHECK(hull.bottom < 120);
    for (const Point at : cells_of(world, "water")) REQUIRE_FALSE(hull.grown(-4).contains(at));
    world.apply(Paint{Box{hull.first() + Point{4, 0}, hull.last() - Point{4, 4}},
                      {.material = "water", .over = "empty"}});
    run_ticks(world, 600);
    CHECK(only_body(world).bounds.bottom >= 159);
}

TEST_CASE("no liquid crosses a hull three cells thick, however it is thrown about", "[long]") {
    const bool round = GENERATE(false, true);
    Sandbox world = blank({160, 160});
    box(world, {0, 0}, {159, 159}, "water");
    const auto shape = [&](int inset, int outline) {
        const Point from{55 + inset, 60 + inset};
        const Point to{105 - inset, 100 - inset};
        return round ? Shape{Ellipse{from, to, outline}} : Shape{Box{from, to, outline}};
    };
    world.apply(Paint{shape(0, 0), {.material = "empty"}});
    world.apply(Paint{shape(9, 0), {.material = "oil"}});
    world.apply(Paint{shape(0, 3), {.material = "gold", .body = true}});
    Random random(GENERATE(1U, 2U));
    for (int tick = 0; tick < 900; ++tick) {
        if (tick % 30 == 0) {
            world.apply(Paint{Box{{0, 0}, {159, 159}},
                              {.velocity = Velocity{random.between(-8, 8) * 1.0, random.between(-8, 4) * 1.0},
                               .spin = random.between(-4, 4) / 4.0}});
        }
        world.step();
    }
    // If either had crossed, the two would touch somewhere, or the oil would have risen to the top.
    const Body& hull = only_body(world);
    const auto depth_within = [&](Point at) {
        const Vec own = hull.pose.to_own(Vec::of(at));
        return round ? 20 * (1 - Vec{own.x / 25, own.y / 20}.length())
                     : std::min(25 - std::abs(own.x), 20 - std::abs(own.y));
    };
    CAPTURE(round);
    CHECK(std::ranges::count_if(cells_of(world, "water"), [&](Point at) { return depth_within(at) > 2; }) ==
          0);
    CHECK(std::ranges::count_if(cells_of(world, "oil"), [&](Point at) { return depth_within(at) < 0; }) == 0);
}

TEST_CASE("gas stays inside a sealed hull that falls or tumbles") {
    const int thickness = GENERATE(3, 6);
    const double spin = GENERATE(0.0, 0.7);
    Sandbox world = blank({120, 260});
    world.apply(Paint{Box{{38, 12}, {82, 52}}, {.material = "helium"}});
    world.apply(Paint{Box{{38, 12}, {82, 52}, thickness}, {.material = "steel", .body = true, .spin = spin}});
    const Counts before = world.counts();
    run_ticks(world, 120);
    const Body& hull = only_body(world);
    CAPTURE(thickness, spin);
    CHECK(hull.bounds.bottom > 250);
    CHECK(world.counts() == before);
    CHECK(std::ranges::count_if(cells_of(world, "helium"), [&](Point at) {
              const Vec own = hull.pose.to_own(Vec::of(at));
              return std::abs(own.x) > 22 || std::abs(own.y) > 20;
          }) == 0);
}

TEST_CASE("a weight that lands on a loaded lever follows it down") {
    const bool mirrored = GENERATE(false, true);
    const auto at = [&](int x, int y) { return Point{mirrored ? 199 - x : x, y}; };
    Sandbox world = blank({200, 150});
    loose_box(world, at(30, 100), at(170, 104), "steel");
    world.apply(Join{JointKind::Pin, at(100, 102)});
    loose_box(world, at(34, 90), at(43, 99), "wood");
    loose_box(world, at(146, 10), at(167, 31), "lead");
    run_ticks(world, 26);
    // It strikes at about 4.5 cells a tick, and keeps more than half of that.
    for (int tick = 0; tick < 4; ++tick) {
        const int before = bounds_of_cells(world, "lead").middle().y;
        run_ticks(world, 3);
        CAPTURE(world.tick());
        CHECK(bounds_of_cells(world, "lead").middle().y - before >= 6);
    }
}

TEST_CASE("a crate that fits a closed box falls with it") {
    Sandbox world = blank({80, 300});
    world.apply(Paint{Box{{20, 10}, {59, 49}, 3}, {.material = "iron", .body = true}});
    loose_box(world, {24, 14}, {55, 45}, "wood");
    REQUIRE(world.bodies() == 2);
    run_ticks(world, 48);
    // Free fall is 188 cells.
    CHECK(std::abs(bounds_of_cells(world, "iron").top - 198) <= 3);
    CHECK(std::abs(bounds_of_cells(world, "wood").top - 202) <= 3);
}

TEST_CASE("a body rests on sand, pushes it aside when it lands hard, and can be buried") {
    Sandbox world = blank({200, 200});
    box(world, {0, 140}, {199, 199}, "sand");
    loose_box(world, {30, 124}, {59, 139}, "wood");
    loose_box(world, {130, 10}, {145, 25}, "iron");
    REQUIRE(settle(world, 600));
    CHECK(bounds_of_cells(world, "wood") == Rect{30, 124, 60, 140});
    const int depth = bounds_of_cells(world, "iron").bottom - 140;
    CHECK(depth > 4);
    CHECK(depth < 40);
    CHECK(bounds_of_cells(world, "sand").top < 139);
    box(world, {20, 40}, {69, 99}, "sand");
    REQUIRE(settle(world, 900));
    CHECK(bounds_of_cells(world, "wood").top <= 126);
    CHECK(tops_of(world, "sand").at(45) < 120);
}

TEST_CASE("a blast throws a body, and a wind blows a light one along") {
    Sandbox world = blank({400, 120});
    box(world, {0, 110}, {399, 119}, "wall");
    std::string material = "iron";
    SECTION("a blast") {
        loose_box(world, {100, 98}, {111, 109}, material);
        settle(world, 100);
        world.apply(Paint{Disc{{86, 104}, 12}, {.pressure = 200}});
    }
    SECTION("a wind") {
        material = "wood";
        world.apply(Paint{Disc{{105, 103}, 6}, {.material = material, .body = true}});
        settle(world, 100);
        world.apply(Paint{Box{{60, 70}, {65, 109}}, {.material = "fan", .rate = 1}});
    }
    run_ticks(world, 120);
    CHECK(mean_x(cells_of(world, material)) > 115);
}

TEST_CASE("a piston shoves a body, and leaves it whole") {
    Sandbox world = blank({120, 40});
    box(world, {10, 30}, {13, 39}, "battery");
    world.apply(Paint{Box{{14, 32}, {19, 37}}, {.material = "piston", .setting = 30}});
    loose_box(world, {24, 28}, {43, 39}, "wood");
    run_ticks(world, 300);
    CHECK(bounds_of_cells(world, "wood").left >= 50);
    CHECK(only_body(world).members.size() == 240);
    CHECK(world.counts().at("wood") == 240);
}

TEST_CASE("a hull's cells keep up with it as it falls out of the world") {
    Sandbox world = blank({60, 600});
    world.apply(SettingsChange{.edges = Edges::Open});
    world.apply(Paint{Box{{10, 0}, {40, 200}, 3}, {.material = "iron", .body = true}});
    box(world, {14, 4}, {36, 100}, "sand");
    float lag = 0;
    for (int tick = 0; tick < 300 && world.bodies() > 0; ++tick) {
        world.step();
        for (const Body& body : world.world().body_set.bodies)
            lag = std::max(lag, (body.pose.origin - body.drawn.origin).length());
    }
    CHECK(world.bodies() == 0);
    CHECK(lag < 2 * fastest_body);
}

TEST_CASE("what leaves by an open edge is gone") {
    Sandbox world = blank({60, 60});
    world.apply(SettingsChange{.edges = Edges::Open});
    world.apply(Paint{Box{{10, 10}, {40, 30}, 3}, {.material = "wood", .body = true, .spin = 1}});
    REQUIRE(settle(world, 200));
    CHECK(world.bodies() == 0);
    CHECK(world.counts().empty());
}

}  // namespace scree::test
