#include "../flow/liquids.hpp"
#include "blasts.hpp"
#include "save/save_file.hpp"

namespace scree::test {
namespace {

// A beam of glass stands on a post.
Sandbox gallows(const std::string& post, const std::string& ground = "stone") {
    Sandbox world = blank({120, 100});
    box(world, {0, 90}, {119, 99}, ground);
    box(world, {40, 34}, {42, 89}, post);
    box(world, {40, 30}, {90, 33}, "copper");
    return world;
}

bool beam_is_up(const Sandbox& world) {
    return count_in(world, "copper", {40, 30, 91, 34}) == 51 * 4;
}

}  // namespace

TEST_CASE("what the eraser cuts off falls, unless debris is off") {
    const bool debris = GENERATE(true, false);
    Sandbox world = gallows("wood", GENERATE("stone", "soil", "mud", "wall"));
    world.apply(SettingsChange{.debris = debris});
    run_ticks(world, 10);
    box(world, {30, 50}, {50, 70}, "empty");
    // The cut is part of what is saved.
    world = load_bytes(write_save(world), "save").sandbox;
    run_ticks(world, 60);
    CHECK(beam_is_up(world) == !debris);
    CHECK(world.counts()["copper"] == 51 * 4);
    CHECK(count_in(world, "wood", {40, 71, 43, 90}) == 3 * 19);
}

TEST_CASE("a cut that leaves a piece joined, or is mended before the next tick, drops nothing") {
    Sandbox world = gallows("wood");
    box(world, {30, 50}, {41, 52}, "empty");
    box(world, {30, 70}, {50, 72}, "empty");
    box(world, {40, 70}, {42, 72}, "brick");
    CHECK(settle(world, 20));
    CHECK(beam_is_up(world));
    CHECK(world.bodies() == 0);
}

TEST_CASE("what fire, acid, heat or a blast cuts off falls") {
    const std::string cutter = GENERATE("fire", "acid", "heat", "blast");
    CAPTURE(cutter);
    Sandbox world = gallows(cutter == "fire" ? "paper" : cutter == "heat" ? "wax" : "limestone", "wall");
    if (cutter == "blast") set_off(world, {47, 80}, 3);
    if (cutter == "heat") world.apply(Paint{Box{{40, 60}, {42, 80}}, {.temperature = 150}});
    if (cutter == "fire" || cutter == "acid")
        world.apply(Paint{Box{{0, 78}, {119, 89}}, {.material = cutter, .over = "open"}});
    run_ticks(world, 150);
    CHECK_FALSE(beam_is_up(world));
}

TEST_CASE("what was drawn in mid-air stays, however it is erased") {
    const auto seed = static_cast<std::uint64_t>(GENERATE(range(0, 12)));
    Random random(seed);
    Sandbox world = blank({100, 80}, seed);
    for (int stroke = 0; stroke < 20; ++stroke) {
        const auto anywhere = [&] { return Point{random.between(10, 90), random.between(10, 70)}; };
        world.apply(
            Paint{Line{anywhere(), anywhere(), random.between(0, 5)},
                  {.material = stroke < 6 ? "wood" : "empty", .coverage = stroke % 3 == 0 ? 0.7 : 1}});
        const std::vector<Point> drawn = cells_of(world, "wood");
        run_ticks(world, 5);
        REQUIRE(cells_of(world, "wood") == drawn);
        REQUIRE(world.bodies() == 0);
    }
}

TEST_CASE("of a piece in mid-air that fire cuts, the largest part stays") {
    Sandbox world = blank({120, 100});
    box(world, {10, 20}, {59, 23}, "copper");
    box(world, {60, 20}, {69, 23}, "paper");
    box(world, {70, 20}, {89, 23}, "iron");
    world.apply(Paint{Box{{60, 20}, {69, 23}}, {.temperature = 600}});
    run_ticks(world, 150);
    CHECK(count_in(world, "copper", {10, 20, 60, 24}) == 200);
    CHECK(count_in(world, "iron", {0, 70, 120, 100}) == 80);
}

TEST_CASE("crumbs fall without a body, through air and water, and keep their material") {
    Sandbox world = blank({100, 80});
    box(world, {0, 60}, {99, 79}, "water");
    box(world, {0, 10}, {99, 10}, "stone");
    for (int x = 2; x < 98; x += 4) box(world, {x, 11}, {x, 13}, "gold");
    const std::int64_t gold = world.counts()["gold"];
    box(world, {0, 10}, {99, 10}, "empty");
    for (int tick = 0; tick < 200; ++tick) {
        world.step();
        REQUIRE(world.bodies() == 0);
        REQUIRE(world.counts()["gold"] == gold);
    }
    CHECK(count_in(world, "gold", {0, 72, 100, 80}) == gold);
}

TEST_CASE("a house falls when the soil under it is dug away") {
    Sandbox world = blank({100, 100});
    box(world, {0, 60}, {99, 99}, "soil");
    box(world, {40, 45}, {60, 59}, "brick");
    box(world, {0, 60}, {99, 80}, "empty");
    run_ticks(world, 60);
    CHECK(count_in(world, "brick", {0, 0, 100, 60}) == 0);
}

TEST_CASE("rock that sets in mid-water sinks", "[long]") {
    Sandbox world = blank({96, 72});
    box(world, {0, 45}, {95, 71}, "water");
    disc(world, {48, 22}, 10, "lava");
    for (int tick = 0; tick < 2000 && world.counts().contains("lava"); ++tick) world.step();
    const auto rock_in = [&](Rect area) {
        return count_in(world, "basalt", area) + count_in(world, "obsidian", area);
    };
    CHECK(rock_in({0, 0, 96, 56}) == 0);
    CHECK(rock_in({0, 56, 96, 72}) > 300);
}

TEST_CASE("what has set on a heap falls when the heap drains") {
    Sandbox world = blank({100, 80});
    box(world, {0, 45}, {99, 79}, "sand");
    world.apply(Paint{Box{{45, 36}, {54, 44}}, {.material = "molten wax", .temperature = 20}});
    run_ticks(world, 60);
    REQUIRE(count_in(world, "wax", {0, 0, 100, 55}) > 60);
    box(world, {0, 78}, {99, 79}, "drain");
    run_ticks(world, 200);
    CHECK(count_in(world, "wax", {0, 0, 100, 60}) == 0);
}

TEST_CASE("ice floats where it forms, and falls once its water has gone") {
    Sandbox world = levelling({100, 60});
    box(world, {0, 30}, {99, 59}, "water");
    world.apply(Paint{Box{{30, 30}, {69, 33}}, {.temperature = -150}});
    run_ticks(world, 20);
    CHECK(count_in(world, "ice", {30, 30, 70, 34}) == 160);
    CHECK(world.bodies() == 0);
    world.apply(Paint{Box{{0, 0}, {99, 59}}, {.material = "empty", .over = "water"}});
    run_ticks(world, 60);
    CHECK(count_in(world, "ice", {0, 0, 100, 45}) == 0);
}

TEST_CASE("what a plant or a spout places does not fall for that") {
    Sandbox world = blank({80, 100});
    box(world, {0, 90}, {79, 99}, "wet soil");
    box(world, {30, 89}, {34, 89}, "tree seed");
    world.apply(Paint{Box{{65, 10}, {65, 10}}, {.material = "spout", .of = "wood"}});
    for (int tick = 0; tick < 400; ++tick) {
        world.step();
        REQUIRE(world.bodies() == 0);
        REQUIRE(world.world().particles.empty());
    }
    CHECK(world.counts()["trunk"] > 20);
}

TEST_CASE("a piece that is too large to fall stays, and the player is told") {
    Sandbox world = blank({400, 220});
    box(world, {10, 10}, {389, 199}, "stone");
    box(world, {200, 200}, {202, 219}, "stone");
    box(world, {190, 205}, {210, 210}, "empty");
    CHECK(settle(world, 20));
    CHECK(world.bodies() == 0);
    const std::vector<std::string> notices = world.take_notices();
    REQUIRE(notices.size() == 1);
    CHECK_THAT(notices.front(), says("a piece stays fixed"));
}

TEST_CASE("debris is on in a new scene, and off in one from before it") {
    CHECK(scene(R"({"width": 4, "height": 4})").settings().debris);
    CHECK_FALSE(scene(R"({"width": 4, "height": 4, "engine": 5})").settings().debris);
    CHECK(scene(R"({"width": 4, "height": 4, "engine": 5, "settings": {"debris": true}})").settings().debris);
}

TEST_CASE("burning wood chars ahead of the fire, and sheds embers") {
    Sandbox world = blank({100, 80});
    box(world, {0, 20}, {99, 29}, "wood");
    world.apply(Paint{Box{{0, 29}, {99, 29}}, {.temperature = 600}});
    run_ticks(world, 60);
    int charred = 0;
    for (int x = 0; x < 100; ++x)
        charred += shade_bits::soot_of(world.world().grid.row(ShadePlane, 28)[x]) > 0 ? 1 : 0;
    CHECK(charred > 40);
    int embers = 0;
    for (int tick = 0; tick < 150; ++tick) {
        world.step();
        embers = std::max(embers, count_in(world, "sawdust", {0, 35, 100, 80}));
    }
    CHECK(embers > 2);
}

TEST_CASE("poured sand does not stand in a spire") {
    Sandbox world = blank({240, 160});
    for (int tick = 0; tick < 120; ++tick) {
        world.apply(Paint{Disc{{120, 20}, 8}, {.material = "sand", .over = "open", .coverage = 0.3}});
        world.step();
    }
    // Falling sand leaves gaps, so the heap is what is packed from the floor up.
    const auto height_at = [&](int x) {
        int y = 159;
        while (count_in(world, "sand", {x - 2, y, x + 3, y + 1}) == 5) --y;
        return 159 - y;
    };
    CHECK(height_at(120) - std::min(height_at(100), height_at(140)) < 30);
}

}  // namespace scree::test
