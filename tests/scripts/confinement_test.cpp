// A stranger's script cannot get out, hang the game or use up its memory.
#include "scripting.hpp"

namespace scree::test {

TEST_CASE("a script has no way to a file, a clock, bytecode or the collector") {
    const std::string name =
        GENERATE("io", "os", "package", "require", "debug", "load", "loadfile", "dofile", "collectgarbage",
                 "coroutine", "xpcall", "string.dump", "('').dump", "('').gsub", "('').match", "('').gmatch",
                 "('').pack", "getmetatable('')");
    CHECK(state_of(scripted("function on_start() state.kind = type((" + name + ")) end")).at("kind") ==
          "nil");
}

TEST_CASE("bytecode is not a script") {
    CHECK_THROWS_AS(load_bytes(std::string_view("\x1bLuaT\0\x19\x93\r\n", 10), "a.lua"), Error);
}

TEST_CASE("each trap stops the script within its budget, and names the cause") {
    const auto [trap, cause] = GENERATE(table<std::string, std::string>({
        {"while true do end", "work"},
        {"while true do pcall(function() while true do end end) end", "work"},
        {"local s, t = ('x'):rep(60000), {} while true do pcall(function() t[#t + 1] = s .. #t end) end",
         "memory"},
        {"local function f() pcall(f) pcall(f) end f()", "work"},
        {"local function f() return 1 + f() end f()", "memory"},
        {"local x <close> = setmetatable({}, { __close = function() while true do end end }) error('x')",
         "work"},
        {"setmetatable({}, { __gc = function() while true do end end })", "__gc"},
        {"setmetatable({}, { __mode = 'k' })", "__mode"},
        {"(('a'):rep(30000)):find(('a*'):rep(20) .. 'b')", "patterns"},
        {"local s = ('a'):rep(60000) while true do s:find(s:sub(30000) .. 'b', 1, true) end", "work"},
        {"(''):rep(1e18)", "work"},
        {"('x'):rep(1e9)", "work"},
        {"table.move({}, 1, 1e15, 2)", "work"},
        {"table.concat({}, '', 1, math.maxinteger)", "work"},
        {"table.unpack({}, 1, 1e6)", "at most"},
        {"local s = 'x' while true do s = s .. s end", "KiB"},
        {"local s = ('x'):rep(30000) while true do local _ = s .. s end", "work"},
        {"string.format('%p', {})", "differ"},
        {"for _ in pairs { [{}] = 1 } do end", "no order"},
        {"local t = {} for i = 1, 30 do t = { t, t } end world.run(t)", "limit"},
        {"while true do pcall(world.run, { shape = 'blob' }) end", "work"},
        {"while true do pcall(world.count, 'nothing like it') end", "work"},
        {"while true do world.run { shape = 'fill', at = { 0, 0 }, material = 'sand' } end", "work"},
        {"world.run { resize = { 8192, 4096 }, at = { 0, 0 } }", "work"},
        {"while true do ui.text(0, 0, 'x') end", "at most"},
        {"while true do print('x') game.sound('blast') end", "work"},
    }));
    CAPTURE(trap);
    Sandbox world = scripted("function on_tick()\n" + trap + "\nend");
    run_ticks(world, 2);
    CHECK_THAT(error_of(world), says("line 2") && says(cause));
    CHECK(world.tick() == 2);
}

TEST_CASE("a script that is turned off does nothing") {
    Sandbox world = scripted("function on_tick() state.ticks = (state.ticks or 0) + 1 end");
    world.step();
    world.apply(Script{.on = false});
    run_ticks(world, 3);
    CHECK(state_of(world).at("ticks") == 1);
    world.apply(Script{.on = true});
    world.step();
    CHECK(state_of(world).at("ticks") == 2);
}

}  // namespace scree::test
