// Share codes, pictures that are saves, and the materials that travel with them.
#include <cctype>

#include "disk.hpp"
#include "file_limits.hpp"
#include "save/codecs.hpp"
#include "share/dependencies.hpp"
#include "share/layer_coder.hpp"
#include "share/share_code.hpp"
#include "snapshot.hpp"
#include "testing.hpp"
#include "toml/material_toml.hpp"

namespace scree::test {
namespace {

Sandbox from_code(std::string_view code, const Catalogue& materials = builtin_materials()) {
    Loaded loaded = load_bytes(code, "code", {.materials = materials});
    CHECK(loaded.warnings.empty());
    return std::move(loaded.sandbox);
}

Material own_solid(const std::string& name, double density = 1000) {
    return {.name = name, .category = "other", .density = density, .colours = {0xff808080}};
}

Catalogue builtin_and(const Catalogue& own) {
    return with_definitions(builtin_materials(), own);
}

}  // namespace

TEST_CASE("any layer of numbers is unpacked as it was packed") {
    Random random(GENERATE(range(0U, 20U)));
    const int width = random.between(1, 40);
    const int variety = 1 << random.between(0, 30);
    std::vector<std::vector<std::uint32_t>> rows(30,
                                                 std::vector<std::uint32_t>(static_cast<std::size_t>(width)));
    for (auto& row : rows) {
        for (std::uint32_t& value : row)
            value =
                random.between(0, 3) == 0 ? 3 * static_cast<std::uint32_t>(random.between(0, variety)) : 0;
    }
    BitCoder packer;
    LayerCoder out(width);
    for (auto row : rows) out.code_row(packer, row, {}, {});
    const std::string packed = packer.finish();
    BitCoder unpacker(packed);
    LayerCoder in(width);
    for (const auto& row : rows) {
        std::vector<std::uint32_t> found(row.size());
        in.code_row(unpacker, found, {}, {});
        REQUIRE(found == row);
    }
}

TEST_CASE("a share code keeps materials, temperatures, parts, colours, bodies and settings") {
    const auto seed = GENERATE(range(0U, 18U));
    CAPTURE(seed);
    Sandbox world = seed < 6 ? random_world(seed, true) : seed < 14 ? random_soup(seed) : random_yard(seed);
    Random random(seed);
    for (int count = 0; count < 8 && seed % 2 == 0 && seed < 6; ++count) world.apply(random.edit(world));
    run_ticks(world, static_cast<int>(seed % 4) * 8);
    world.about() = {"Título", "Ann", "100% {sand}", {{"First", "Bo"}}};
    const std::string code = share_code(world);
    CHECK(code.starts_with("scree:"));
    CHECK(
        std::ranges::all_of(code.substr(6), [](unsigned char letter) { return std::isalnum(letter) != 0; }));

    Sandbox copy = from_code(code);
    CHECK(copy.about() == world.about());
    CHECK(copy.settings() == world.settings());
    CHECK(copy.signs() == world.signs());
    CHECK(copy.pending() == world.pending());
    CHECK(copy.tick() == world.tick());
    CHECK(copy.bodies() == world.bodies());
    CHECK(copy.world().body_set.joints == world.world().body_set.joints);
    REQUIRE(copy.size() == world.size());
    int wrong = 0;
    for (Point at; at.y < world.size().height; ++at.y) {
        for (at.x = 0; at.x < world.size().width; ++at.x) {
            const auto facts = [&](const World& of) {
                return std::tuple{of.materials()[of.material_at(at)].name,
                                  of.materials()[of.grid.row(OfPlane, at.y)[at.x]].name,
                                  of.grid.colours(at.y)[at.x], of.grid.row(PartPlane, at.y)[at.x],
                                  of.is_live(at)};
            };
            if (world.world().material_at(at) == empty_id) {
                wrong += copy.world().material_at(at) != empty_id ? 1 : 0;
            } else if (facts(copy.world()) != facts(world.world()) ||
                       (world.world().boiling_shift_at(at) == 0 &&
                        std::abs(copy.temperature_at(at) - world.temperature_at(at)) > 0.6)) {
                UNSCOPED_INFO(world.material_at(at).name << ' ' << world.temperature_at(at) << ' '
                                                         << copy.temperature_at(at));
                ++wrong;
            }
        }
    }
    CHECK(wrong == 0);
    run_ticks(copy, 3);
}

TEST_CASE("a drawn 640x360 scene fits in a chat message") {
    Sandbox world = blank({640, 360});
    Random random(5);
    box(world, {0, 320}, {639, 359}, "stone");
    for (const char* material : {"sand", "water", "wood", "lava", "ice", "iron"}) {
        Point at{random.between(50, 590), random.between(30, 300)};
        world.apply(Paint{Disc{at, random.between(15, 50)}, {.material = material}});
        for (int segment = 0; segment < 8; ++segment) {
            const Point to = at + Point{random.between(-50, 50), random.between(-30, 30)};
            world.apply(Paint{Line{std::exchange(at, to), to, 4}, {.material = material}});
        }
    }
    world.apply(Paint{Box{{10, 330}, {50, 340}}, {.temperature = 36.6}});
    const std::string code = share_code(world);
    CHECK(code.size() <= 2000);
    CHECK(from_code(code).counts() == world.counts());
    CHECK(from_code(code).temperature_at({10, 330}) == Approx(36.6).margin(0.05));
}

TEST_CASE("a share code survives what chat programs do to it") {
    const Sandbox world = world_from({"sw.o", "####"});
    const std::string code = share_code(world);
    const std::string joint = GENERATE("\n", "\r\n", " ", "\n> ", "-\n", "\u200b", "\u00ad");
    std::string wrapped = "`";
    for (std::size_t at = 0; at < code.size(); at += 23) wrapped += code.substr(at, 23) + joint;
    CHECK(rows_of(from_code("\xef\xbb\xbf" + wrapped + "` have fun")) == rows_of(world));
    Warnings warnings("");
    CHECK(rows_of(read_share_code("Made in Scree: a jar! " + wrapped, {}, warnings)) == rows_of(world));
    CHECK(rows_of(load(wrapped).sandbox) == rows_of(world));
    CHECK(rows_of(from_code(replaced(code, "scree:", "Scree://") + "/")) == rows_of(world));
}

TEST_CASE("a share code that is cut off or changed anywhere is refused") {
    const std::string code = share_code(world_from({"sw", "#o"}));
    for (std::size_t at = 6; at < code.size(); ++at) {
        CAPTURE(at);
        REQUIRE_THROWS_WITH(load_bytes(code.substr(0, at), "code"), says("cut off"));
        std::string changed = code;
        changed[at] = changed[at] == 'k' ? 'l' : 'k';
        REQUIRE_THROWS_AS(load_bytes(changed, "code"), Error);
    }
}

TEST_CASE("a share code of version 1 opens") {
    Sandbox world = load(source_file("tests/fixtures/share-code-1.txt")).sandbox;
    CHECK(world.about() == About{"Jar", "Scree", "", {{"Pot", "Ann"}}});
    CHECK(world.counts() ==
          Counts{{"fan", 9}, {"jade", 81}, {"molten metal", 20}, {"spout", 1}, {"water", 200}, {"wood", 60}});
    CHECK(world.material_at({30, 10}).name == "jade");
    CHECK(world.temperature_at({5, 25}) == Approx(36.6).margin(0.05));
    CHECK(world.world().grid.colours(10)[30] == 0xff20c0ff);
    CHECK(world.settings().edges == Edges::Open);
    CHECK(world.bodies() == 1);
    CHECK(world.signs() == std::vector<Sign>{{{3, 3}, "Héllo"}});
    run_ticks(world, 10);
    CHECK(world.counts().contains("oil"));
}

TEST_CASE("a picture is the whole save, and still a picture") {
    const auto seed = GENERATE(range(8U, 14U));
    Sandbox world = seed % 2 == 0 ? random_soup(seed) : random_yard(seed);
    run_ticks(world, 10);
    const TempFolder folder;
    save(world, folder / "world.PNG");
    const std::string bytes = read_file(folder / "world.PNG");
    CHECK(decode_png(bytes, limits::picture_pixels).pixels == draw(world).pixels);
    const Loaded loaded = load_bytes(bytes, "download");
    CHECK(loaded.sandbox.hash() == world.hash());
    CHECK(loaded.sandbox.pending() == world.pending());
    CHECK_THROWS_WITH(load_bytes(bytes.substr(0, bytes.size() - 40), "download"), says("cut off"));
}

TEST_CASE("a code carries just the materials that it needs, and they win in its world alone") {
    Material jade = own_solid("jade", 3300);
    jade.crushed = "jade dust";
    jade.reactions.push_back({.with = "cursed", .becomes = "sand"});
    Material curse = own_solid("curse");
    curse.tags = {"cursed"};
    Sandbox world({4, 4}, builtin_and({own_solid("secret"), jade, own_solid("jade dust"), curse}));
    box(world, {0, 0}, {0, 0}, "jade");
    const std::string code = share_code(world);
    CHECK(own_materials(from_code(code).materials()) == Catalogue{jade, own_solid("jade dust"), curse});

    Catalogue mine{own_solid("jade", 5), own_solid("mine")};
    CHECK(own_materials(from_code(code, builtin_and(mine)).materials()).size() == 4);
    while (mine.size() < limits::own_materials)
        mine.push_back(own_solid(fmt::format("mine {}", mine.size())));
    CHECK(from_code(code, builtin_and(mine)).material_at({0, 0}) == jade);
}

TEST_CASE("a code carries what its commands and its puzzle name, and no other material") {
    const Catalogue needed{own_solid("jade"), own_solid("jet"), own_solid("opal"), own_solid("onyx")};
    Catalogue mine = needed;
    mine.push_back(own_solid("secret"));
    const std::string_view text = R"({"width": 4, "height": 4,
        "commands": [{"tick": 5, "shape": "disc", "at": [1, 1], "material": "Jade", "over": "jet"}],
        "puzzle": {"palette": [{"material": "opal", "cells": 1}], "areas": [{"from": [0, 0], "to": [1, 1]}],
                   "goals": [{"text": "", "material": "onyx", "from": [0, 0], "to": [1, 1]}]}})";
    const Sandbox world = load_bytes(text, "scene", {.materials = builtin_and(mine)}).sandbox;
    CHECK(own_materials(from_code(share_code(world)).materials()) == needed);
}

