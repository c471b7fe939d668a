#include "stamps.hpp"
#include "testing.hpp"

namespace scree::test {
namespace {

Colour flat_pixel(const Sandbox& world, Point at) {
    return draw(world, View::Flat).pixels.at(static_cast<std::size_t>(at.y * world.size().width + at.x));
}

}  // namespace

TEST_CASE("an ellipse fills its box, and an outline is a ring") {
    Sandbox world = blank({7, 5});
    const auto outline = GENERATE(0, 1);
    world.apply(Paint{Ellipse{{6, 4}, {0, 0}, outline}, {.material = "stone"}});
    CHECK(rows_of(world) == (outline == 0 ? Rows{".#####.", "#######", "#######", "#######", ".#####."}
                                          : Rows{".#####.", "##...##", "#.....#", "##...##", ".#####."}));
}

TEST_CASE("no outline leaks, even across a corner") {
    Random random(GENERATE(range(0U, 30U)));
    const Point from{random.between(1, 25), random.between(1, 25)};
    const Point to{random.between(35, 60), random.between(35, 60)};
    Sandbox world = blank({62, 62});
    world.apply(Paint{random.between(0, 3) == 0 ? Shape(Box{from, to, 1}) : Ellipse{from, to, 1},
                      {.material = "stone"}});
    world.apply(Paint{Fill{{0, 0}}, {.material = "wood"}});
    const std::vector<Point> hollow = cells_of(world, "empty");
    REQUIRE(!hollow.empty());
    CHECK(std::ranges::none_of(hollow, [&](Point at) {
        return std::ranges::any_of(std::array<Point, 4>{{{1, 1}, {1, -1}, {-1, 1}, {-1, -1}}},
                                   [&](Point step) { return world.material_at(at + step).name == "wood"; });
    }));
}

TEST_CASE("a fill covers the largest world, and follows a spiral or a comb to its end", "[long]") {
    constexpr Size size{8192, 4096};
    Sandbox world = blank(size);
    const auto wall = [&](Point from, Point to) { box(world, from, to, "wall"); };
    SECTION("empty") {}
    SECTION("a spiral") {
        for (int in = 1; in < size.height / 2 - 2; in += 2) {
            const Point far{size.width - 1 - in, size.height - 1 - in};
            wall({in - 2, in}, {far.x, in});
            wall({far.x, in}, far);
            wall(far, {in, far.y});
            wall({in, far.y}, {in, in + 2});
        }
    }
    SECTION("a comb") {
        for (int x = 1; x < size.width; x += 2) wall({x, 0}, {x, size.height - 1});
        for (int y = 0; y < size.height; y += 8) box(world, {0, y}, {size.width - 1, y}, "empty");
    }
    world.apply(Paint{Fill{{0, 0}}, {.material = "water"}});
    Counts counts = world.counts();
    CHECK(counts["water"] + counts["wall"] == size.area());
}

TEST_CASE("a decoration travels with its grain, and has its own eraser") {
    constexpr Colour pink = 0xffff40a0;
    Sandbox world = blank({70, 40});
    world.tune({.kernel = GENERATE(Kernel::Auto, Kernel::Portable)});
    box(world, {5, 0}, {6, 0}, "sand");
    world.apply(Paint{Box{{0, 0}, {5, 39}}, {.colour = pink}});
    REQUIRE(settle(world, 200));
    const std::vector<Point> grains = cells_of(world, "sand");
    CHECK(std::ranges::count(draw(world, View::Flat).pixels, pink) == 1);
    CHECK(flat_pixel(world, grains.front()) == pink);
    world.apply(Paint{Box{{0, 0}, {69, 39}}, {.colour = 0}});
    CHECK(flat_pixel(world, grains.front()) == flat_pixel(world, grains.back()));
}

TEST_CASE("a spout takes another material and rate") {
    const auto poured = [](double rate) {
        Sandbox world = blank({101, 200});
        box(world, {0, 0}, {100, 0}, "spout");
        world.apply(Paint{Fill{{3, 0}}, {.of = "sand", .rate = rate}});
        run_ticks(world, 20);
        Counts counts = world.counts();
        CHECK(counts["water"] == 0);
        return counts["sand"];
    };
    CHECK(poured(0) == 0);
    CHECK(std::abs(poured(0.1) - 202) < 50);
    CHECK(poured(1) == 2020);
}

TEST_CASE("stirring mixes, and neither it nor carrying loses a cell or crosses a wall") {
    Sandbox world = blank({41, 20});
    box(world, {0, 10}, {19, 14}, "sand");
    box(world, {0, 15}, {19, 19}, "salt");
    box(world, {20, 0}, {20, 19}, "glass");
    const Counts before = world.counts();
    for (int turn = 0; turn < 30; ++turn) world.apply(Paint{Box{{0, 10}, {40, 19}}, {.stir = true}});
    const std::vector<Point> woken = cells_of(world, "salt");
    CHECK(std::ranges::count_if(woken, [](Point at) { return at.y < 15; }) > 30);
    CHECK(woken.front().y >= 10);
    world.apply(Paint{Disc{{10, 14}, 4}, {.carry = Point{25, -20}}});
    CHECK(cells_of(world, "salt").front().y < 10);
    CHECK(world.counts() == before);
    CHECK(std::ranges::all_of(cells_of(world, "salt"), [](Point at) { return at.x < 20; }));
}

TEST_CASE("a paste covers as it is asked to, and touches nothing outside its box") {
    const Stamp stamp = world_from({"s.", "ss"}).copy({0, 0}, {1, 1});
    const auto pasted = [&](Cover cover) {
        Sandbox world = world_from({"####", "#.##", "####"});
        world.apply(Paste{{1, 1}, stamp, cover});
        return rows_of(world);
    };
    CHECK(pasted(Cover::Matter) == Rows{"####", "#s##", "#ss#"});
    CHECK(pasted(Cover::All) == Rows{"####", "#s.#", "#ss#"});
    CHECK(pasted(Cover::Gaps) == Rows{"####", "#s##", "####"});
}

TEST_CASE("a stamp turns and flips with its signs, and comes back whole") {
    Sandbox corner = world_from({"#s.", "W.."});
    corner.apply(Sign{{1, 0}, "sand"});
    const auto after = [&](Turn turn) {
        const Sandbox made(world_of(*turned(*corner.copy({0, 0}, {2, 1}), turn, corner.world().materials()),
                                    corner.world().shared_materials()));
        CHECK(made.material_at(made.signs().at(0).at).name == "sand");
        return rows_of(made);
    };
    CHECK(after(Turn::Clockwise) == Rows{"W#", ".s", ".."});
    CHECK(after(Turn::Anticlockwise) == Rows{"..", "s.", "#W"});
    CHECK(after(Turn::LeftToRight) == Rows{".s#", "..W"});
    CHECK(after(Turn::TopToBottom) == Rows{"W..", "#s."});

    Sandbox soup = random_soup(GENERATE(1U, 2U));
    run_ticks(soup, 9);
    const std::uint64_t before = soup.hash();
    Stamp stamp = soup.copy({3, 2}, {18, 8});
    soup.apply(Paste{{3, 2}, blank_stamp(stamp->size), Cover::All});
    REQUIRE(soup.hash() != before);
    for (const Turn turn : {Turn::Clockwise, Turn::Clockwise, Turn::LeftToRight, Turn::TopToBottom})
        stamp = turned(*stamp, turn, soup.world().materials());
    soup.apply(Paste{{3, 2}, stamp, Cover::All});
    CHECK(soup.hash() == before);
}

TEST_CASE("the world grows, is cropped, and is halved without opening thin walls") {
    Sandbox world = world_from({".#s", ".#s"});
    world.apply(Resize{{4, 3}, {1, 1}});
    CHECK(rows_of(world) == Rows{"....", "..#s", "..#s"});
    world.apply(Resize{{2, 2}, {-1, -1}});
    CHECK(rows_of(world) == Rows{".#", ".#"});
    world.apply(Resize{{1, 1}, {}, true});
    CHECK(rows_of(world) == Rows{"#"});
    CHECK_THROWS_WITH(world.apply(Resize{{9000, 1}}), says("out of range"));
}

TEST_CASE("every kind of command is written and read back unchanged") {
    Random random(GENERATE(1U, 2U, 3U));
    Sandbox world = random_soup(1);
    std::vector<TimedCommand> commands(40);
    for (TimedCommand& each : commands) each = {500, random.edit(world)};
    world.schedule(commands);
    world.apply(Sign{{2, 2}, "héllo"});
    const TempFolder folder;
    const auto file = folder / GENERATE("a.json", "a.scree");
    save(world, file);
    const Loaded loaded = load(file);
    CHECK(loaded.warnings.empty());
    CHECK((loaded.sandbox.pending() == world.pending()));
    CHECK(loaded.sandbox.hash() == world.hash());
}

TEST_CASE("the editing commands are refused with their cause") {
    const auto [command, cause] = GENERATE(table<std::string, std::string>({
        {R"({"resize": [8192, 8192]})", "too large"},
        {R"({"sign": "a", "at": [1, 1], "set": {}})", "not both"},
        {R"({"sign": "a"})", "at"},
        {R"({"shape": "disc", "at": [1, 1], "colour": "red"})", "is not a colour"},
        {R"({"shape": "disc", "at": [1, 1], "carry": [999, 0]})", "256"},
        {R"({"at": [0, 0], "paste": {"width": 1, "height": 1, "materials": ["snad"], "planes": {}}})",
         "sand"},
    }));
    CHECK_THROWS_WITH(scene(R"({"width": 4, "height": 4, "commands": [)" + command + "]}"), says(cause));
}

}  // namespace scree::test
