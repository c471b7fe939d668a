#include "assets.hpp"
#include "disk.hpp"
#include "history.hpp"
#include "save/save_file.hpp"
#include "scene/scene.hpp"
#include "scripting.hpp"

namespace scree::test {
namespace {

nlohmann::json value_of(const std::string& expression, std::uint64_t seed = 0) {
    const Sandbox world =
        scripted("function on_start() state.value = " + expression + " end", {64, 48}, seed);
    REQUIRE(error_of(world).empty());
    return state_of(world).at("value");
}

Input input_at(int tick) {
    return {.move = static_cast<double>(tick / 20 % 3 - 1), .jump = tick % 14 < 9, .use = tick % 5 > 1};
}

void check_one_future(const std::function<Sandbox()>& open, int ticks) {
    History history(open());
    Sandbox reloaded = open();
    for (int tick = 0; tick < ticks; ++tick) {
        history.adjust("Play", input_at(tick));
        history.step();
        reloaded.apply(input_at(tick));
        reloaded.step();
        reloaded = load_bytes(write_save(reloaded), "save").sandbox;
    }
    REQUIRE(error_of(history.sandbox()).empty());
    const std::uint64_t straight = history.sandbox().hash();
    CHECK(reloaded.hash() == straight);
    history.seek(static_cast<std::uint64_t>(ticks / 3));
    while (history.is_rewound()) history.step();
    CHECK(history.sandbox().hash() == straight);
}

}  // namespace

TEST_CASE("a script reads the world, gives commands and keeps its state") {
    Sandbox world = scripted(R"(function on_tick(tick)
      if tick % 10 == 0 and world.count("water") < 50 then
        world.run { shape = "disc", at = { 40, 5 }, radius = 3, material = "water" }
        state.pours = (state.pours or 0) + 1
      end
      state.corner = { world.material(0, 47), world.temperature(0, 47), world.material(-1, 0) == nil }
    end)");
    box(world, {0, 47}, {0, 47}, "wall");
    run_ticks(world, 100);
    CHECK(state_of(world).at("pours") == 2);
    CHECK(state_of(world).at("corner") == nlohmann::json{"wall", 20.0, true});
    CHECK(world.counts().at("water") >= 50);
}

TEST_CASE("only state lasts from one tick to the next") {
    Sandbox world = scripted(R"(local up = 0
      function on_tick() up = up + 1; global = (global or 0) + 1; math.mine = (math.mine or 0) + 1
        state.seen = { up, global, math.mine }; state.ticks = (state.ticks or 0) + 1 end)");
    run_ticks(world, 5);
    CHECK(state_of(world) == nlohmann::json{{"seen", {1, 1, 1}}, {"ticks", 5}});
}

TEST_CASE("a script hears keys, events, buttons and tools") {
    Sandbox world = scripted(R"(game.keys("k")
      game.tool("Gild", function(x, y) world.set(x, y, "gold") end)
      function on_key(name) state.key = name end
      function on_event(event) state[event.kind] = true end
      function on_tick() if ui.button(0, 0, "Win") then game.score(7); game.win("Done") end end)");
    world.apply(Input{.keys = {"k"}});
    world.apply(Press{"Gild", Point{2, 2}});
    world.apply(Paint{Disc{{40, 40}, 3}, {.material = "tnt", .temperature = 1500}});
    run_ticks(world, 20);
    CHECK(world.material_at({2, 2}).name == "gold");
    CHECK(state_of(world).at("key") == "k");
    CHECK(state_of(world).contains("blast"));
    CHECK(world.world().script.outcome == Outcome::None);
    world.apply(Press{"Win"});
    world.step();
    CHECK(world.world().script.outcome == Outcome::Won);
    CHECK(world.world().script.score == 7);
}

TEST_CASE("a scene's first commands find its script started") {
    const Sandbox world = scene(R"({"width": 8, "height": 8, "script": "function on_start() state.n = 1 end",
        "commands": [{"lua": "state.n = state.n + 1"}]})");
    CHECK(state_of(world).at("n") == 2);
}