TEST_CASE("a code is found after other words, but a scene that quotes one is still the scene") {
    const std::string message = "Try this: " + share_code(blank({3, 2}));
    CHECK(from_code(message).size() == Size{3, 2});
    CHECK(load(message).sandbox.size() == Size{3, 2});
    CHECK(from_code("// " + message + "\n" + R"({"width": 5, "height": 5})").size() == Size{5, 5});
}

TEST_CASE("pasted materials whose names are taken are renamed, once") {
    Material jade = own_solid("jade");
    jade.crushed = "dust of jade";
    Sandbox theirs({2, 2}, builtin_and({jade, own_solid("dust of jade", 7)}));
    box(theirs, {0, 0}, {1, 1}, "jade");
    Sandbox ours({4, 4}, builtin_and({jade, own_solid("dust of jade", 9)}));
    const AdoptedStamp arrival = arrive(theirs.copy({0, 0}, {1, 1}), theirs.materials(), ours.materials());
    ours.apply(Define{arrival.newcomers});
    ours.apply(Paste{{0, 0}, arrival.stamp});
    CHECK(ours.counts() == Counts{{"jade 2", 4}});
    CHECK(ours.material_at({0, 0}).crushed == "dust of jade 2");
    CHECK(std::ranges::count(ours.materials(), jade) == 1);
    const AdoptedStamp again = arrive(theirs.copy({0, 0}, {1, 1}), theirs.materials(), ours.materials());
    CHECK(again.newcomers.empty());
    CHECK(again.stamp->materials == arrival.stamp->materials);
}

}  // namespace scree::test
