#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "damage.hpp"
#include "foreign.hpp"
#include "grid/planes.hpp"

namespace scree::test {
namespace {

using Tree = nlohmann::ordered_json;

// Hands out codes in order of first use, to keys and element names alike.
Tree coded(const Tree& columns, Tree& codes) {
    const auto code_for = [&](const std::string& name) {
        for (const auto& entry : codes.items()) {
            if (entry.value() == name) return entry.key();
        }
        std::string code = codes.size() == 2 ? "À" : std::string(1, static_cast<char>('A' + codes.size()));
        codes[code] = name;
        return code;
    };
    Tree result = columns;
    for (Tree& column : result) {
        for (Tree& cell : column) {
            if (!cell.is_object()) continue;
            Tree plain = std::exchange(cell, Tree::object());
            plain["element"] = code_for(plain["element"]);
            for (const auto& entry : plain.items()) cell[code_for(entry.key())] = entry.value();
        }
    }
    return result;
}

std::string with_tokens(std::string text, int version) {
    std::vector<std::pair<std::string, std::string>> swaps{{",0,0,0,0,0,0,0,0,0", "°"},
                                                           {",0,0,0", "³"},
                                                           {",0", "×"},
                                                           {R"("},{"element":")", "¦"},
                                                           {R"(element":")", "©"},
                                                           {R"("},{")", "¸"},
                                                           {R"("}],[)", "®"},
                                                           {R"(":true,")", "¾"},
                                                           {":true", "¥"},
                                                           {":false", "¡"},
                                                           {"],[", "¤"},
                                                           {R"({")", "¶"},
                                                           {R"(":")", "»"},
                                                           {R"(":)", "¼"},
                                                           {R"(,")", "§"},
                                                           {"},", "½"}};
    if (version >= 2) swaps.insert(swaps.begin(), {{"rgb(", "º"}, {")\"},{\"", "ª"}});
    for (const auto& [fragment, token] : swaps) {
        for (std::size_t at = 0; (at = text.find(fragment, at)) != std::string::npos;)
            text.replace(at, fragment.size(), token);
    }
    return text;
}

enum class Packing : std::uint8_t { Raw, Tokens, TokensAndCodes };

Tree boxels_save(const Tree& columns, Size grid, int version = 7, Packing packing = Packing::Raw) {
    Tree save = {{"meta", {{"saveVersion", fmt::format("sb{}", version)}}},
                 {"saveConfig", {{"width", grid.width - 1}, {"height", grid.height - 1}, {"border", 0}}},
                 {"codes", Tree::object()}};
    const Tree cells = packing == Packing::TokensAndCodes ? coded(columns, save["codes"]) : columns;
    save["pixelMap"] = packing == Packing::Raw ? cells : Tree(with_tokens(cells.dump(), version));
    return save;
}

// One column of these cells.
Loaded boxels(std::string_view cells) {
    const Tree column = Tree::parse(fmt::format("[{}]", cells));
    return imported(boxels_save(Tree::array({column}), {1, static_cast<int>(column.size())}).dump());
}

Tree small_boxels_save() {
    return boxels_save(Tree::parse(R"json([[0, 0, 0, 0, {"element": "water", "temp": 60}],
        [{"element": "art", "color": "rgb(200,0,0)"}, {"element": "cloner", "clone": "oil", "charge": 1}]])json"),
                       {2, 5}, 7, Packing::TokensAndCodes);
}

}  // namespace

