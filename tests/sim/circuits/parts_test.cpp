// Parts act as one at any size, and what they pour, pass or push stays what it was.
#include "stamps.hpp"
#include "testing.hpp"
#include "world.hpp"

namespace scree::test {
namespace {

Colour decoration_at(const Sandbox& world, Point at) {
    return world.world().grid.colours(at.y)[at.x];
}

std::string contents_at(const Sandbox& world, Point at) {
    return world.world().materials()[world.world().grid.row(OfPlane, at.y)[at.x]].name;
}

bool fires(Sandbox& world, Point at) {
    run_ticks(world, 16);
    return world.is_charged(at);
}

}  // namespace

TEST_CASE("a thick sensor has one reading, from the side that its threshold is on") {
    const bool inverted = GENERATE(false, true);
    const auto [threshold, face, above] = GENERATE(table<double, double, bool>({{300, 480, true},
                                                                                {300, 250, false},
                                                                                {-100, -150, false},
                                                                                {-100, -60, true},
                                                                                {1600, 1700, true},
                                                                                {1600, 1500, false}}));
    Sandbox world = blank({12, 12});
    world.apply(SettingsChange{.heat = false});
    world.apply(
        Paint{Box{{2, 2}, {9, 9}}, {.material = "heat sensor", .setting = threshold, .on = inverted}});
    world.apply(Paint{Box{{9, 2}, {9, 9}}, {.temperature = face}});
    CAPTURE(inverted, threshold, face);
    CHECK(fires(world, {2, 2}) == (above != inverted));
}

TEST_CASE("a pressure sensor in a vessel's wall reads the inside") {
    const auto [threshold, pressure, above] = GENERATE(table<double, double, bool>(
        {{10, 30, true}, {300, 350, true}, {300, 250, false}, {-70, -90, false}}));
    Sandbox world = blank({40, 24});
    world.apply(Paint{Box{{0, 0}, {23, 23}, 4}, {.material = "wall"}});
    world.apply(Paint{Box{{4, 4}, {19, 19}}, {.pressure = pressure}});
    world.apply(
        Paint{Box{{20, 8}, {23, 15}}, {.material = "pressure sensor", .setting = threshold, .on = true}});
    world.apply(Paint{Box{{24, 8}, {27, 14}}, {.material = "wall"}});
    CAPTURE(threshold, pressure);
    CHECK(fires(world, {23, 12}) == !above);
}

TEST_CASE("every step of every dial is read back as it was set") {
    Sandbox world = blank({100, 1});
    for (int x = 0; const Material& material : builtin_materials()) {
        if (material.category == "circuits" || material.category == "machines")
            world.apply(Paint{Disc{{x++, 0}}, {.material = material.name}});
    }
    const MaterialTable& materials = world.world().materials();
    for (const PartKind& kind : materials.wiring().kinds) {
        for (int step = 0; kind.dial && step <= kind.dial->steps; ++step) {
            std::uint8_t life = 0;
            std::uint8_t part = part_bits::on;
            kind.dial->write(kind.dial->value_at(step), life, part);
            REQUIRE(kind.dial->read(life, part) == kind.dial->value_at(step));
            REQUIRE((part & ~part_bits::facing) == part_bits::on);
        }
    }
    // Files of engine 5 have no pages, and count from -50 degrees.
    CHECK(materials.wiring().kinds[materials.id_of("heat sensor")].dial->read(71, 0) == 300);
}

TEST_CASE("a live wire lights only what is touchy") {
    const auto [fuel, lit] = GENERATE(table<std::string, bool>({{"wood", false},
                                                                {"paper", false},
                                                                {"coal", false},
                                                                {"grass", false},
                                                                {"oil", false},
                                                                {"gunpowder", true},
                                                                {"fuse", true},
                                                                {"methane", true},
                                                                {"petrol", true}}));
    Sandbox world = blank({12, 5});
    box(world, {0, 0}, {0, 3}, "copper");
    box(world, {0, 4}, {0, 4}, "battery");
    box(world, {1, 1}, {11, 4}, fuel);
    run_ticks(world, 100);
    const bool burnt = world.counts()[fuel] < 40 || world.counts().contains("fire");
    CAPTURE(fuel);
    CHECK(burnt == lit);
}

TEST_CASE("what passes a filter or a valve of any thickness keeps its heat, its colour and what it is of") {
    const std::string part = GENERATE("filter", "valve");
    const int thickness = GENERATE(1, 40);
    const auto [liquid, celsius] =
        GENERATE(table<std::string, double>({{"water", 90}, {"molten gold", 1500}}));
    Sandbox world = blank({3, 60});
    world.apply(SettingsChange{.heat = false});
    box(world, {0, 5}, {2, 4 + thickness}, part);
    box(world, {0, 4}, {0, 4}, "battery");
    world.apply(
        Paint{Box{{1, 2}, {2, 4}}, {.material = liquid, .temperature = celsius, .colour = 0xffff00ff}});
    const Counts before = world.counts();
    const std::string name = world.material_at({1, 2}).name;
    const std::string of = contents_at(world, {1, 2});
    run_ticks(world, 120);
    CAPTURE(part, thickness, liquid);
    REQUIRE(world.counts() == before);
    for (const Point at : cells_of(world, name)) {
        CHECK(at.y > 55);
        CHECK(world.temperature_at(at) == Approx(celsius).margin(0.1));
        CHECK(decoration_at(world, at) == 0xffff00ff);
        CHECK(contents_at(world, at) == of);
    }
}

TEST_CASE("a blocked filter sleeps, and drips again when there is room far below it") {
    Sandbox world = blank({4, 100});
    box(world, {0, 0}, {3, 4}, "water");
    box(world, {0, 5}, {3, 80}, "filter");
    box(world, {0, 81}, {3, 99}, "stone");
    REQUIRE(settle(world, 30));
    box(world, {0, 81}, {3, 99}, "empty");
    run_ticks(world, 80);
    CHECK(cells_of(world, "water").front().y == 95);
}

TEST_CASE("the drops that a filter of engine 5 held come out") {
    Sandbox world = blank({2, 12});
    world.apply(Paint{Box{{0, 2}, {1, 4}}, {.material = "filter", .of = "oil"}});
    run_ticks(world, 40);
    CHECK(world.counts() == Counts{{"filter", 6}, {"oil", 6}});
    CHECK(contents_at(world, {0, 2}) == "empty");
}

TEST_CASE("a cloner's copies are of the same stuff, heat and colour as what touched it") {
    const auto [stuff, celsius] =
        GENERATE(table<std::string, double>({{"molten gold", 1400}, {"molten brick", 2500}, {"water", 70}}));
    Sandbox world = blank({9, 30});
    world.apply(SettingsChange{.heat = false});
    box(world, {0, 5}, {8, 7}, "cloner");
    world.apply(Paint{Disc{{4, 4}}, {.material = stuff, .temperature = celsius, .colour = 0xff2040ff}});
    const std::string name = world.material_at({4, 4}).name;
    const std::string of = contents_at(world, {4, 4});
    run_ticks(world, 40);
    CAPTURE(stuff);
    REQUIRE(world.counts().at(name) > 20);
    for (const Point at : cells_of(world, name)) {
        REQUIRE(contents_at(world, at) == of);
        REQUIRE(world.temperature_at(at) == Approx(celsius).margin(0.5));
        REQUIRE(decoration_at(world, at) == 0xff2040ff);
    }
}

TEST_CASE("a spout pours a melt that sets into its own metal, and lightning that strikes") {
    Sandbox foundry = scene(R"({"width": 20, "height": 20, "commands": [
        {"shape": "box", "from": [5, 2], "to": [8, 3], "material": "spout", "of": "Molten Tin"},
        {"shape": "box", "from": [5, 2], "to": [8, 3], "material": "empty", "tick": 20}]})");
    run_ticks(foundry, 1500);
    CHECK(foundry.counts().size() == 1);
    CHECK(foundry.counts()["tin"] > 10);

    Sandbox storm = blank({9, 60});
    storm.apply(Paint{Disc{{4, 0}}, {.material = "spout", .of = "lightning"}});
    box(storm, {0, 59}, {8, 59}, "iron");
    bool struck = false;
    for (int tick = 0; tick < 60; ++tick) {
        storm.step();
        struck = struck || storm.is_charged({4, 59});
    }
    CHECK(struck);
}

