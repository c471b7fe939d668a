// The examples with bodies do what their signs say. Tumbling is chaotic, so the margins are wide.
#include <algorithm>
#include <array>

#include "testing.hpp"

namespace scree::test {
namespace {

Sandbox example(const std::string& name) {
    Sandbox world = load(source_file("scenes/" + name + ".json")).sandbox;
    REQUIRE(!world.signs().empty());
    return world;
}

// Both corners are included.
std::ptrdiff_t count_in(const Sandbox& world, std::string_view material, Point from, Point to) {
    return std::ranges::count_if(cells_of(world, material), [&](Point at) {
        return at.x >= from.x && at.x <= to.x && at.y >= from.y && at.y <= to.y;
    });
}

double mean_y(const Sandbox& world, std::string_view material) {
    const std::vector<Point> cells = cells_of(world, material);
    REQUIRE(!cells.empty());
    double sum = 0;
    for (const Point at : cells) sum += at.y;
    return sum / static_cast<double>(cells.size());
}

}  // namespace

TEST_CASE("the bridge bears its lorry until the ends burn through, and then falls", "[long]") {
    Sandbox world = example("bridge");
    const auto deck = [&] { return count_in(world, "wood", {160, 120}, {319, 123}); };
    const double lorry = mean_y(world, "aluminium");
    run_ticks(world, 150);
    CHECK(deck() > 600);
    CHECK(mean_y(world, "aluminium") == Approx(lorry).margin(4));
    run_ticks(world, 850);
    CHECK(deck() == 0);
    CHECK(mean_y(world, "aluminium") > lorry + 50);
    CHECK(count_in(world, "wood", {100, 170}, {379, 269}) > 500);  // it fell, and did not just burn away
}

TEST_CASE("wood floats and iron sinks, and the iron boat floats until it is filled", "[long]") {
    Sandbox world = example("boat");
    const auto hull_above_water = [&] { return count_in(world, "iron", {150, 0}, {479, 145}); };
    run_ticks(world, 280);
    CHECK(count_in(world, "iron", {28, 220}, {149, 269}) > 300);
    CHECK(count_in(world, "wood", {28, 0}, {110, 175}) > 300);
    CHECK(hull_above_water() > 30);
    SECTION("with the spout") {
        run_ticks(world, 1500);
        CHECK(hull_above_water() == 0);
        CHECK(mean_y(world, "iron") > 220);
    }
    SECTION("without it") {
        world.apply(Paint{Box{{0, 0}, {479, 269}}, {.material = "empty", .over = "spout"}});
        run_ticks(world, 800);
        CHECK(hull_above_water() > 30);
    }
}

TEST_CASE("the dominoes fall from the first to the last, which lights the lamps", "[long]") {
    Sandbox world = example("dominoes");
    const Point lamp{462, 208};
    // The heads of those on the top shelf, the middle shelf and the floor.
    const auto standing = [&] {
        return std::array{count_in(world, "aluminium", {170, 44}, {340, 48}),
                          count_in(world, "wood", {130, 144}, {185, 148}),
                          count_in(world, "wood", {260, 190}, {400, 215})};
    };
    run_ticks(world, 60);
    for (const std::ptrdiff_t cells : standing()) CHECK(cells > 40);
    CHECK(!world.is_charged(lamp));
    run_ticks(world, 1440);
    for (const std::ptrdiff_t cells : standing()) CHECK(cells == 0);
    CHECK(world.is_charged(lamp));
}

TEST_CASE("the tower stands until the wrecking ball brings it down", "[long]") {
    Sandbox world = example("demolition");
    const double piers = mean_y(world, "brick");
    run_ticks(world, 80);
    CHECK(mean_y(world, "brick") == Approx(piers).margin(4));
    CHECK(!world.counts().contains("broken glass"));
    run_ticks(world, 520);
    CHECK(mean_y(world, "brick") > piers + 35);
    CHECK(world.counts()["broken glass"] > 30);
}

TEST_CASE("the water wheel keeps its lamp lit, and does not flood", "[long]") {
    Sandbox world = example("water-wheel");
    run_ticks(world, 600);
    const std::int64_t water = world.counts().at("water");
    int lit = 0;
    for (int look = 0; look < 200; ++look) {
        run_ticks(world, 11);
        lit += world.is_charged({395, 183}) ? 1 : 0;
    }
    CHECK(lit > 180);
    CHECK(world.counts().at("water") < water * 3 / 2);
}

}  // namespace scree::test
