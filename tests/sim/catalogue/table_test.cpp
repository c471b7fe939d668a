// A world's table holds only some of the catalogue, and no player or program should be able to tell.
#include "built_in.hpp"
#include "history.hpp"
#include "own_materials.hpp"
#include "world.hpp"

namespace scree::test {
namespace {

Sandbox saved_and_opened(const Sandbox& world) {
    const TempFolder folder;
    save(world, folder / "world.scree");
    return load(folder / "world.scree").sandbox;
}

// Holds wall and 254 powders of the player's own, a column of each. The first makes gold when it is hot.
Sandbox full_world() {
    Catalogue materials = builtin_materials();
    materials.push_back(powder("own 0", 1500, "reactions = [{ above = 500, becomes = \"gold\" }]"));
    for (int number = 1; number < 254; ++number) materials.push_back(powder(fmt::format("own {}", number)));
    Sandbox world({260, 2}, materials);
    box(world, {254, 0}, {259, 1}, "wall");
    for (int x = 0; x < 254; ++x) box(world, {x, 0}, {x, 1}, fmt::format("own {}", x));
    return world;
}

}  // namespace

TEST_CASE("one world shows every material in turn, and rewind, undo and saves stay exact", "[long]") {
    History history(blank({48, 24}));
    std::map<std::uint64_t, std::uint64_t> hashes;
    for (int turn = 0; const Material& material : builtin_materials()) {
        CAPTURE(material.name);
        const Box place{{turn % 4 * 12, 0}, {turn % 4 * 12 + 11, 23}};
        history.edit("Erase", Paint{place, {.material = "empty", .temperature = 20}});
        const std::uint64_t before = history.sandbox().hash();
        history.edit("Paint", Paint{Disc{place.from + Point{6, 12}, 2}, {.material = material.name}});
        REQUIRE(history.sandbox().counts().contains(material.name));
        if (++turn % 25 == 0) {
            const std::uint64_t after = history.sandbox().hash();
            history.undo();
            CHECK(history.sandbox().hash() == before);
            history.redo();
            CHECK(history.sandbox().hash() == after);
            hashes[history.sandbox().tick()] = after;
            Sandbox copy = saved_and_opened(history.sandbox());
            copy.step();
            history.step();
            CHECK(copy.hash() == history.sandbox().hash());
        }
        history.step();
    }
    for (const auto& [tick, hash] : hashes) {
        history.seek(tick);
        CHECK(history.sandbox().hash() == hash);
    }
}

TEST_CASE("materials that a world does not use change nothing in it") {
    const auto name =
        GENERATE("tests/pinned/machines.json", "tests/pinned/collapse.json", "tests/pinned/tilt.json");
    LoadOptions more;
    more.materials.insert(more.materials.begin(), powder("fluff", 2));
    more.materials.push_back(powder("grit", 1601, "reactions = [{ with = \"water\", makes = \"lava\" }]"));
    Sandbox plain = load(source_file(name)).sandbox;
    Sandbox other = load(source_file(name), more).sandbox;
    run_ticks(plain, 60);
    run_ticks(other, 60);
    CHECK(plain.hash() == other.hash());
}

TEST_CASE("a world that holds 255 materials refuses another, and a reaction in it waits for room") {
    Sandbox world = full_world();
    const Counts full = world.counts();
    REQUIRE(full.size() == 255);
    CHECK(saved_and_opened(world).counts() == full);

    box(world, {3, 0}, {3, 0}, "lead");
    CHECK(world.counts() == full);
    CHECK_THAT(world.take_notices().at(0), says("255 materials"));

    world.apply(SettingsChange{.heat = false});
    world.apply(Paint{Disc{{0, 1}}, {.temperature = 900}});
    run_ticks(world, 20);
    CHECK(world.counts() == full);
    CHECK_THAT(world.take_notices().at(0), says("waits"));

    box(world, {9, 0}, {9, 1}, "wall");
    Sandbox copy = saved_and_opened(world);
    run_ticks(world, 20);
    run_ticks(copy, 20);
    CHECK(world.counts()["gold"] == 1);
    CHECK(copy.hash() == world.hash());
}

TEST_CASE("a player's material whose name is now built in stays the player's") {
    Catalogue materials = builtin_materials();
    materials.push_back(powder("rubber", 4321));
    Sandbox world({40, 20}, materials);
    box(world, {0, 19}, {4, 19}, "rubber");
    box(world, {10, 0}, {10, 19}, "wall");
    box(world, {11, 10}, {39, 19}, "latex");
    box(world, {11, 10}, {39, 19}, "sulfur", 0.5);
    run_ticks(world, 200);
    CHECK(world.counts()["rubber"] == 5);
    CHECK(world.material_at({2, 19}).density == 4321);
    CHECK(saved_and_opened(world).material_at({2, 19}).density == 4321);
    CHECK(load_bytes(share_code(world), "code").sandbox.material_at({2, 19}).density == 4321);
}

TEST_CASE("a save of the first release opens whole with all of its 255 materials") {
    Sandbox world = load(source_file("tests/fixtures/format-1-full.scree")).sandbox;
    CHECK(world.counts().size() == 255);
    CHECK(world.counts().at("rubber") == 1);
    CHECK(density_of(world.materials(), "rubber") == 4321);
    run_ticks(world, 30);
    CHECK(saved_and_opened(world).hash() == world.hash());
}

}  // namespace scree::test
