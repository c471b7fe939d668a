#include <fmt/format.h>

#include "assets.hpp"
#include "disk.hpp"
#include "scene/scene.hpp"
#include "testing.hpp"

namespace scree::test {
namespace {

const std::string clean = R"({
  "format": 1, "title": "Leaky tank", "width": 8, "height": 4, "seed": 7,
  "legend": {"#": "stone", "≈": "water"},
  "rows": ["#≈≈≈#",
           "## ##"],
  "commands": [{"shape": "box", "from": [6, 0], "to": [7, 0], "material": "sand"}]
})";

std::string with_command(std::string_view command) {
    return fmt::format(R"({{"width": 4, "height": 4, "commands": [{}]}})", command);
}

}  // namespace

TEST_CASE("a scene is its rows, then its commands") {
    const Loaded loaded = load_bytes(clean, "tank.json");
    CHECK(rows_of(loaded.sandbox) == Rows{"#www#.ss", "##.##...", "........", "........"});
    CHECK(loaded.sandbox.about().title == "Leaky tank");
    CHECK(loaded.sandbox.seed() == 7);
    CHECK(loaded.warnings.empty());
    CHECK(scene(R"({"rows": ["", "...", "."]})").size() == Size{3, 3});
}

TEST_CASE("a given seed replaces the file's before anything is drawn") {
    CHECK(load_bytes(clean, "tank.json", {.seed = 9}).sandbox.hash() ==
          scene(replaced(clean, ": 7,", ": 9,")).hash());
}

TEST_CASE("a scene loads the same however it was typed or saved") {
    const std::string variant = GENERATE(
        "\xef\xbb\xbf" + clean, replaced(clean, "\n", "\r\n"), replaced(clean, "\n", "\r"),
        replaced(clean, "\n", "\n\n\t"), "// a tank\n" + replaced(clean, ",\n", ", /* and */\n") + "// end",
        replaced(clean, ": 8,", ": 8.0,"), replaced(clean, "[6, 0]", "[6e0, -0.0]"),
        replaced(clean, "\"sand\"", "\" SAND \""), replaced(clean, "\"box\"", "\"Box\""),
        replaced(clean, "\"width\"", "\"Width\""), replaced(clean, "≈", "\\u2248"));
    CAPTURE(variant);
    const Loaded loaded = load_bytes(variant, "TANK.JSON");
    CHECK(loaded.sandbox.hash() == scene(clean).hash());
    CHECK(loaded.warnings.empty());
}

