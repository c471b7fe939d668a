// What harms an actor, and what it eats, is tried in catalogue/tries.txt.
#include <algorithm>

#include "history.hpp"
#include "limits.hpp"
#include "species.hpp"
#include "testing.hpp"

namespace scree::test {
namespace {

constexpr int ground = 70;

Sandbox yard(int width = 200, std::uint64_t seed = 1) {
    Sandbox world = blank({width, 80}, seed);
    box(world, {0, ground}, {width, 79}, "stone");
    return world;
}

Sandbox with_person(Sandbox world, Point at) {
    world.apply(Spawn{"person", at});
    return world;
}

template <class Test>
bool comes_to(Sandbox& world, int most_ticks, Test test) {
    for (int tick = 0; tick < most_ticks; ++tick) {
        world.step();
        if (std::ranges::any_of(world.actors(), test)) return true;
    }
    return false;
}

Sandbox menagerie(std::uint64_t seed) {
    Sandbox world = yard(240, seed);
    Random random(seed);
    box(world, {0, ground - 3}, {120, ground - 1}, "clover");
    box(world, {160, ground - 20}, {162, ground}, "stone");
    box(world, {163, ground - 18}, {239, ground - 1}, "water");
    for (const Species& species : all_species())
        world.apply(Spawn{species.name, {random.between(5, 235), 60}});
    world.apply(Paint{Disc{{random.between(0, 150), 20}, 3}, {.material = seed % 2 == 0 ? "lava" : "bomb"}});
    return world;
}

}  // namespace

TEST_CASE("a person walks about, and climbs out of a pit") {
    Sandbox world = with_person(yard(), {100, ground - 1});
    box(world, {0, ground - 25}, {85, ground}, "stone");
    box(world, {115, ground - 25}, {199, ground}, "stone");
    CHECK(comes_to(world, 3000, [](const ActorInfo& each) {
        return each.y < ground - 24 && std::abs(each.x - 100) > 20;
    }));
}

TEST_CASE("a person swims up from the bottom, and drowns under a lid") {
    const bool has_a_lid = GENERATE(false, true);
    Sandbox world = with_person(yard(60), {30, ground - 1});
    box(world, {0, 30}, {59, ground - 1}, "water");
    if (has_a_lid) box(world, {0, 28}, {59, 29}, "wall");
    run_ticks(world, 2000);
    CHECK(world.actors().size() == (has_a_lid ? 0 : 1));
}

TEST_CASE("a person runs from a fire") {
    Sandbox world = with_person(yard(), {100, ground - 1});
    box(world, {84, ground - 2}, {88, ground - 1}, "torch");
    run_ticks(world, 150);
    CHECK(world.actors().at(0).x > 112);
    CHECK(world.actors().at(0).health == 1);
}

TEST_CASE("a person gets in out of the rain") {
    Sandbox world = with_person(yard(), {70, ground - 1});
    box(world, {0, ground}, {199, ground}, "drain");
    box(world, {120, 50}, {160, 52}, "wood");
    for (int tick = 0; tick < 900; ++tick) {
        box(world, {0, 0}, {199, 0}, "water", 0.02);
        world.step();
    }
    CHECK(world.actors().at(0).x == Approx(140).margin(20));
}

TEST_CASE("a person can be picked up and thrown") {
    Sandbox world = with_person(yard(400), {20, ground - 1});
    world.apply(Tug{.to = {20, ground - 4}, .from = Point{20, ground - 4}});
    for (int tick = 1; tick <= 15; ++tick) {
        world.apply(Tug{.to = {20 + 3 * tick, ground - 4 - 2 * tick}});
        world.step();
    }
    CHECK(world.actors().at(0).y < ground - 15);
    CHECK(comes_to(world, 60, [](const ActorInfo& each) { return each.x > 110; }));
}

TEST_CASE("actors have one future, through saves, threads, undo and rewind") {
    const auto seed = GENERATE(range(0U, 4U));
    History history(menagerie(seed));
    for (int tick = 0; tick < 90; ++tick) history.step();
    const std::uint64_t midway = history.sandbox().hash();
    const TempFolder folder;
    save(history.sandbox(), folder / "zoo.scree");
    Sandbox copy = load(folder / "zoo.scree").sandbox;
    copy.tune({.threads = 2});
    run_ticks(copy, 200);
    for (int tick = 0; tick < 200; ++tick) history.step();
    CHECK(copy.hash() == history.sandbox().hash());
    CHECK(copy.actors() == history.sandbox().actors());

    history.edit("Erase", Paint{Box{{0, 0}, {239, 79}}, {.material = "empty"}});
    CHECK(history.sandbox().actors().empty());
    history.undo();
    CHECK(history.sandbox().hash() == copy.hash());
    history.seek(90);
    CHECK(history.sandbox().hash() == midway);
}

TEST_CASE("stamps and share codes carry actors") {
    Sandbox world = with_person(yard(), {20, ground - 1});
    world.apply(Paste{{100, 50}, world.copy({10, 50}, {30, 79})});
    REQUIRE(world.actors().size() == 2);
    CHECK(world.actors()[1].x == Approx(world.actors()[0].x + 90));
    CHECK(load_bytes(share_code(world), "code").sandbox.actors() == world.actors());
}

TEST_CASE("a stored world with actors and new materials opens whole") {
    const Sandbox world = load(source_file("tests/fixtures/format-2-actors.scree")).sandbox;
    CHECK(std::ranges::count(world.actors(), "person", &ActorInfo::kind) == 7);
    CHECK(world.counts().contains("terracotta"));
}

TEST_CASE("an actor past the limit is refused with a notice, and an unknown kind with an error") {
    Sandbox world = yard();
    for (std::size_t count = 0; count <= limits::actors; ++count) world.apply(Spawn{"Rat", {100, 20}});
    CHECK(world.actors().size() == limits::actors);
    CHECK_THAT(world.take_notices().at(0), says("4000"));
    CHECK_THROWS_WITH(world.apply(Spawn{"rabit", {}}), says("rabbit"));
}

TEST_CASE("in the terrarium, clover, rabbits and foxes rise and fall, and last ten minutes", "[long]") {
    constexpr unsigned seeds = 5;
    unsigned lively = 0;
    for (unsigned seed = 1; seed <= seeds; ++seed) {
        Sandbox world = load(source_file("scenes/terrarium.json"), {.seed = seed}).sandbox;
        std::map<std::string, std::vector<std::int64_t>> numbers;
        while (world.tick() < 36'000) {
            run_ticks(world, 600);
            numbers["clover"].push_back(world.counts()["clover"]);
            for (const char* const kind : {"rabbit", "fox"})
                numbers[kind].push_back(std::ranges::count(world.actors(), kind, &ActorInfo::kind));
        }
        const auto swings_and_lasts = [](const auto& entry) {
            std::int64_t least = entry.second.front();
            std::int64_t most = least;
            bool rose = false;
            bool fell = false;
            for (const std::int64_t number : entry.second) {
                least = std::min(least, number);
                most = std::max(most, number);
                rose = rose || number * 4 > least * 5;
                fell = fell || number * 5 < most * 4;
            }
            return rose && fell && entry.second.back() > 0;
        };
        if (std::ranges::all_of(numbers, swings_and_lasts)) ++lively;
    }
    CHECK(lively > seeds / 2);
}

}  // namespace scree::test