TEST_CASE("Sandboxels cells arrive in their places, in every version and packing") {
    const int version = GENERATE(range(1, 8));
    const Packing packing = GENERATE(Packing::Raw, Packing::Tokens, Packing::TokensAndCodes);
    CAPTURE(version, packing);
    Random random(static_cast<std::uint64_t>(version));
    const std::array<std::pair<const char*, const char*>, 4> kinds{
        {{"water", "water"}, {"dirt", "soil"}, {"salt_water", "salt water"}, {"wood", "wood"}}};
    const Size grid{random.between(8, 14), random.between(20, 40)};
    Sandbox expected = blank(grid);
    Tree columns = Tree::array();
    // Older saves leave out the last column and row.
    for (Point at; at.x < grid.width - 1; ++at.x) {
        Tree& column = columns.emplace_back(Tree::array());
        for (at.y = 0; at.y < grid.height - 1; ++at.y) {
            Tree& cell = column.emplace_back(0);
            if (random.between(0, 7) >= at.x) continue;
            const auto& [theirs, ours] = kinds.at(static_cast<std::size_t>(random.between(0, 3)));
            Ink ink{.material = ours};
            cell = Tree::object();
            const int extra = random.between(0, 5);
            if (extra == 0) cell["flipX"] = true;
            cell["element"] = theirs;
            if (extra == 1) cell["temp"] = *(ink.temperature = random.between(1, 99));
            if (extra == 2) {
                const auto green = static_cast<Colour>(random.between(0, 255));
                cell["color"] = fmt::format("rgb(7,{},0)", green);
                ink.colour = 0xff070000 | green << 8U;
            }
            if (extra == 3) cell["dead"] = at.y % 2 == 0;
            expected.apply(Paint{Disc{at}, ink});
        }
    }
    const Loaded loaded = load_bytes(boxels_save(columns, grid, version, packing).dump(), "named.json");
    CHECK(loaded.warnings.empty());
    REQUIRE(loaded.sandbox.size() == grid);
    CHECK(loaded.sandbox.counts() == expected.counts());
    for (const View view : {View::Flat, View::Heat})
        CHECK((draw(loaded.sandbox, view).pixels == draw(expected, view).pixels));
}

TEST_CASE("a Sandboxels code is looked up only once") {
    Tree save = boxels_save(Tree::parse(R"([[{"B": "A", "C": 90}, null, {"B": "h"}]])"), {1, 3});
    save["codes"] = {{"A", "water"}, {"B", "element"}, {"C", "h"}, {"h", "temp"}, {"temp", "sand"}};
    const Sandbox world = imported(save.dump()).sandbox;
    CHECK(world.counts() == Counts{{"water", 1}, {"stone", 1}});
    CHECK(world.temperature_at({0, 0}) == 20);
}

TEST_CASE("Sandboxels names are matched by list, as namesakes and by pattern") {
    const auto [element, material, of, stands_in] =
        GENERATE(table<std::string, std::string, std::string, bool>({
            {"rock", "gravel", "empty", true},
            {"rock_wall", "stone", "empty", false},
            {"cement", "wet concrete", "empty", false},
            {"egg", "hens egg", "empty", false},
            {"led_r", "lamp", "empty", false},
            {"straw", "wood", "empty", true},
            {"lye", "quicklime", "empty", true},
            {"carbon_dioxide", "carbon dioxide", "empty", false},
            {"molten_glass", "molten glass", "empty", false},
            {"molten_gold", "molten metal", "gold", false},
            {"molten_aluminum", "molten metal", "aluminium", false},
            {"molten_nickel", "molten metal", "nickel", false},
            {"molten_blue_gold", "molten metal", "gold", true},
            {"molten_mithril", "lava", "empty", true},
            {"juice_ice", "ice", "empty", true},
            {"frozen_carbon_dioxide", "dry ice", "empty", true},
            {"pool_water_gas", "steam", "empty", true},
            {"mithril_gas", "smoke", "empty", true},
            {"iron_scrap", "iron filings", "empty", true},
            {"empty", "stone", "empty", true},
            {"", "stone", "empty", true},
        }));
    CAPTURE(element);
    const Loaded loaded = boxels(fmt::format(R"({{"element": "{}"}})", element));
    CHECK(loaded.sandbox.material_at({}).name == material);
    CHECK(of_at(loaded.sandbox, {}) == of);
    CHECK(loaded.warnings.size() == (stands_in ? 1 : 0));
}

