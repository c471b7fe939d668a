#include <algorithm>
#include <cmath>

#include "testing.hpp"
#include "world.hpp"

namespace scree::test {
namespace {

// How many standard errors the samples' mean lies from zero.
double t_score(const std::vector<double>& samples) {
    const auto count = static_cast<double>(samples.size());
    double sum = 0;
    double squares = 0;
    for (const double sample : samples) {
        sum += sample;
        squares += sample * sample;
    }
    if (sum == 0) return 0;
    return sum / count / std::sqrt((squares / count - sum * sum / count / count) / (count - 1));
}

}  // namespace

TEST_CASE("a lone grain falls exactly one row on its first tick") {
    const auto seed = GENERATE(range(0U, 20U));
    Sandbox world = world_from({".s.", "...", "...", "..."}, seed);
    world.step();
    CHECK(rows_of(world) == Rows{"...", ".s.", "...", "..."});
}

TEST_CASE("a column falls without coming apart") {
    Sandbox world = world_from({".s.", ".w.", ".s.", "...", "..."});
    world.step();
    CHECK(rows_of(world) == Rows{"...", ".s.", ".w.", ".s.", "..."});
}

TEST_CASE("a grain rests on a floor, and the world sleeps") {
    const Rows start{"..s..", "#####"};
    Sandbox world = world_from(start);
    CHECK(settle(world, 5));
    CHECK(rows_of(world) == start);
}

TEST_CASE("a grain slides off a corner") {
    Sandbox world = world_from({".s.", "##.", "##."});
    run_ticks(world, 30);
    CHECK(rows_of(world) == Rows{"...", "##.", "##s"});
}

TEST_CASE("sealed water stays put") {
    const Rows start{".....", ".###.", ".#w#.", ".#w#.", ".###.", "....."};
    Sandbox world = world_from(start);
    run_ticks(world, 50);
    CHECK(rows_of(world) == start);
    CHECK(world.awake() == 0);
}

TEST_CASE("stone and wall hang in the air") {
    Sandbox world = world_from({"#W", "..", ".."});
    run_ticks(world, 10);
    CHECK(rows_of(world) == Rows{"#W", "..", ".."});
}

TEST_CASE("water spreads over a floor") {
    Sandbox world = world_from({"..w..", "..w..", "..w..", "..w..", "..w.."});
    run_ticks(world, 200);
    CHECK(rows_of(world).back() == "wwwww");
}

TEST_CASE("the denser sinks, completely") {
    const auto seed = GENERATE(range(0U, 4U));
    const int width = GENERATE(1, 7, 150);
    Sandbox world = levelling({width, 40}, seed);
    int top = 0;
    for (const char* layer : {"sand", "water", "oil", "helium"}) {
        box(world, {0, top}, {width - 1, top + 9}, layer);
        top += 10;
    }
    run_ticks(world, 2500);
    const Rows rows = rows_of(world);
    for (int x = 0; x < width; ++x) {
        std::string column;
        for (const std::string& row : rows) column += row[static_cast<std::size_t>(x)];
        CAPTURE(x, column);
        REQUIRE(std::ranges::is_sorted(column, {},
                                       [](char cell) { return std::string_view("^ows").find(cell); }));
    }
}

TEST_CASE("equal densities never swap, and a light powder floats") {
    Catalogue materials = builtin_materials();
    materials.push_back({"ink", "", "", State::Liquid, 1000, {0xff000000}});
    materials.push_back({"shavings", "", "", State::Powder, 300, {0xff000000}});
    const auto top_after_a_while = [&](const char* upper, const char* lower) {
        Sandbox world({1, 2}, materials);
        box(world, {0, 0}, {0, 0}, upper);
        box(world, {0, 1}, {0, 1}, lower);
        run_ticks(world, 100);
        return world.material_at({0, 0}).name;
    };
    CHECK(top_after_a_while("ink", "water") == "ink");
    CHECK(top_after_a_while("water", "ink") == "water");
    CHECK(top_after_a_while("water", "shavings") == "shavings");
    CHECK(top_after_a_while("sand", "shavings") == "sand");
}

TEST_CASE("no cell moves twice in a tick", "[long]") {
    // Water under a falling column would otherwise be swapped all the way to its top.
    const auto seed = GENERATE(range(0U, 30U));
    Sandbox world = levelling({1, 40}, seed);
    box(world, {0, 0}, {0, 38}, "sand");
    box(world, {0, 39}, {0, 39}, "water");
    for (int row = 39, tick = 0; tick < 60; ++tick) {
        world.step();
        const int now = cells_of(world, "water").at(0).y;
        REQUIRE(row - now <= 1);
        row = now;
    }
    // A gas rises into rows that the scan has yet to reach, and drifts into strips that it has yet to.
    Sandbox sky = blank({256, 160}, seed);
    Point puff{127, 159};
    box(sky, puff, puff, "helium");
    for (int tick = 0; tick < 100; ++tick) {
        sky.step();
        const Point now = cells_of(sky, "helium").at(0);
        REQUIRE(std::max(std::abs(now.x - puff.x), std::abs(now.y - puff.y)) <= 1);
        puff = now;
    }
    CHECK(puff.y < 150);
}

TEST_CASE("nothing leans left or right", "[long]") {
    const std::string material = GENERATE("sand", "water", "smoke");
    // In the middle of a tile, and on the border between two.
    const int width = GENERATE(193, 256);
    std::vector<double> leans;
    for (std::uint64_t seed = 0; seed < 200; ++seed) {
        Sandbox world = blank({width, 64}, seed);
        run_ticks(world, static_cast<int>(seed % 8));  // every scan direction and strip layout starts some
        box(world, {width / 2 - 4, 20}, {(width - 1) / 2 + 4, 60}, material);
        run_ticks(world, material == "water" ? 40 : 120);
        leans.push_back(mean_x(cells_of(world, material)) - (width - 1) / 2.0);
    }
    CAPTURE(material, width);
    CHECK(std::abs(t_score(leans)) < 3.5);
}

TEST_CASE("nothing leaks through a one-cell diagonal wall") {
    const std::string material = GENERATE("sand", "water", "oil", "helium");
    const auto seed = GENERATE(1U, 2U);
    constexpr Point centre{128, 70};
    constexpr int radius = 60;
    Sandbox world = blank({256, 140}, seed);
    for (const int x : {-radius, radius}) {
        for (const int y : {-radius, radius}) {
            world.apply(Paint{Line{centre + Point{x, 0}, centre + Point{0, y}}, {.material = "stone"}});
        }
    }
    world.apply(Paint{Disc{centre, 35}, {.material = material}});
    run_ticks(world, 400);
    const auto cells = cells_of(world, material);
    CHECK(cells.size() == 3853);
    CHECK(std::ranges::all_of(
        cells, [&](Point at) { return std::abs(at.x - centre.x) + std::abs(at.y - centre.y) < radius; }));
}

TEST_CASE("a falling sheet shows no seam between tiles or strips") {
    Sandbox world = blank({600, 200});
    box(world, {0, 5}, {599, 44}, "sand");
    run_ticks(world, 20);
    const auto cells = cells_of(world, "sand");
    CHECK(cells.front().y > 20);
    CHECK(cells.back().y - cells.front().y <= 41);
}

TEST_CASE("cells are no more or less common at the borders of tiles", "[long]") {
    const std::string material = GENERATE("sand", "water", "helium");
    // For each seed: cells in the columns either side of a border, less those in the middles of the tiles.
    std::vector<double> excess;
    std::vector<double> step;
    for (std::uint64_t seed = 0; seed < 60; ++seed) {
        Sandbox world = blank({10 * tile_width, 48}, seed);
        box(world, {0, 0}, {10 * tile_width, 47}, material, 0.3);
        run_ticks(world, 30 + static_cast<int>(seed % 16));
        std::array<double, tile_width> by_lane{};
        for (const Point cell : cells_of(world, material)) {
            if (cell.x >= 16 && cell.x < 9 * tile_width + 16)
                ++by_lane.at(static_cast<std::size_t>(cell.x % tile_width));
        }
        excess.push_back(by_lane[63] + by_lane[0] - by_lane[31] - by_lane[32]);
        step.push_back(by_lane[63] - by_lane[0]);
    }
    CAPTURE(material);
    CHECK(std::abs(t_score(excess)) < 3.5);
    CHECK(std::abs(t_score(step)) < 3.5);
}

TEST_CASE("what leaves an open edge is gone") {
    Sandbox world = world_from({"s.w..", "..#.^", "....."});
    world.apply(SettingsChange{.edges = Edges::Open});
    CHECK(settle(world, 200));
    CHECK(world.counts() == Counts{{"stone", 1}});
}

TEST_CASE("work follows activity") {
    Sandbox world = blank({1920, 1080});
    box(world, {0, 540}, {1919, 1079}, "sand");
    REQUIRE(settle(world, 3));
    box(world, {900, 100}, {905, 105}, "sand");
    world.step();
    CHECK(world.awake() > 0);
    CHECK(world.awake() < 0.005);
}

}  // namespace scree::test
