// Work is shared only where there is much of it, so these worlds are large.
#include <numeric>
#include <set>

#include "engine.hpp"
#include "flow/block_set.hpp"
#include "save/save_file.hpp"
#include "testing.hpp"
#include "threads/slices.hpp"

namespace scree::test {
namespace {

// Bodies, sand and hot oil fall into a lake that has a step in it.
Sandbox crowded_lake(Gravity gravity) {
    Sandbox world = blank({1000, 480}, 7);
    world.apply(SettingsChange{.gravity = gravity});
    box(world, {0, 110}, {999, 479}, "water");
    box(world, {0, 70}, {300, 110}, "water");
    box(world, {0, 0}, {999, 30}, "sand", 0.3);
    world.apply(Paint{Box{{700, 200}, {900, 260}}, {.material = "oil", .temperature = 60}});
    for (int index = 0; index < 40; ++index) {
        const Point corner{5 + 24 * index, 40 + 37 * (index % 4)};
        world.apply(Paint{Box{corner, corner + Point{17, 9}},
                          {.material = index % 3 == 0 ? "stone" : "wood", .body = true}});
    }
    return world;
}

}  // namespace

TEST_CASE("threads, sleep and saving change no bit in a lake that is worth sharing") {
    const Gravity gravity = GENERATE(Gravity{0, 1}, Gravity{-0.5, 0.8}, Gravity{1, 0.3});
    CAPTURE(gravity.x);
    Sandbox alone = crowded_lake(gravity);
    const Counts before = dry_counts(alone);
    Sandbox shared = crowded_lake(gravity);
    shared.tune({.threads = 3, .sleep = false});
    for (Sandbox* world : {&alone, &shared}) run_ticks(*world, 15);
    shared = load_bytes(write_save(shared), "the save", {}).sandbox;
    shared.tune({.threads = 8});
    for (Sandbox* world : {&alone, &shared}) run_ticks(*world, 15);
    CHECK(shared.hash() == alone.hash());
    CHECK(dry_counts(alone) == before);
}

TEST_CASE("a pass's serial time leaves out what is worth sharing, even on one thread") {
    const auto motion_of = [](Size size) {
        Sandbox world = blank(size);
        box(world, {0, 0}, {size.width - 1, 9}, "sand");
        world.step();
        const std::vector<std::string_view> names = Engine::pass_names();
        return world.engine()
            .take_times()[static_cast<std::size_t>(std::ranges::find(names, "motion") - names.begin())];
    };
    const Engine::PassTime large = motion_of({1000, 200});
    CHECK(large.serial < large.whole);
    const Engine::PassTime small = motion_of({40, 30});
    CHECK(small.serial == small.whole);
}

TEST_CASE("the pool runs every job once") {
    ThreadPool pool(5);
    std::vector<int> runs(9);
    for (int round = 0; round < 2000; ++round) {
        pool.run(round % 10, [&](int job) { ++runs[static_cast<std::size_t>(job)]; });
    }
    CHECK(runs == std::vector{1800, 1600, 1400, 1200, 1000, 800, 600, 400, 200});
}

TEST_CASE("slices gather in the list's order") {
    ThreadPool pool(3);
    std::vector<int> items(GENERATE(0U, 1U, 17U, 1000U));
    std::iota(items.begin(), items.end(), 0);
    CHECK(sliced(pool, items, 3).gather<int>([](int item, auto& found) { found.push_back(item); }) == items);
}

TEST_CASE("a set of tiles grows as each of its tiles would") {
    Random random(GENERATE(range(0U, 20U)));
    const Size size{random.between(1, 700), random.between(1, 3000)};
    const Point by{random.between(0, 130), random.between(0, 70)};
    TileSet tiles(size);
    TileSet expected(size);
    for (int count = 0; count < 6; ++count) {
        const Tile tile = Tile::of({random.between(0, size.width - 1), random.between(0, size.height - 1)});
        tiles.insert(tile);
        expected.insert(tile.cells().grown(by));
    }
    TileSet grown = tiles.grown(by);
    CHECK(grown.count() == expected.count());
    grown.erase(expected);
    CHECK(grown.empty());
}

TEST_CASE("a set of blocks gives back the runs that went in") {
    Random random(GENERATE(range(0U, 20U)));
    BlockSet set(BlockLayout(Size{400, 100}));
    std::set<int> expected;
    for (int count = 0; count < 8; ++count) {
        const int first = random.between(0, 2000);
        const BlockRun run{first, first + random.between(0, 200)};
        set.insert(run);
        for (int block = run.first; block < run.last; ++block) expected.insert(block);
    }
    std::vector<int> found;
    set.for_each_run([&](BlockRun run) {
        for (int block = run.first; block < run.last; ++block) found.push_back(block);
    });
    CHECK(found == std::vector(expected.begin(), expected.end()));
}

}  // namespace scree::test