TEST_CASE("a Sandboxels element that will act otherwise here is reported") {
    const auto [cell, difference] = GENERATE(table<std::string, std::string>({
        {R"("diamond")", "diamond: a powder there, and a solid here"},
        {R"("mashed_potato")", "mashed_potato: a powder there, and a liquid here"},
        {R"("concrete")", "concrete: falls there unless it is held up, and stays put here"},
        {R"("mud")", "mud: stands in sheer walls there, and is a liquid here"},
        {R"("coal")", "coal: matched by its name alone, so it may act otherwise here"},
        {R"("iron", "burning": true)", "iron: on fire there, and does not burn here"},
        {R"("sand", "clone": "oil")", "sand: makes another element there, and nothing here"},
        {R"("cloner", "clone": "antibody")", "cloner: set to antibody there, and to blood here"},
    }));
    CHECK(boxels(R"({"element": )" + cell + "}").warnings == std::vector{"theirs: 1 cell of " + difference});
}

TEST_CASE("the head and body of a Sandboxels human arrive as one person") {
    const Loaded loaded = boxels(R"(0, {"element": "head"}, {"element": "body"}, {"element": "wall"})");
    const std::vector<ActorInfo> actors = loaded.sandbox.actors();
    REQUIRE(actors.size() == 1);
    CHECK(actors[0].kind == "person");
    CHECK(loaded.sandbox.counts() == Counts{{"wall", 1}});
    CHECK(loaded.warnings.empty());
}

TEST_CASE("the ring round a Sandboxels world is out of play, so a tank on its floor holds") {
    // Two posts with water between them, standing on the last row that is in play.
    const auto tank = [](const Tree& config) {
        const Tree post = Tree::parse(R"([0, 0, {"element": "glass"}, {"element": "glass"}])");
        const Tree water = Tree::parse(R"([0, 0, 0, {"element": "water"}])");
        const Tree none = Tree::array();
        Tree save = boxels_save(Tree::array({none, none, post, water, post}), {7, 5});
        save["saveConfig"].erase("border");
        save["saveConfig"].update(config);
        Loaded loaded = imported(save.dump());
        CHECK(loaded.warnings.empty());
        run_ticks(loaded.sandbox, 60);
        return std::move(loaded.sandbox);
    };
    const Sandbox closed = tank(Tree::object());
    CHECK(closed.material_at({3, 3}).name == "water");
    CHECK(closed.counts() == Counts{{"wall", 20}, {"glass", 4}, {"water", 1}});
    CHECK(tank({{"border", 0}}).material_at({3, 3}).name == "empty");

    const Sandbox open_sides = tank({{"voidX", true}});
    CHECK(open_sides.settings().edges == Edges::Open);
    CHECK(open_sides.counts() == Counts{{"wall", 14}, {"glass", 4}, {"water", 1}});
    CHECK(tank({{"voidY", true}}).counts() == Counts{{"wall", 10}, {"glass", 4}});
}