TEST_CASE("a faulty scene is refused with the file, the place and the cause") {
    using Case = std::pair<std::string, std::string>;
    const std::vector<Case> cases{
        {"", "the file is empty"},
        {"{}", "a scene needs a size"},
        {"[]", "expected an object"},
        {clean.substr(0, 60), "line 2, column 59: not valid JSON"},
        {"{\"width\": 1,\n}",
         "line 2, column 1: not valid JSON: a comma must not come before a closing bracket"},
        {clean + "{}", "not valid JSON"},
        {clean + std::string(1, '\0') + "junk", "UTF-8"},
        {std::string("\xff\xfe{\0}\0", 6), "UTF-16"},
        {replaced(clean, "tank", "t\xe4nk"), "ill-formed UTF-8"},
        {replaced(clean, "\"format\": 1", "\"format\": 3"), "format 3 needs a newer Scree"},
        {replaced(clean, ": 8,", ": 8.5,"), "width: expected a whole number from 1 to 8192, found 8.5"},
        {replaced(clean, ": 8,", ": \"8\","), "found the text \"8\""},
        {replaced(clean, ": 8,", ": 1e999,"), "number overflow"},
        {replaced(clean, ": 8,", ": 4,"), "rows[0]: this row has 5 cells, but the width is 4"},
        {replaced(clean, ": 4,", ": 1,"), "rows: there are 2 rows, but the height is 1"},
        {replaced(clean, ": 7,", ": 9007199254740992,"), "seed: expected a whole number"},
        {replaced(clean, "\"seed\"", "\"width\""), "the key \"width\" is repeated"},
        {replaced(clean, "\"seed\"", "\"WIDTH\""), "the key \"width\" is repeated"},
        {replaced(clean, "## ##", "##?##"),
         R"(rows[1]: the character "?" at x = 2 is missing from "legend")"},
        {replaced(clean, "\"#\":", "\"##\":"), "legend: the key \"##\" is not a single character"},
        {replaced(clean, "\"#\":", "\".\":"), "always stands for an empty cell"},
        {replaced(clean, "sand", "snad"),
         R"(commands[0].material: unknown material "snad"; did you mean "sand"?)"},
        {replaced(clean, "sand", R"(\u001b[2J\n)"), R"(unknown material "\u001b[2J\u000a")"},
        {replaced(clean, "sand", std::string(65, 's')), "a name is 64 characters at most"},
        {replaced(clean, "seed", std::string(65, 's')), "longer than 64 characters"},
        {R"({"width": 8192, "height": 4097})", "the limit is 33554432 cells"},
        {"{\"x\":" + std::string(64, '['), "nested more than 64 deep"},
        {with_command(R"({"shape": "star"})"),
         "commands[0].shape: \"star\" is not one of: box, line, disc, fill"},
        {with_command(R"({"shape": "disc"})"), "commands[0]: the key \"at\" is missing"},
        {with_command(R"({"shape": "disc", "at": [1]})"), "commands[0].at: expected two numbers"},
        {with_command(R"({"shape": "disc", "at": [0, 1000001]})"), "commands[0].at[1]: expected"},
        {with_command(R"({"shape": "disc", "at": [0, 0], "radius": 4097})"), "radius: expected"},
        {with_command(R"({"shape": "fill", "at": [0, 0], "coverage": 1.5})"), "coverage: expected"},
        {with_command(R"({"tick": -1, "set": {}})"), "tick: expected"},
        {with_command(R"({"shape": "fill", "set": {}})"), "not both"},
    };
    for (const Case& faulty : cases) {
        CAPTURE(faulty.first);
        CHECK_THROWS_WITH(scene(faulty.first), says("scene.json: ") && says(faulty.second) && !says("\n"));
    }
}

TEST_CASE("values are counted while parsing", "[long]") {
    const std::vector<char> zeros(std::size_t{1} << 22, '0');
    CHECK_THROWS_WITH(scene(fmt::format("{{\"x\": [{}", fmt::join(zeros, ","))),
                      says("more than 4194304 values"));
}

TEST_CASE("unknown keys load with a warning each, up to twenty") {
    CHECK(load_bytes(with_command(R"({"set": {"wind": 1}})"), "a.json").warnings ==
          std::vector<std::string>{"a.json: commands[0].set: unknown key \"wind\" ignored"});
    const std::vector<std::string_view> many(50, R"({"set": {}, "note": 1})");
    CHECK(load_bytes(with_command(fmt::format("{}", fmt::join(many, ","))), "a.json").warnings.size() == 20);
}

TEST_CASE("commands made for another engine say that they may play out differently") {
    const std::string replay = R"({"engine": 0, "rows": ["."], "commands": [{"tick": 5, "set": {}}]})";
    CHECK_THAT(load_bytes(replay, "a.json").warnings.at(0), says("may play out differently"));
}

TEST_CASE("an export shows every cell, and takes edits by hand") {
    Sandbox world = world_from({"s..", "#W.", "..."});
    world.about() = {"100% \"sand\" {0}", "Zoë", "two\nlines"};
    world.step();
    const std::string text = write_scene(world, world.pending());
    CHECK_THAT(text,
               says(R"("legend": {"s":"sand","#":"stone","=":"wall"})") && says("\"#=.\",\n    \"...\""));
    CHECK(scene(text).about() == world.about());

    const Sandbox edited =
        scene(replaced(replaced(text, "\"#=.\"", "\"#.s\""), "\"width\": 3", "\"width\": 4"));
    CHECK(rows_of(edited) == Rows{"s...", "#.s.", "...."});
    CHECK(edited.tick() == 1);
    CHECK(draw(edited).pixels[0] == draw(world).pixels[0]);
    CHECK_THROWS_WITH(scene(replaced(text, "\"width\":3", "\"width\":2")),
                      says("do not match the stated size"));
    CHECK_THROWS_WITH(scene(replaced(text, ",\"wall\"]", "]")), says("not listed"));
}

TEST_CASE("every example loads without a warning, and is alive", "[long]") {
    for (const assets::File& file : assets::scenes()) {
        Loaded loaded = load_bytes(file.bytes, file.name);
        CAPTURE(file.name);
        CHECK(loaded.warnings.empty());
        CHECK(!loaded.sandbox.about().description.empty());
        run_ticks(loaded.sandbox, 60);
        CHECK(loaded.sandbox.awake() > 0);
    }
}

}  // namespace scree::test
