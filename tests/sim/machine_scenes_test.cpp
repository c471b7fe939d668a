#include "testing.hpp"
#include "world.hpp"

namespace scree::test {
namespace {

Sandbox machine_scene(const std::string& name) {
    return load(source_file("scenes/" + name + ".json")).sandbox;
}

int digit_at(const Sandbox& world, Point at) {
    return world.world().grid.row(ChargePlane, at.y)[at.x];
}

const Body& largest_body(const Sandbox& world) {
    return *std::ranges::max_element(world.world().body_set.bodies, {},
                                     [](const Body& body) { return body.members.size(); });
}

// Lists the numbers that two digits show in turn. Each must last long enough for both to have changed.
std::vector<int> numbers_shown(Sandbox& world, Point high, Point low, int base, int ticks) {
    std::vector<int> numbers;
    int steady = 0;
    for (int tick = 0, last = -1; tick < ticks; ++tick) {
        world.step();
        const int now = base * digit_at(world, high) + digit_at(world, low);
        steady = std::exchange(last, now) == now ? steady + 1 : 0;
        if (steady == 20) numbers.push_back(now);
    }
    return numbers;
}

}  // namespace

TEST_CASE("the two-digit counter counts past ten, and its button resets it") {
    Sandbox world = machine_scene("digits");
    const std::vector<int> numbers = numbers_shown(world, {60, 20}, {90, 20}, 10, 700);
    REQUIRE(numbers.size() > 12);
    CHECK(std::ranges::adjacent_find(numbers, [](int a, int b) { return b != a + 1; }) == numbers.end());
    world.apply(Paint{Fill{{32, 58}}, {.on = true}});
    run_ticks(world, 24);
    CHECK(digit_at(world, {60, 20}) + digit_at(world, {90, 20}) == 0);
}

TEST_CASE("the computer shows the Fibonacci numbers that fit in a byte, and starts again", "[long]") {
    Sandbox world = machine_scene("computer");
    std::vector<int> numbers = numbers_shown(world, {380, 50}, {430, 50}, 16, 10'500);
    numbers.resize(14);
    CHECK(numbers == std::vector{0, 1, 2, 3, 5, 8, 13, 21, 34, 55, 89, 144, 233, 1});
}

TEST_CASE("the steam engine keeps turning", "[long]") {
    Sandbox world = machine_scene("steam-engine");
    run_ticks(world, 900);
    float turns = 0;
    for (int tick = 0; tick < 900; ++tick) {
        world.step();
        turns += largest_body(world).spin / full_turn;
    }
    CHECK(turns > 5);
}

TEST_CASE("the car waits for a key, and drives either way", "[long]") {
    Sandbox world = machine_scene("car");
    const auto drive = [&](std::vector<std::string> keys, int ticks) {
        world.apply(Input{.keys = std::move(keys)});
        run_ticks(world, ticks);
        return largest_body(world).bounds.middle().x;
    };
    CHECK(drive({}, 60) < 70);
    CHECK(drive({"right"}, 240) > 350);
    CHECK(drive({"left"}, 180) < 300);
}

TEST_CASE("the factory sorts sand from gravel", "[long]") {
    Sandbox world = machine_scene("factory");
    run_ticks(world, 2400);
    const auto count = [&](const char* material, Rect bin) {
        return std::ranges::count_if(cells_of(world, material), [&](Point at) { return bin.contains(at); });
    };
    const Rect silo{39, 116, 80, 174};
    const Rect bin{179, 124, 222, 174};
    CHECK(count("sand", silo) > 500 + 5 * count("gravel", silo));
    CHECK(count("gravel", bin) > 500 + 5 * count("sand", bin));
}

TEST_CASE("the rocket reaches orbit, and the moon stays in its own", "[long]") {
    Sandbox world = machine_scene(GENERATE("rocket", "planet"));
    run_ticks(world, 180);
    for (int tick = 0; tick < 1500; ++tick) {
        world.step();
        const float radius = Vec::of(largest_body(world).bounds.middle() - Point{320, 180}).length();
        REQUIRE((radius > 100 && radius < 170));
    }
}

TEST_CASE("a stroke of sand does not flood the island", "[long]") {
    Sandbox island = load(source_file("scenes/island.json")).sandbox;
    const std::int64_t lagoon = island.counts()["water"];
    for (int x = 110; x < 330; x += 2) {
        island.apply(Paint{Disc{{x, 60}, 6}, {.material = "sand", .over = "empty"}});
        island.step();
    }
    run_ticks(island, 1400);
    CHECK(island.counts()["water"] < lagoon * 3 / 2);
}

}  // namespace scree::test
