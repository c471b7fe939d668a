#include <fmt/core.h>

#include "disk.hpp"
#include "testing.hpp"
#include "toml/material_toml.hpp"

namespace scree::test {
namespace {

const std::string brine = R"([sea_water]
state = "liquid"
density = 1025
colours = ["#4090c0"]
)";

}  // namespace

TEST_CASE("materials are written as they are read") {
    CHECK(read_materials(write_materials(builtin_materials())) == builtin_materials());
}

TEST_CASE("a material file of format 1 opens whole") {
    const Catalogue materials = read_materials(read_file(source_file("tests/fixtures/materials-1.toml")));
    REQUIRE(materials.size() == 11);
    CHECK(materials.front().name == "old fuse wire");
    CHECK(materials.front().reactions.size() == 2);
    CHECK(materials.back().name == "old snow");
    CHECK(materials.back().density == 250);
    CHECK(read_materials(write_materials(materials)) == materials);
}

TEST_CASE("a material file loads the same however it was typed or saved") {
    const std::string variant =
        GENERATE("\xef\xbb\xbf" + brine, replaced(brine, "\n", "\r\n\r\n"), replaced(brine, "\n", "\r"),
                 replaced(brine, "sea_water", "\"Sea Water\""), replaced(brine, "1025", "1025.0"),
                 replaced(brine, "state = \"liquid\"", "State = 'LIQUID'"), replaced(brine, "c0", "C0"));
    CHECK(read_materials(variant) ==
          Catalogue{{"sea water", "other", "", State::Liquid, 1025, {0xff4090c0}}});
}

TEST_CASE("a faulty material file is refused with the line and the cause") {
    using Case = std::pair<std::string, std::string>;
    const std::vector<Case> cases{
        {replaced(brine, "density", "densty"), R"(line 3: "densty": unknown key; did you mean "density"?)"},
        {replaced(brine, "1025", "-1"), "line 3: \"density\": expected a number from"},
        {replaced(brine, "1025", "nan"), "line 3: \"density\": expected a number from"},
        {replaced(brine, "liquid", "plasma"), "line 2: \"state\": \"plasma\" is not one of"},
        {replaced(brine, "#4090c0", "#40z0c0"), "line 4: \"colours\": \"#40z0c0\" is not a colour"},
        {replaced(brine, "density = 1025", ""), "the key \"density\" is missing"},
        {replaced(brine, "sea_water", "open"), "this name is reserved"},
        {brine + replaced(brine, "sea_water", "Sea-Water"), "already a material of this name"},
        {replaced(brine, "= 1025", "1025"), "line 3: not valid TOML"},
        {brine + "reactions = [\n{ with = 'sand', chance = 2 }]",
         "line 6: \"chance\": expected a number from 0 to 1"},
        {brine + "reactions = [{ pressure_above = 5, pressure_below = 1, becomes = 'sand' }]",
         "can never happen"},
        {brine + "heated = { at = 5 }", "line 5: \"heated\": the key \"into\" is missing"},
        {brine + "burns = { tick = 5 }", "line 5: \"tick\": unknown key; did you mean \"ticks\"?"},
        {brine + "reactions = [{ makes = 'sand' }]", "line 5: \"makes\" needs \"with\""},
        {replaced(brine, "\"liquid\"", "liquid"), "go in quotes"},
        {"state = 1", "expected a material"},
        {replaced(std::string(100'000, '.'), ".", "a.") + "a = 1", "line 1: more than 256 dots"},
    };
    for (const Case& faulty : cases) CHECK_THROWS_WITH(read_materials(faulty.first), says(faulty.second));
}

TEST_CASE("a player's own materials travel in the files that they save") {
    const std::string name = GENERATE("a.scree", "a.json");
    const TempFolder folder;
    folder.write("mine.TOML", brine);
    Sandbox world({4, 4}, with_material_folder(builtin_materials(), folder.path()));
    box(world, {0, 0}, {3, 1}, " Sea-Water");
    save(world, folder / name);
    const Sandbox loaded = load(folder / name).sandbox;
    CHECK(loaded.counts() == Counts{{"sea water", 8}});
    CHECK(loaded.materials() == world.materials());
}

TEST_CASE("an unknown product or tag is refused with its file and line, and a later file may define it") {
    const TempFolder folder;
    const auto load_with = [&](const std::string& line) {
        folder.write("a.toml", brine + line);
        return with_material_folder(builtin_materials(), folder.path());
    };
    CHECK_THROWS_WITH(load_with("crushed = 'snad'"),
                      says(R"(a.toml: line 5: unknown material "snad"; did you mean "sand"?)"));
    CHECK_THROWS_WITH(load_with("reactions = [{ with = 'metl' }]"),
                      says(R"(line 5: unknown material or tag "metl"; did you mean "metal"?)"));
    CHECK_THROWS_WITH(load_with("crushed = 'metal'"), says("unknown material"));
    folder.write("b.toml", replaced(brine, "sea", "pond"));
    CHECK(load_with("crushed = 'Pond-Water'").back().name == "pond water");
}

TEST_CASE("the manual's example loads") {
    const std::string page = read_file(source_file("docs/materials.md"));
    const std::size_t start = page.find("```toml") + 7;
    const TempFolder folder;
    folder.write("cork.toml", page.substr(start, page.find("```", start) - start));
    CHECK(with_material_folder(builtin_materials(), folder.path()).back().reactions.size() == 1);
}

TEST_CASE("a folder may add 255 materials, and none that exists") {
    const TempFolder folder;
    for (int i = 0; i < 255; ++i)
        folder.write(fmt::format("{}.toml", i), replaced(brine, "sea", std::to_string(i)));
    CHECK(with_material_folder(builtin_materials(), folder.path()).size() ==
          builtin_materials().size() + 255);
    folder.write("z.toml", brine);
    CHECK_THROWS_WITH(with_material_folder(builtin_materials(), folder.path()),
                      says("z.toml: too many materials"));
    folder.write("z.toml", replaced(brine, "sea_water", "Sand"));
    CHECK_THROWS_WITH(with_material_folder(builtin_materials(), folder.path()),
                      says("already a material called \"sand\""));
}

}  // namespace scree::test
