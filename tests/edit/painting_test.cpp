#include <set>

#include "scree/error.hpp"
#include "shapes.hpp"
#include "testing.hpp"

namespace scree::test {
namespace {

Rows painted(Size size, const Shape& shape) {
    Sandbox world = blank(size);
    world.apply(Paint{shape, {.material = "stone"}});
    return rows_of(world);
}

}  // namespace

TEST_CASE("shapes pick the cells that the manual says") {
    CHECK(painted({4, 3}, Box{{2, 1}, {1, 0}}) == Rows{".##.", ".##.", "...."});
    CHECK(painted({3, 1}, Disc{{1, 0}}) == Rows{".#."});
    CHECK(painted({5, 5}, Disc{{2, 2}, 2}) == Rows{"..#..", ".###.", "#####", ".###.", "..#.."});
    CHECK(painted({7, 3}, Line{{0, 0}, {6, 2}}) == Rows{"##.....", "..###..", ".....##"});
    CHECK(painted({3, 3}, Line{{2, 0}, {0, 2}}) == Rows{"..#", ".#.", "#.."});
    CHECK(painted({6, 3}, Line{{1, 1}, {4, 1}, 1}) == Rows{".####.", "######", ".####."});
    CHECK(painted({4, 4}, Line{{1, 1}, {2, 2}, 1, Tip::Square}) == Rows{"###.", "####", "####", ".###"});
    CHECK(painted({3, 3}, Line{{-1'000'000, -1'000'000}, {1'000'000, 1'000'000}}) ==
          Rows{"#..", ".#.", "..#"});
}

TEST_CASE("a line is a disc swept along an unbroken path, however it is clipped") {
    const auto seed = GENERATE(range(0U, 60U));
    Random random(seed);
    const auto point = [&] { return Point{random.between(10, 59), random.between(10, 59)}; };
    const Line line{point(), point(), random.between(0, 9)};
    Sandbox thin = blank({70, 70});
    thin.apply(Paint{Line{line.from, line.to}, {.material = "stone"}});
    const auto path = cells_of(thin, "stone");
    const Point extent = line.to - line.from;
    REQUIRE(std::ssize(path) == std::max(std::abs(extent.x), std::abs(extent.y)) + 1);

    constexpr Point window{25, 25};
    Sandbox swept = blank({20, 20});
    for (const Point at : path) swept.apply(Paint{Disc{at - window, line.radius}, {.material = "stone"}});
    const Line moved{line.to - window, line.from - window, line.radius};
    CHECK(painted({20, 20}, moved) == rows_of(swept));
    CHECK(drawing_cost(moved, {20, 20}) >= std::ssize(cells_of(swept, "stone")));
}

TEST_CASE("a fill takes the 4-connected region, found before painting") {
    Sandbox world = world_from({"..#..", ".#...", "#..#."});
    world.apply(Paint{Fill{{4, 0}}, {.material = "water"}});
    CHECK(rows_of(world) == Rows{"..#ww", ".#www", "#ww#w"});
    world.apply(Paint{Fill{{4, 0}}, {.material = "water"}});
    CHECK(world.counts().at("water") == 8);
}

TEST_CASE("an ink paints only over what it names") {
    Sandbox world = world_from({".^w#"});
    world.apply(Paint{Box{{0, 0}, {3, 0}}, {.material = "sand", .over = "open"}});
    CHECK(rows_of(world) == Rows{"ssw#"});
    world.apply(Paint{Box{{0, 0}, {3, 0}}, {.material = "empty", .over = " WATER"}});
    CHECK(rows_of(world) == Rows{"ss.#"});
}

TEST_CASE("coverage is drawn afresh for each command") {
    Sandbox world = blank({200, 200});
    box(world, {0, 0}, {199, 199}, "sand", 0);
    CHECK(world.counts().empty());
    box(world, {0, 0}, {199, 199}, "sand", 0.5);
    CHECK(std::abs(world.counts().at("sand") - 20000) < 400);
    box(world, {0, 0}, {199, 199}, "sand", 0.5);
    CHECK(std::abs(world.counts().at("sand") - 30000) < 400);
}

TEST_CASE("painting on every edge is safe, and the edges still hold") {
    const Size size = GENERATE(Size{1, 1}, Size{64, 16}, Size{65, 17});
    const std::string material = GENERATE("sand", "water", "smoke", "empty");
    Sandbox world = blank(size);
    for (const int x : {-9, -1, 0, size.width / 2, size.width - 1, size.width, size.width + 8}) {
        for (const int y : {-9, -1, 0, size.height / 2, size.height - 1, size.height, size.height + 8}) {
            for (const Shape& shape : {Shape{Disc{{x, y}, 4}}, Shape{Line{{x, y}, {x, -y}, 2}},
                                       Shape{Box{{x, y}, {x + 3, y + 3}}}}) {
                world.apply(Paint{shape, {.material = material}});
            }
        }
    }
    world.apply(Paint{Fill{{-1, 0}}, {.material = "stone"}});
    box(world, {0, 0}, {0, 0}, "oil");
    const Counts before = world.counts();
    run_ticks(world, 60);
    CHECK(world.counts() == before);
    CHECK(!before.contains("stone"));
}

TEST_CASE("timed commands run in order, when the world has taken that many steps") {
    Sandbox world = blank({1, 1});
    const auto put = [](const char* material) { return Paint{Disc{}, {.material = material}}; };
    world.schedule({{3, put("wall")}, {2, put("sand")}, {2, put("stone")}});
    world.step();
    CHECK(rows_of(world) == Rows{"."});
    world.step();
    CHECK(rows_of(world) == Rows{"#"});
    CHECK(world.pending() == std::vector<TimedCommand>{{3, put("wall")}});
}

TEST_CASE("a refused command changes nothing") {
    Sandbox world = world_from({"s#"});
    const std::uint64_t before = world.hash();
    CHECK_THROWS_WITH(world.apply(Paint{Disc{}, {.material = "watr"}}), says("did you mean \"water\""));
    CHECK_THROWS_AS(world.apply(Paint{Disc{{}, 4097}, {.material = "sand"}}), Error);
    CHECK_THROWS_AS(world.apply(Paint{Disc{{1'000'001, 0}}, {.material = "sand"}}), Error);
    CHECK_THROWS_AS(
        world.schedule({{0, Paint{Disc{}, {.material = "oil"}}}, {9, Paint{Disc{}, {.coverage = 2}}}}),
        Error);
    CHECK(world.hash() == before);
    CHECK(world.pending().empty());
}

TEST_CASE("the limit on drawing is for each tick") {
    Sandbox world = blank({1024, 1024});
    std::vector<TimedCommand> commands(256, {5, Paint{Box{{0, 0}, {5000, 5000}}, {.material = "sand"}}});
    world.schedule(commands);
    CHECK_THROWS_WITH(world.schedule({commands.front()}), says("too much drawing at tick 5"));
    // In a larger world the queued boxes would cover more cells.
    CHECK_THROWS_WITH(world.apply(Resize{{2048, 1024}}), says("too much drawing at tick 5"));
    commands.front().tick = 6;
    CHECK_NOTHROW(world.schedule({commands.front()}));
}

TEST_CASE("pictures shade each grain, unless flat") {
    Sandbox world = blank({20, 20});
    box(world, {0, 10}, {19, 19}, "sand");
    const Picture flat = draw(world, View::Flat, 3);
    CHECK(flat.size == Size{60, 60});
    CHECK(std::set(flat.pixels.begin(), flat.pixels.end()) == std::set<Colour>{0xff000000, 0xffe8c27a});
    const Picture normal = draw(world);
    CHECK(std::set(normal.pixels.begin() + 220, normal.pixels.end()).size() > 12);
    CHECK_THROWS_AS(draw(world, View::Normal, 580), Error);
}

}  // namespace scree::test