TEST_CASE("a script gives its own material a behaviour") {
    Sandbox world = scripted(R"(function on_start()
        world.run { define = '[creeper]\nstate = "solid"\ndensity = 900\ncolours = ["#ff0000"]' }
        world.set(3, 9, "creeper")
      end
      game.behaviour("creeper", function(x, y) world.swap(x, y, x + 1, y) end))");
    run_ticks(world, 12);
    CHECK(cells_of(world, "creeper") == std::vector<Point>{{15, 9}});
}

TEST_CASE("a failure stops the script at its line, and the world goes on") {
    const auto [line, cause] = GENERATE(table<std::string, std::string>({
        {"local x = = 1", "unexpected symbol"},
        {"local x = nil + 1", "arithmetic"},
        {"world.set(1, 1, 'snad')", "sand"},
        {"world.run { shape = 'blob' }", "blob"},
        {"world.run { lua = 'print(1)' }", "cannot give"},
    }));
    Sandbox world = scripted("function on_tick()\n\n" + line + "\nend");
    box(world, {5, 0}, {5, 0}, "sand");
    run_ticks(world, 60);
    CHECK_THAT(error_of(world), says("line 3") && says(cause));
    CHECK_THAT(world.take_notices().at(0), says(cause));
    CHECK(cells_of(world, "sand").at(0).y == 47);
}

TEST_CASE("what is not plain data is refused in state, by its path") {
    const std::string value =
        GENERATE("print", "state", "0/0", "setmetatable({}, {})", "{ [1.5] = 1 }", "'\\xff'");
    CHECK_THAT(error_of(scripted("function on_start() state.bad = " + value + " end")), says("state.bad"));
}

TEST_CASE("state comes back from every kind of file with its types and keys") {
    Sandbox world = scripted(R"(function on_start()
        state = { 1, 2.0, nil, "x", ["4"] = "text", [-7] = math.mininteger, ["'"] = { {} }, Key = 0.1, key = "\0é" }
      end
      function on_tick()
        state.same = math.type(state[1]) == "integer" and math.type(state[2]) == "float" and state[3] == nil and
          state[4] == "x" and state["4"] == "text" and state[-7] == math.mininteger and #state["'"] == 1 and
          state.Key == 0.1 and state.key == "\0é"
      end)");
    for (const std::string& file : {write_save(world), write_scene(world, {}), share_code(world)}) {
        Sandbox copy = load_bytes(file, "file").sandbox;
        copy.step();
        CHECK(state_of(copy).at("same") == true);
    }
}

TEST_CASE("a script gives one world however its file was saved") {
    const std::string clean = "-- Mine\nfunction on_start()\n  state.text = [[a\nb]]\nend\n";
    const auto with_line_ends = [&](std::string_view end) {
        std::string text;
        for (const char letter : clean) text += letter == '\n' ? end : std::string_view(&letter, 1);
        return text;
    };
    const Sandbox usual = load_bytes(clean, "mine.lua").sandbox;
    CHECK(usual.about().title == "Mine");
    CHECK(state_of(usual).at("text") == "a\nb");
    for (const std::string& text : {"\xef\xbb\xbf" + clean, with_line_ends("\r\n"), with_line_ends("\r")})
        CHECK(load_bytes(text, "MINE.LUA").sandbox.hash() == usual.hash());
}