TEST_CASE("a Sandboxels cell keeps its fire, charge, colour and what it clones") {
    const Sandbox world = boxels(R"json(
        {"element": "wood", "burning": true, "color": "#102030"},
        {"element": "wire", "charge": 1, "color": "rgba(300, 1.6, -5, 0.5)"},
        {"element": "wire", "charge": 0, "color": "rgb(1,2"},
        {"element": "cloner", "clone": "magma"},
        {"element": "pipe", "con": {"element": "water", "temp": 90}, "temp": null},
        {"element": "magma"},
        {"element": "diamond", "temp": 1e8})json")
                              .sandbox;
    CHECK(byte_at(world, BurnPlane, {0, 0}) != 0);
    CHECK(decoration_at(world, {0, 0}) == 0xff102030);
    CHECK(world.is_charged({0, 1}));
    CHECK(decoration_at(world, {0, 1}) == 0xffff0200);
    CHECK(!world.is_charged({0, 2}));
    CHECK(decoration_at(world, {0, 2}) == 0);
    CHECK(of_at(world, {0, 3}) == "lava");
    CHECK(world.temperature_at({0, 4}) == 20);
    CHECK(world.temperature_at({0, 5}) == Approx(1200).margin(0.1));
    CHECK(world.temperature_at({0, 6}) == Approx(10'000).margin(0.1));
}

TEST_CASE("a Sandboxels save keeps its title, air and edges, and says what it could not") {
    Tree save = small_boxels_save();
    save["meta"].update({{"name", "Pond {0}"}, {"author", "Bo"}, {"desc", "Wet"}});
    save["saveConfig"].update({{"voidY", true}, {"mods", {"mods/a.js"}}, {"settings", {{"airtemp", -30}}}});
    const Loaded loaded = imported("\xef\xbb\xbf" + save.dump());
    CHECK(loaded.sandbox.about() == About{"Pond {0}", "Bo", "Wet"});
    CHECK(loaded.sandbox.settings() == Settings{.edges = Edges::Open, .ambient = -30, .debris = false});
    CHECK(loaded.warnings ==
          std::vector<std::string>{"theirs: all four edges are now open, as the floor was",
                                   "theirs: the save asks for 1 mod, which Scree never fetches or runs",
                                   "theirs: 1 cell of art became concrete"});
}

TEST_CASE("a scene that only speaks of Sandboxels' keys is still a scene") {
    const Loaded loaded =
        imported(R"({"title": "pixelMap", "meta": {"saveConfig": 1}, "width": 2, "height": 3})");
    CHECK(loaded.sandbox.size() == Size{2, 3});
    CHECK(loaded.report == nullptr);
}

TEST_CASE("a faulty Sandboxels save is refused with its place and cause") {
    const auto refusal = [](const char* pointer, const Tree& value, const std::string& cause) {
        Tree save = small_boxels_save();
        save[Tree::json_pointer(pointer)] = value;
        CHECK_THROWS_WITH(imported(save.dump()), says(cause));
    };
    refusal("/meta/saveVersion", "sb8", "meta.saveVersion: the Sandboxels format sb8 is newer");
    refusal("/meta/saveVersion", "s", "expected a version");
    refusal("/meta", Tree::object(), "\"saveVersion\" is missing");
    refusal("/saveConfig/width", 8192, "saveConfig.width: expected a whole number from 0 to 8191");
    refusal("/saveConfig", {{"width", 8000}, {"height", 8000}}, "8001x8001 is too large");
    refusal("/saveConfig/height", 3, "pixelMap: [0][4]: this cell is outside the grid of 2x4");
    refusal("/pixelMap", "[[0³", "pixelMap: line 1");
    refusal("/pixelMap", "[[0,7]]", "[0][1]: expected an object");
    refusal("/pixelMap", "[[{}]]", "this cell has no element");
    refusal("/pixelMap", "[[¶©" + std::string(65, 'x') + "\"}]]", "longer than 64 characters");
    refusal("/pixelMap", std::string(100'000, '['), "nested more than 64 deep");
    std::string bomb = "[[0";
    for (int token = 0; token < 10'000; ++token) bomb += "°";
    refusal("/pixelMap", bomb + "]]", "unpacks to more than 2x5 cells can need");
    CHECK_THROWS_WITH(imported(small_boxels_save().dump().substr(0, 150)), says("not valid JSON"));
}

TEST_CASE("damage to a Sandboxels save is refused, or gives a sound world", "[long]") {
    const std::string sound = small_boxels_save().dump();
    const int refused = count_refusals(600, [&](Random& random) { return damaged(sound, random); });
    CHECK(refused > 300);
    CHECK(refused < 590);
}

}  // namespace scree::test
