#include "stamps.hpp"
#include "testing.hpp"

namespace scree::test {
namespace {

void lay(Sandbox& world, Point from, Point to, const std::string& material = "copper") {
    world.apply(Paint{Line{from, to}, {.material = material}});
}

void spark(Sandbox& world, Point at) {
    world.apply(Paint{Disc{at}, {.spark = true}});
}

// The first of so many ticks after which the cell is live, or -1.
int arrival(Sandbox& world, Point at, int ticks) {
    for (int tick = 1; tick <= ticks; ++tick) {
        world.step();
        if (world.is_charged(at)) return tick;
    }
    return -1;
}

bool stays(Sandbox& world, Point at, bool live, int ticks = 40) {
    for (; ticks > 0; --ticks) {
        world.step();
        if (world.is_charged(at) != live) return false;
    }
    return true;
}

// A battery, a wire with that part in the middle of it, and a lamp at (39, 5).
Sandbox through(const Ink& part) {
    Sandbox world = blank({40, 12});
    lay(world, {0, 5}, {39, 5});
    box(world, {0, 5}, {0, 5}, "battery");
    box(world, {39, 5}, {39, 5}, "lamp");
    world.apply(Paint{Disc{{20, 5}}, part});
    return world;
}

Sandbox stamp_file(const std::string& name) {
    return load(source_file("assets/stamps/" + name + ".json")).sandbox;
}

}  // namespace

TEST_CASE("a pulse goes three cells a tick, whichever way, and passes") {
    for (const Point way : facing_steps) {
        Sandbox world = blank({200, 200});
        const Point end = Point{100, 100} + way * (way.x != 0 && way.y != 0 ? 60 : 90);
        lay(world, {100, 100}, end);
        spark(world, {100, 100});
        CAPTURE(way.x, way.y);
        CHECK(arrival(world, end, 100) == 30);
        CHECK(settle(world, 20));
        CHECK(!world.is_charged(end));
    }
}

TEST_CASE("a lamp is steadily lit through whatever conducts, and dark through the rest") {
    const auto [part, lit] =
        GENERATE(table<Ink, bool>({{{.material = "iron"}, true},
                                   {{.material = "insulator"}, false},
                                   {{.material = "wood"}, false},
                                   {{.material = "switch"}, false},
                                   {{.material = "switch", .on = true}, true},
                                   {{.material = "diode"}, true},
                                   {{.material = "diode", .facing = Facing::Left}, false},
                                   {{.material = "crossing"}, true},
                                   {{.material = "or gate"}, true},
                                   {{.material = "not gate"}, false}}));
    Sandbox world = through(part);
    CAPTURE(*part.material);
    run_ticks(world, 60);
    CHECK(stays(world, {39, 5}, lit));
}

TEST_CASE("wires that cross do not meet") {
    Sandbox world = through({.material = "crossing"});
    lay(world, {20, 0}, {20, 4});
    lay(world, {20, 6}, {20, 11});
    CHECK(stays(world, {20, 11}, false, 80));
}

TEST_CASE("gates keep to their tables, with wires of unequal length") {
    const auto [name, truth] = GENERATE(table<std::string, std::string>(
        {{"and gate", "0001"}, {"or gate", "0111"}, {"xor gate", "0110"}, {"not gate", "1000"}}));
    for (std::size_t inputs = 0; inputs < 4; ++inputs) {
        Sandbox world = blank({120, 12});
        box(world, {100, 2}, {104, 8}, name);
        lay(world, {97, 3}, {99, 3});
        lay(world, {1, 7}, {99, 7});
        lay(world, {105, 5}, {119, 5});
        if (inputs % 2 == 1) box(world, {96, 3}, {96, 3}, "battery");
        if (inputs / 2 == 1) box(world, {0, 7}, {0, 7}, "battery");
        run_ticks(world, 80);
        CAPTURE(name, inputs);
        CHECK(stays(world, {119, 5}, truth[inputs] == '1'));
    }
}

TEST_CASE("a delay waits as long as it is set to, and a fuse wire stands a pulse but not a battery") {
    Sandbox slow = through({.material = "delay", .setting = 2});
    Sandbox quick = through({.material = "delay", .setting = 0.5});
    CHECK(arrival(slow, {39, 5}, 300) - arrival(quick, {39, 5}, 300) == 90);

    Sandbox fused = through({.material = "fuse wire"});
    const bool steady = GENERATE(false, true);
    if (!steady) lay(fused, {0, 5}, {0, 5});
    spark(fused, {1, 5});
    CHECK(arrival(fused, {39, 5}, 30) > 0);
    run_ticks(fused, 200);
    CHECK((fused.material_at({20, 5}).name == "fuse wire") == !steady);
}

TEST_CASE("sparks light fuel and split water, and die out in sloshing brine") {
    Sandbox world = through({.material = "copper"});
    box(world, {10, 4}, {12, 4}, "gunpowder");
    run_ticks(world, 40);
    CHECK(!world.counts().contains("gunpowder"));

    Sandbox cell = through({.material = "copper"});
    box(cell, {0, 6}, {39, 11}, "water");
    run_ticks(cell, 100);
    CHECK((cell.counts()["hydrogen"] > cell.counts()["oxygen"] && cell.counts()["oxygen"] > 0));

    Sandbox sea = blank({200, 100});
    box(sea, {0, 10}, {80, 99}, "salt water");
    for (int tick = 0; tick < 60; ++tick) {
        spark(sea, {5, 95});
        sea.step();
    }
    REQUIRE(sea.is_charged({40, 95}));
    run_ticks(sea, 200);
    CHECK(stays(sea, {40, 95}, false));
}

TEST_CASE("sensors pulse for heat, pressure and touch") {
    const auto [name, cause] =
        GENERATE(table<std::string, Ink>({{"heat sensor", {.temperature = 300}},
                                          {"pressure sensor", {.pressure = 8}},
                                          {"touch sensor", {.material = "sand", .over = "empty"}}}));
    Sandbox world = blank({8, 8});
    box(world, {3, 3}, {4, 4}, name);
    CHECK(stays(world, {3, 3}, false));
    world.apply(Paint{Box{{0, 0}, {7, 7}}, cause});
    CHECK(arrival(world, {3, 3}, 8) > 0);
}

TEST_CASE("heaters, coolers, valves and wired spouts work only with power") {
    const bool powered = GENERATE(false, true);
    const auto run = [&](const Ink& part) {
        Sandbox world = blank({5, 21});
        world.apply(Paint{Box{{0, 10}, {4, 11}}, part});
        box(world, {1, 9}, {3, 9}, "water");
        box(world, {0, 9}, {0, 9}, powered ? "battery" : "wall");
        run_ticks(world, 60);
        return world;
    };
    CHECK((run({.material = "heater", .setting = 80}).temperature_at({2, 11}) == Approx(80).margin(5)) ==
          powered);
    CHECK((run({.material = "cooler"}).temperature_at({2, 11}) < -20) == powered);
    CHECK((cells_of(run({.material = "valve"}), "water").front().y == 20) == powered);
    CHECK(run({.material = "spout", .of = "sand", .wired = true}).counts().contains("sand") == powered);
}

TEST_CASE("a piston pushes, stops at a wall, and draws back") {
    Sandbox world = world_from({"....#......W"});
    const bool pulls = GENERATE(false, true);
    box(world, {0, 0}, {0, 0}, "battery");
    world.apply(Paint{Disc{{1, 0}}, {.material = "piston", .on = pulls}});
    run_ticks(world, 60);
    CHECK(cells_of(world, "stone") == std::vector<Point>{{10, 0}});
    box(world, {0, 0}, {0, 0}, "empty");
    run_ticks(world, 60);
    CHECK(world.counts().at("piston") == 1);
    CHECK(cells_of(world, "stone") == std::vector<Point>{{pulls ? 2 : 10, 0}});
}

TEST_CASE("a pump lifts water up a pipe, and loses none") {
    Sandbox world = blank({60, 100});
    box(world, {0, 80}, {29, 99}, "water");
    box(world, {30, 20}, {30, 99}, "wall");
    box(world, {26, 10}, {26, 95}, "wall");
    box(world, {27, 93}, {29, 95}, "pump");
    const Counts before = world.counts();
    run_ticks(world, 400);
    CHECK(std::ranges::count_if(cells_of(world, "water"), [](Point at) { return at.x > 30; }) > 150);
    CHECK(world.counts() == before);
}

TEST_CASE("a beam passes through glass, turns at a mirror and heats what stops it") {
    Sandbox world = blank({60, 60});
    box(world, {0, 49}, {2, 51}, "laser");
    box(world, {10, 40}, {29, 59}, "glass");
    lay(world, {35, 55}, {45, 45}, "mirror");
    box(world, {0, 0}, {59, 0}, "stone");
    run_ticks(world, 20);
    CHECK(world.temperature_at({39, 0}) > 100);
    CHECK(world.temperature_at({20, 50}) == Approx(20));
}

TEST_CASE("an attractor and a repeller bend a fall, and lightning finds a rod") {
    const auto [material, side] = GENERATE(table<std::string, int>({{"attractor", -1}, {"repeller", 1}}));
    Sandbox world = blank({300, 200});
    world.apply(Paint{Disc{{110, 80}, 4}, {.material = material}});
    box(world, {150, 0}, {150, 5}, "sand");
    run_ticks(world, 45);
    CHECK((mean_x(cells_of(world, "sand")) - 150) * side > 10);

    Sandbox storm = blank({100, 200}, GENERATE(1U, 2U, 3U));
    box(storm, {60, 80}, {61, 199}, "iron");
    box(storm, {50, 0}, {50, 0}, "lightning");
    CHECK(arrival(storm, {60, 199}, 60) > 0);
}

TEST_CASE("the stamps tick, latch and count") {
    Sandbox clock = stamp_file("clock");
    int lit = 0;
    for (int tick = 0; tick < 1260; ++tick) {
        clock.step();
        lit += clock.is_charged({29, 17}) ? 1 : 0;
    }
    CHECK(std::abs(lit - 630) < 90);

    Sandbox latch = stamp_file("latch");
    for (const bool set : {true, false, true}) {
        for (int tick = 0; tick < 70; ++tick) {
            spark(latch, {0, set ? 11 : 21});
            latch.step();
        }
        run_ticks(latch, 60);
        CHECK(stays(latch, {50, 10}, set, 200));
    }

    Sandbox counter = stamp_file("counter");
    for (int count = 1; count <= 17; ++count) {
        spark(counter, {0, 15});
        run_ticks(counter, 90);
        int shown = 0;
        for (int bit = 0; bit < 4; ++bit) shown += counter.is_charged({21 + 22 * bit, 3}) ? 1 << bit : 0;
        REQUIRE(shown == count % 16);
    }
}

TEST_CASE("the adder is right for all 256 inputs, moved, mirrored and turned", "[long]") {
    const int orientation = GENERATE(0, 1, 6, 7);
    const Sandbox drawn = load(source_file("scenes/adder.json")).sandbox;
    Stamp stamp = drawn.copy({0, 0}, {319, 179});
    std::vector<Turn> turns(static_cast<std::size_t>(orientation % 4), Turn::Clockwise);
    if (orientation >= 4) turns.push_back(Turn::LeftToRight);
    for (const Turn turn : turns) stamp = turned(*stamp, turn, drawn.world().materials());
    const Point corner{orientation * 5, orientation * 3};
    const auto place = [&](Point at) {
        Size size = drawn.size();
        for (const Turn turn : turns) {
            at = turn == Turn::Clockwise ? Point{size.height - 1 - at.y, at.x}
                                         : Point{size.width - 1 - at.x, at.y};
            if (turn == Turn::Clockwise) size = {size.height, size.width};
        }
        return corner + at;
    };
    Sandbox world = blank({360, 360});
    world.apply(Paste{corner, stamp});
    run_ticks(world, 100);
    for (int inputs = 0; inputs < 256; ++inputs) {
        for (int bit = 0; bit < 8; ++bit)
            world.apply(Paint{Fill{place({256 - bit % 4 * 64 + (bit < 4 ? 8 : 30), 40})},
                              {.on = (inputs >> bit & 1) != 0}});
        run_ticks(world, 360);
        int sum = world.is_charged(place({45, 155})) ? 16 : 0;
        for (int bit = 0; bit < 4; ++bit)
            sum += world.is_charged(place({301 - bit * 64, 155})) ? 1 << bit : 0;
        CAPTURE(orientation, inputs);
        REQUIRE(sum == inputs % 16 + inputs / 16);
    }
}

TEST_CASE("a brush of lightning that is held makes one bolt at a time") {
    Sandbox storm = blank({200, 200});
    for (int tick = 0; tick < 5; ++tick) {
        storm.apply(Paint{Disc{{100, 10}, 6}, {.material = "lightning", .over = "empty"}});
        storm.step();
    }
    const std::vector<Point> bolt = cells_of(storm, "lightning");
    CHECK(std::ranges::any_of(bolt, [](Point at) { return at.y > 190; }));
    // A crooked trunk and its forks have a few cells for each row that they cross.
    CHECK(bolt.size() < 4 * 200);
}

}  // namespace scree::test