TEST_CASE("orders, lengths, powers and dice are the same in every run") {
    CHECK(value_of("(function() local s = '' for k in pairs { b = 1, a = 1, [2] = 1, c = 1, [-1] = 1 } do s "
                   "= s .. k "
                   "end return s end)()") == "-12abc");
    CHECK(value_of("tostring({}) .. string.format('%s', print)") == "tablefunction");
    // Lua's own answer depends on how the table was built.
    CHECK(value_of("#{ 1, nil, 3 } == (function() local t = {} t[3] = 3 t[1] = 1 return #t end)()") == true);
    CHECK(value_of("{ 2 ^ 10, -2 ^ 2, 2 ^ 3 ^ 2, 2 ^ -1, #'a^#' }") ==
          nlohmann::json{1024.0, -4.0, 512.0, 0.5, 3});
    CHECK(value_of("1.7 ^ 2.3").get<double>() == Approx(3.3886952911).epsilon(1e-9));
    CHECK(value_of("math.exp(math.log(5)) + math.atan(1, 1) * 4 + math.sin(math.asin(0.3))").get<double>() ==
          Approx(8.4415926535898).epsilon(1e-12));
    CHECK(value_of("math.random(1e9)", 4) == value_of("math.random(1e9)", 4));
    CHECK(value_of("math.random(1e9)", 4) != value_of("math.random(1e9)", 5));
    CHECK(
        value_of(
            "(function() local t = { 'bb', 'a', 'cc', 'd' } table.sort(t, function(a, b) return #a < #b end) "
            "return t end)()") == nlohmann::json{"a", "d", "bb", "cc"});
}

TEST_CASE("a line at the console is an edit that can be undone") {
    History history(scripted("function on_tick() end"));
    const std::uint64_t before = history.sandbox().hash();
    history.edit("Lua", Evaluate{"world.set(1, 1, 'stone'); state.n = 4"});
    history.edit("Lua", Evaluate{"state.n * world.count('stone')"});
    CHECK(history.take_printed() == std::vector<std::string>{"4"});
    history.undo();
    history.undo();
    CHECK(history.sandbox().hash() == before);
}

TEST_CASE("a careless script has one future, run straight, saved on every tick, or rewound") {
    check_one_future(
        [] {
            return scripted(R"(local calls = 0
          function on_tick(tick)
            calls, total = calls + 1, (total or 0) + math.random(9)
            state[math.random(12)] = math.random() < 0.6 and tick ^ 0.3 or nil
            for key in pairs(state) do world.set(key * 4 + #state, calls + total, "sand") end
          end)");
        },
        40);
}

TEST_CASE("each game has one future, run straight, saved on every tick, or rewound", "[long]") {
    for (const assets::File& game : assets::games()) {
        CAPTURE(game.name);
        check_one_future(
            [&] {
                Sandbox world = load_bytes(game.bytes, game.name).sandbox;
                world.apply(Press{"I am ready"});
                return world;
            },
            75);
    }
}

TEST_CASE("the examples in the page on scripts run, each with one future") {
    const std::string page = read_file(source_file("docs/scripts.md"));
    const std::string opening = "```lua\n";
    int examples = 0;
    for (std::size_t at = page.find(opening); at != std::string::npos;
         at = page.find(opening, at), ++examples) {
        at += opening.size();
        const std::string source = page.substr(at, page.find("```", at) - at);
        CAPTURE(source);
        Sandbox world = scripted(source, {160, 90});
        run_ticks(world, 130);
        CHECK(error_of(world).empty());
        CHECK(!world.counts().empty());
        check_one_future([&] { return scripted(source, {160, 90}); }, 6);
    }
    CHECK(examples >= 5);
}

TEST_CASE("the definitions for editors name all that a script can call") {
    const std::string definitions = read_file(source_file("docs/scree.d.lua"));
    for (const std::string table : {"world", "game", "ui"}) {
        const nlohmann::json names = value_of("(function() local t = {} for k, v in pairs(" + table +
                                              ") do t[k] = type(v) end return t end)()");
        for (auto each = names.begin(); each != names.end(); ++each)
            CHECK_THAT(definitions, says(*each == "function" ? "function " + table + '.' + each.key() + '('
                                                             : "@field " + each.key()));
    }
}

TEST_CASE("a stored game opens whole, and goes on") {
    Sandbox world = load(source_file("tests/fixtures/format-2-script.scree")).sandbox;
    CHECK(world.world().player.bombs == 2);
    CHECK(world.world().player.flask.at(0).material == "oil");
    run_ticks(world, 5);
    CHECK(state_of(world).at("ticks") == 15);
}

}  // namespace scree::test
