#include <hwy/targets.h>

#include "grid/tiles.hpp"
#include "testing.hpp"

namespace scree::test {
namespace {

std::vector<std::uint64_t> hashes(Sandbox world, const Tuning& tuning) {
    world.tune(tuning);
    std::vector<std::uint64_t> seen;
    for (int round = 0; round < 6; ++round) {
        run_ticks(world, 30);
        seen.push_back(world.hash());
    }
    return seen;
}

Sandbox inert_world(std::uint64_t seed) {
    return random_world(seed, true);
}

void check_tunings_agree(std::uint64_t seed, Sandbox (*make)(std::uint64_t) = inert_world) {
    CAPTURE(seed);
    const auto expected = hashes(make(seed), {.kernel = Kernel::Portable, .sleep = false});
    for (const Tuning tuning :
         {Tuning{}, Tuning{.threads = 2}, Tuning{.threads = 5}, Tuning{.threads = 5, .sleep = false},
          Tuning{.threads = 2, .kernel = Kernel::Portable}}) {
        CAPTURE(tuning.threads, tuning.kernel, tuning.sleep);
        REQUIRE(hashes(make(seed), tuning) == expected);
    }
}

void check_instruction_sets_agree(std::uint64_t seed) {
    for (const auto make : {&inert_world, &random_soup, &random_yard}) {
        const auto expected = hashes(make(seed), {.kernel = Kernel::Portable});
        for (const auto target : hwy::SupportedAndGeneratedTargets()) {
            hwy::SetSupportedTargetsForTest(target);
            CAPTURE(seed, hwy::TargetName(target));
            CHECK(hashes(make(seed), {}) == expected);
        }
        hwy::SetSupportedTargetsForTest(0);
    }
}

void check_saving_changes_nothing(std::uint64_t seed) {
    for (const std::string name : {"world.scree", "world.json"}) {
        const TempFolder folder;
        Sandbox world = seed < 12 ? inert_world(seed) : seed < 20 ? random_soup(seed) : random_yard(seed);
        run_ticks(world, static_cast<int>(seed % 20) * 7);
        save(world, folder / name);
        Loaded loaded = load(folder / name);
        CAPTURE(seed, name);
        CHECK(loaded.warnings.empty());
        CHECK(loaded.sandbox.pending() == world.pending());
        const auto resumed = hashes(std::move(loaded.sandbox), {});
        const auto unbroken = hashes(std::move(world), {});
        CHECK(resumed == unbroken);
    }
}

// A world that is made afresh has none of the passes' scratch, and all of it is awake.
void check_scratch_decides_nothing(std::uint64_t seed, Sandbox (*make)(std::uint64_t), int ticks) {
    Sandbox unbroken = make(seed);
    Sandbox sleepless = make(seed);
    sleepless.tune({.threads = 2, .sleep = false});
    Sandbox resumed = make(seed);
    constexpr int ticks_between_saves = 7;
    const TempFolder folder;
    while (std::cmp_less(unbroken.tick(), ticks)) {
        for (Sandbox* world : {&unbroken, &sleepless, &resumed}) run_ticks(*world, ticks_between_saves);
        CAPTURE(seed, unbroken.tick());
        const std::uint64_t expected = unbroken.hash();
        REQUIRE(sleepless.hash() == expected);
        REQUIRE(resumed.hash() == expected);
        save(resumed, folder / "world.scree");
        resumed = load(folder / "world.scree").sandbox;
    }
}

}  // namespace

TEST_CASE("every inert material is conserved", "[long]") {
    const auto seed = GENERATE(range(0U, 40U));
    Sandbox world = random_world(seed, false);
    const Counts before = world.counts();
    run_ticks(world, 150);
    CAPTURE(seed);
    CHECK(dry_counts(world) == before);
}

TEST_CASE("without gas, every world comes to rest", "[long]") {
    const auto seed = GENERATE(range(0U, 50U));
    Sandbox world = random_world(seed, false);
    // This is about loose matter. The flow's own tests have bodies in their caves.
    world.apply(SettingsChange{.debris = false});
    world.apply(Paint{Box{{0, 0}, {1000, 1000}}, {.material = "empty", .over = "helium"}});
    // Sand takes hours to settle through honey.
    world.apply(Paint{Box{{0, 0}, {1000, 1000}}, {.material = "oil", .over = "honey"}});
    CAPTURE(seed, world.settings().gravity.x, world.settings().gravity.y);
    CHECK(settle(world, 30'000));
}

TEST_CASE("threads, kernel and sleep change no bit") {
    check_tunings_agree(GENERATE(range(0U, 6U)));
}

TEST_CASE("threads, kernel and sleep change no bit in many more worlds", "[long]") {
    check_tunings_agree(GENERATE(range(6U, 36U)));
}

TEST_CASE("threads, kernel and sleep change no bit in a soup of the whole catalogue") {
    check_tunings_agree(GENERATE(range(0U, 2U)), random_soup);
}

TEST_CASE("threads, kernel and sleep change no bit in many more soups", "[long]") {
    check_tunings_agree(GENERATE(range(2U, 12U)), random_soup);
}

TEST_CASE("threads, sleep and saving change no bit in a workshop, or on planets", "[long]") {
    const auto seed = GENERATE(range(0U, 16U));
    CAPTURE(seed);
    const auto expected = hashes(random_workshop(seed, false), {.kernel = Kernel::Portable, .sleep = false});
    CHECK(hashes(random_workshop(seed, false), {.threads = 2}) == expected);
    const TempFolder folder;
    Sandbox world = random_workshop(seed, false);
    for (const std::uint64_t hash : expected) {
        run_ticks(world, 30);
        save(world, folder / "world.scree");
        world = load(folder / "world.scree").sandbox;
        REQUIRE(world.hash() == hash);
    }
}

TEST_CASE("no pipe, portal, belt, linkage or planet makes or loses a cell") {
    const auto seed = GENERATE(range(0U, 8U));
    CAPTURE(seed);
    Sandbox world = random_workshop(seed, true);
    const Counts before = dry_counts(world);
    run_ticks(world, 120);
    CHECK(dry_counts(world) == before);
}

TEST_CASE("threads, kernel and sleep change no bit among bodies") {
    check_tunings_agree(GENERATE(1U, 3U, 5U, 8U), random_yard);
}

TEST_CASE("threads, kernel and sleep change no bit among many more bodies", "[long]") {
    check_tunings_agree(GENERATE(range(9U, 16U)), random_yard);
}

TEST_CASE("sleep and saving change no bit when a puff reaches one end of a long body") {
    const auto make = [](std::uint64_t seed) {
        Sandbox world = blank({420, 150}, seed);
        world.apply(Paint{Line{{20, 10}, {400, 100}, 2}, {.material = "wood", .body = true}});
        world.schedule({{3, Paint{Disc{{30, 30}, 8}, {.pressure = 30}}}});
        return world;
    };
    check_scratch_decides_nothing(1, make, 21);
}

TEST_CASE("sleep and saving change no bit in wide worlds of long bodies and distant puffs", "[long]") {
    check_scratch_decides_nothing(GENERATE(range(0U, 12U)), random_expanse, 180);
}

TEST_CASE("every instruction set that this processor has gives the same hash") {
    check_instruction_sets_agree(6);
}

TEST_CASE("every instruction set that this processor has gives the same hash in more worlds", "[long]") {
    check_instruction_sets_agree(GENERATE(9U, 13U));
}

TEST_CASE("saving, loading and going on equals never having saved") {
    check_saving_changes_nothing(GENERATE(5U, 13U, 21U));
}

TEST_CASE("saving, loading and going on equals never having saved in many more worlds", "[long]") {
    check_saving_changes_nothing(GENERATE(range(0U, 25U)));
}

TEST_CASE("adding materials changes no scene", "[long]") {
    const auto seed = GENERATE(range(5U, 12U));
    Catalogue more = builtin_materials();
    more.push_back({"a gas", "", "", State::Gas, 0.1, {0xff000000}});
    more.push_back({"a powder", "", "", State::Powder, 950, {0xff000000}});
    more.push_back({"a solid", "", "", State::Solid, 5, {0xff000000}});
    CHECK(hashes(random_world(seed, true, more), {}) == hashes(random_world(seed, true), {}));
}

TEST_CASE("the hash tells apart worlds that differ in one thing") {
    const std::uint64_t plain = world_from({"#.", ".."}).hash();
    CHECK(world_from({"#.", ".."}).hash() == plain);
    CHECK(world_from({".#", ".."}).hash() != plain);
    CHECK(world_from({"W.", ".."}).hash() != plain);
    CHECK(blank({2, 2}, 1).hash() != blank({2, 2}, 2).hash());
    CHECK(blank({1, 4}).hash() != blank({4, 1}).hash());
    Sandbox other = world_from({"#.", ".."});
    SECTION("the tick") {
        other.step();
    }
    SECTION("a setting") {
        other.apply(SettingsChange{.edges = Edges::Open});
    }
    SECTION("gravity") {
        other.apply(SettingsChange{.gravity = Gravity{0, 0.5}});
    }
    CHECK(other.hash() != plain);
}

}  // namespace scree::test
