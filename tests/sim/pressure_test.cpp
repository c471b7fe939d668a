#include <algorithm>

#include "testing.hpp"

namespace scree::test {
namespace {

int relief(const std::vector<int>& tops) {
    return std::ranges::max(tops) - std::ranges::min(tops);
}

// Arms 30 wide, from x = 10 and x = 110, joined by a pipe of this bore. Only the left one is full.
Sandbox u_tube(int bore) {
    Sandbox world = blank({150, 270});
    box(world, {0, 0}, {149, 269}, "wall");
    box(world, {10, 0}, {39, 260}, "empty");
    box(world, {110, 0}, {139, 260}, "empty");
    box(world, {10, 261 - bore}, {139, 260}, "empty");
    box(world, {10, 40}, {39, 260}, "water");
    return world;
}

// The cells that one hole lets out in a second, and how far they fly before they have dropped 30 rows.
std::pair<std::ptrdiff_t, int> jet_from(int depth, bool flows) {
    Sandbox world = (flows ? blank : levelling)({400, 400}, 0);
    box(world, {0, 0}, {102, 260}, "wall");
    box(world, {1, 0}, {99, 255}, "water");
    box(world, {100, depth}, {102, depth + 2}, "empty");
    run_ticks(world, 60);
    auto outside = cells_of(world, "water");
    std::erase_if(outside, [](Point at) { return at.x <= 102 && at.y <= 260; });
    const std::ptrdiff_t count = std::ssize(outside);
    std::erase_if(outside, [&](Point at) { return at.y < depth + 20 || at.y > depth + 40; });
    // A jet with a flow sheds drops all along its way, so only its far edge tells its speed.
    const int x = flows ? std::ranges::max(outside, {}, &Point::x).x : static_cast<int>(mean_x(outside));
    return {count, x - 102};
}

}  // namespace

TEST_CASE("without the flow a dam bursts, is level by tick 600 and asleep by tick 1200") {
    Sandbox world = levelling({480, 270}, GENERATE(0U, 1U, 2U));
    box(world, {0, 0}, {159, 269}, "water");
    run_ticks(world, 60);
    CHECK(tops_of(world, "water").at(400) < 270);
    run_ticks(world, 540);
    CHECK(relief(tops_of(world, "water")) <= 2);
    CHECK(settle(world, 600));
    CHECK(tops_of(world, "water") == std::vector(480, 180));
}

TEST_CASE("the arms of a U-tube agree by tick 900, and every drop is kept") {
    const int bore = GENERATE(2, 10, 40);
    Sandbox world = u_tube(bore);
    const Counts before = world.counts();
    run_ticks(world, 900);
    const std::vector<int> tops = tops_of(world, "water");
    std::vector<int> arms(tops.begin() + 10, tops.begin() + 40);
    arms.insert(arms.end(), tops.begin() + 110, tops.begin() + 140);
    CAPTURE(bore);
    CHECK(relief(arms) <= 2);
    CHECK(world.counts() == before);
    CHECK(settle(world, 300));
}

TEST_CASE("a narrow pipe passes less than a wide one") {
    const auto risen = [](int bore) {
        Sandbox world = u_tube(bore);
        run_ticks(world, 90);
        return 261 - bore - tops_of(world, "water").at(125);
    };
    CHECK(3 * risen(1) < risen(8));
    CHECK(risen(1) > 0);
}

TEST_CASE("oil in one arm stands higher than the water that it holds up") {
    Sandbox world = u_tube(10);
    box(world, {110, 60}, {139, 159}, "oil");
    box(world, {40, 251}, {139, 260}, "water");
    box(world, {110, 160}, {139, 260}, "water");
    REQUIRE(settle(world, 3000));
    // 100 rows of oil weigh as much as 88 of water.
    CHECK(tops_of(world, "water").at(25) - tops_of(world, "oil").at(125) == Approx(12).margin(2));
}

TEST_CASE("a low hole jets harder than a high one") {
    const bool flows = GENERATE(false, true);
    const auto high = jet_from(40, flows);
    const auto low = jet_from(200, flows);
    CHECK(high.second > 15);
    CHECK(low.second > high.second * 3 / 2);
    CHECK(low.first > high.first * 3 / 2);
}

TEST_CASE("rain ends as flat layers, asleep") {
    Sandbox world = blank({300, 200}, GENERATE(range(0U, 4U)));
    box(world, {20, 0}, {120, 120}, "water", 0.5);
    box(world, {100, 0}, {250, 60}, "oil", 0.4);
    REQUIRE(settle(world, 4000));
    CHECK(relief(tops_of(world, "oil")) <= 1);
    // A few cells may rest a row above or below the border between two liquids.
    CHECK(relief(tops_of(world, "water")) <= 3);
}

TEST_CASE("a hole in the floor gushes water and oozes honey") {
    const bool flows = GENERATE(false, true);
    const auto let_out = [&](const char* liquid) {
        Sandbox world = (flows ? blank : levelling)({200, 300}, 0);
        box(world, {0, 0}, {199, 99}, liquid);
        box(world, {0, 100}, {199, 103}, "wall");
        box(world, {97, 100}, {102, 103}, "empty");
        run_ticks(world, 100);
        return std::ranges::count_if(cells_of(world, liquid), [](Point at) { return at.y > 103; });
    };
    CHECK(let_out("water") > 1500);
    CHECK(let_out("honey") < 750);
    CHECK(let_out("honey") > 50);
}

TEST_CASE("the thicker a liquid, the slower it spreads, and honey too ends level") {
    const auto spread = [](const char* liquid, int ticks) {
        Sandbox world = blank({400, 60});
        box(world, {0, 0}, {39, 59}, liquid);
        run_ticks(world, ticks);
        return tops_of(world, liquid);
    };
    const auto wetted = [&](const char* liquid) { return 400 - std::ranges::count(spread(liquid, 40), 60); };
    CHECK(wetted("water") > wetted("oil"));
    CHECK(wetted("oil") > wetted("honey") + 30);
    CHECK(relief(spread("honey", 12'000)) <= 1);
}

TEST_CASE("a pool drains over an open edge") {
    Sandbox world = blank({200, 100});
    box(world, {0, 95}, {199, 99}, "stone");
    box(world, {0, 0}, {199, 94}, "water");
    world.apply(SettingsChange{.edges = Edges::Open});
    CHECK(settle(world, 1500));
    CHECK(world.counts()["water"] <= 200);
}

}  // namespace scree::test