TEST_CASE("a drain that is of something takes only that") {
    Sandbox world = world_from({"wwss", "....", "...."});
    world.apply(Paint{Box{{0, 2}, {3, 2}}, {.material = "drain", .of = "water"}});
    run_ticks(world, 60);
    CHECK(world.counts() == Counts{{"drain", 4}, {"sand", 2}});
}

TEST_CASE("a decoration lasts through melting and freezing") {
    Sandbox world = blank({1, 1});
    world.apply(Paint{Disc{{0, 0}}, {.material = "ice", .colour = 0xffff0000}});
    for (const auto& [celsius, name] : {std::pair{30.0, "water"}, {-30.0, "ice"}}) {
        world.apply(Paint{Disc{{0, 0}}, {.temperature = celsius}});
        run_ticks(world, 2);
        CHECK(world.material_at({0, 0}).name == name);
        CHECK(decoration_at(world, {0, 0}) == 0xffff0000);
    }
}

TEST_CASE("a piston presses into a heap or a pool, which gives way to the sides") {
    const std::string loose = GENERATE("sand", "water");
    const int floor = GENERATE(1, 10);
    Sandbox world = blank({70, 90});
    box(world, {0, 80}, {69, 79 + floor}, "stone");
    box(world, {15, 60}, {54, 79}, loose);
    world.apply(
        Paint{Box{{26, 10}, {44, 14}}, {.material = "piston", .facing = Facing::Down, .setting = 65}});
    box(world, {26, 8}, {44, 9}, "battery");
    const Counts before = world.counts();
    run_ticks(world, 160);
    CAPTURE(loose, floor);
    CHECK(world.material_at({35, 79}).name == "piston");
    CHECK(cells_of(world, "stone").back().y == 79 + floor);
    CHECK(world.counts().at(loose) == before.at(loose));
}

TEST_CASE("a piston packs a gas until there is no room, and pushes a plug with trapped sand") {
    Sandbox world = world_from({"..^.^^..^^.^"});
    box(world, {0, 0}, {0, 0}, "battery");
    box(world, {1, 0}, {1, 0}, "piston");
    world.apply(SettingsChange{.gravity = Gravity{0, 0}});
    run_ticks(world, 60);
    CHECK(world.counts() == Counts{{"battery", 1}, {"helium", 6}, {"piston", 5}});

    Sandbox ram = world_from({"..sss#....W"});
    box(ram, {0, 0}, {0, 0}, "battery");
    box(ram, {1, 0}, {1, 0}, "piston");
    run_ticks(ram, 60);
    CHECK(cells_of(ram, "stone") == std::vector<Point>{{9, 0}});
    CHECK(ram.counts().at("sand") == 3);
}

TEST_CASE("a copied, turned, moved or shared vessel holds the same pressure") {
    const Point to = GENERATE(Point{60, 4}, Point{61, 6}, Point{63, 7});
    Sandbox world = blank({120, 50});
    world.apply(Paint{Box{{10, 10}, {37, 31}, 2}, {.material = "wall"}});
    world.apply(Paint{Box{{16, 16}, {27, 27}}, {.pressure = 40}});
    REQUIRE(settle(world, 4000));
    const double pressure = world.pressure_at({24, 20});
    REQUIRE(pressure > 10);
    const Stamp stamp = world.copy({10, 10}, {37, 31});
    Point inside = to + Point{11, 11};
    SECTION("pasted") {
        world.apply(Paste{to, stamp});
    }
    SECTION("turned, and kept in a file") {
        world.schedule(
            {{world.tick() + 1, Paste{to, turned(*stamp, Turn::Clockwise, world.world().materials())}}});
        const TempFolder folder;
        save(world, folder / "vessel.json");
        world = load(folder / "vessel.json").sandbox;
    }
    SECTION("moved, which leaves none behind") {
        world.apply(Paste{{10, 10}, blank_stamp({28, 22}), Cover::All});
        world.apply(Paste{to, stamp});
    }
    SECTION("in a resized world") {
        world.apply(Resize{{130, 60}, to - Point{10, 10}});
    }
    SECTION("in a share code") {
        world = load(share_code(world)).sandbox;
        inside = {24, 20};
    }
    run_ticks(world, 200);
    CHECK(world.pressure_at(inside) == Approx(pressure).margin(0.5));
    CHECK(world.pressure_at({50, 45}) == Approx(0).margin(0.01));
}

TEST_CASE(
    "rockets, shoots and flames rise against a tilted gravity, and lightning and creatures fall along it") {
    const Gravity gravity = GENERATE(Gravity{0.5, 0.866}, Gravity{-0.64, 0.77}, Gravity{0.866, -0.5});
    const auto [name, ink, ticks, sense] = GENERATE(
        table<std::string, Ink, int, int>({{"firework", {.material = "firework", .temperature = 400}, 22, -1},
                                           {"trunk", {.material = "shoot", .of = "tree seed"}, 150, -1},
                                           {"fire", {.material = "fire"}, 15, -1},
                                           {"lightning", {.material = "lightning"}, 1, 1},
                                           {"slug", {.material = "slug"}, 50, 1}}));
    double along = 0;
    double across = 0;
    for (std::uint64_t seed = 0; seed < 12; ++seed) {
        Sandbox world = blank({160, 160}, seed);
        world.apply(SettingsChange{.gravity = gravity});
        world.apply(Paint{Disc{{80, 80}, name == "trunk" || name == "lightning" ? 0 : 2}, ink});
        run_ticks(world, ticks);
        for (const Point at : cells_of(world, name)) {
            along += (at.x - 80) * gravity.x + (at.y - 80) * gravity.y;
            across += (at.x - 80) * gravity.y - (at.y - 80) * gravity.x;
        }
    }
    CAPTURE(name, gravity.x, gravity.y, along, across);
    // The grid's nearest axis is 30 degrees off or more, and this allows 12.
    CHECK(std::abs(across) < 0.21 * along * sense);
}

TEST_CASE("a round gate on thick wires tells its inputs from its output") {
    const int wire = GENERATE(0, 1, 3);
    const int radius = GENERATE(6, 10);
    using Truth = std::array<bool, 4>;
    const auto [gate, truth] =
        GENERATE(table<std::string, Truth>({{"and gate", {false, false, false, true}},
                                            {"or gate", {false, true, true, true}},
                                            {"xor gate", {false, true, true, false}},
                                            {"not gate", {true, false, false, false}}}));
    Sandbox world = blank({60, 45});
    box(world, {1, 30 - wire}, {59, 30 + wire}, "copper");
    box(world, {30 - std::min(wire, 1), 1}, {30 + std::min(wire, 1), 30}, "copper");
    world.apply(Paint{Disc{{30, 30}, radius}, {.material = gate}});
    for (const unsigned inputs : {3U, 0U, 1U, 2U, 0U}) {
        box(world, {0, 30}, {0, 30}, (inputs & 1U) != 0 ? "battery" : "empty");
        box(world, {30, 0}, {30, 0}, (inputs & 2U) != 0 ? "battery" : "empty");
        run_ticks(world, 70);
        CAPTURE(gate, wire, radius, inputs);
        for (int tick = 0; tick < 12; ++tick, world.step())
            REQUIRE(world.is_charged({58, 30}) == truth.at(inputs));
        CHECK(world.is_charged({30, 2}) == ((inputs & 2U) != 0));
    }
}

TEST_CASE("an arm that is cut off from its piston goes") {
    const Paint cut = GENERATE(Paint{Box{{2, 10}, {7, 15}}, {.facing = Facing::Up}},
                               Paint{Box{{2, 10}, {7, 15}}, {.material = "empty"}},
                               Paint{Box{{14, 0}, {15, 19}}, {.material = "lamp"}});
    Sandbox world = blank({60, 20});
    world.apply(SettingsChange{.debris = false});
    box(world, {0, 10}, {1, 15}, "battery");
    world.apply(Paint{Box{{2, 10}, {7, 15}}, {.material = "piston", .setting = 30}});
    run_ticks(world, 100);
    REQUIRE(world.counts()["piston"] == 36 + 6 * 30);
    world.apply(cut);
    box(world, {0, 10}, {1, 15}, "empty");
    run_ticks(world, 150);
    CHECK(world.counts()["piston"] == (cut.ink.material == "empty" ? 0 : 36));
}

}  // namespace scree::test
