#include "scripts.hpp"

#include <nlohmann/json.hpp>

#include "components/script_component.hpp"
#include "grid/scans.hpp"
#include "library.hpp"
#include "script_run.hpp"
#include "shapes.hpp"
#include "values.hpp"

namespace scree {
namespace {

// A file's commands can make a script work this much between two ticks, and each counts as this many cells
// drawn.
constexpr std::int64_t most_work_between_ticks = 3 * limits::script_work_to_start;
constexpr std::int64_t cells_of_a_run = 1 << 15;

bool scripts_are_forbidden = false;

const std::string& bytecode_of(const SharedText& source) {
    thread_local std::pair<SharedText, std::string> latest;
    if (latest.first != source) latest = {source, lua::compile(source.view(), true)};
    return latest.second;
}

// Returns false, and pushes nothing, if the script has no such function.
bool push_hook(lua_State* lua, const char* name) {
    if (lua_getglobal(lua, name) != LUA_TNIL) return true;
    lua_pop(lua, 1);
    return false;
}

int run_in_lua(lua_State* lua) {
    ScriptRun& run = ScriptRun::of(lua);
    lua::open_library(lua);
    open_world_bindings(lua);
    open_game_bindings(lua);
    open_chance_bindings(lua);
    lua::push_json(lua, state_as_json(run.next));
    lua_setglobal(lua, "state");
    if (run.next.runs()) {
        lua::push_compiled(lua, bytecode_of(run.next.source));
        lua_call(lua, 0, 0);
    }
    run.is_in_a_hook = true;
    run.body(run);
    if (lua_getglobal(lua, "state") != LUA_TTABLE) throw Error("state must stay a table");
    const nlohmann::json data = lua::json_at(lua, -1, "state");
    run.next.data = SharedText(data.empty() ? "" : data.dump());
    if (run.next.data.view().size() > limits::script_state)
        throw Error(fmt::format("state is past the limit on data, {} MiB", limits::script_state >> 20U));
    return 0;
}

// Returns the cause of any failure. What the script's commands did until then stays, but its state does not
// change.
std::string attempt(ScriptRun& run, std::function<void(ScriptRun&)> body) {
    if (scripts_are_forbidden) return {};
    run.body = std::move(body);
    try {
        run.protect(lua::bound<run_in_lua>);
        run.world.script = run.next;
        return {};
    } catch (const Error& error) {
        return error.what();
    }
}

void run_or_stop(ScriptRun& run, std::function<void(ScriptRun&)> body) {
    ScriptState& script = run.world.script;
    const std::string failure = attempt(run, std::move(body));
    script.has_run = true;
    script.error = failure;
    if (!failure.empty()) run.world.notify("the script has stopped: " + failure);
}

void keep_overlay(ScriptRun& run) {
    run.world.script.overlay = std::make_shared<const Overlay>(std::move(run.overlay));
}

void call_start(ScriptRun& run) {
    if (run.next.has_started || !push_hook(run.lua(), "on_start")) return;
    run.allow_more(limits::script_work_to_start - limits::script_work);
    run.next.has_started = true;
    lua_call(run.lua(), 0, 0);
}

void call_for_keys(ScriptRun& run) {
    const std::uint64_t down = run.world.input.keys;
    for (std::uint64_t fresh = down & ~std::exchange(run.next.keys, down);
         fresh != 0 && push_hook(run.lua(), "on_key"); fresh &= fresh - 1) {
        lua::push_text(run.lua(), key_words[static_cast<std::size_t>(std::countr_zero(fresh))]);
        lua_call(run.lua(), 1, 0);
    }
}

void call_for_events(ScriptRun& run) {
    constexpr std::size_t most_events = 256;
    static constexpr std::array<std::string_view, Event::Sound + 1> names{"blast", "thunder", "", "knock", "",
                                                                          "",      "death",   ""};
    std::vector<Event> events;
    std::ranges::copy_if(run.world.events, std::back_inserter(events),
                         [](const Event& event) { return !names[event.kind].empty(); });
    std::ranges::sort(events, {}, [](const Event& event) {
        return std::tuple{event.kind, event.at.y, event.at.x, event.size, event.speed};
    });
    events.resize(std::min(events.size(), most_events));
    lua_State* const lua = run.lua();
    for (const Event& event : events) {
        if (!push_hook(lua, "on_event")) return;
        lua_newtable(lua);
        set_field(lua, "kind", names[event.kind]);
        set_place(lua, event.at);
        if (event.kind == Event::Knock) set_field(lua, "speed", event.speed / 16.0);
        event.kind == Event::Death
            ? set_field(lua, "actor", all_species()[static_cast<std::size_t>(event.size)].name)
            : set_field(lua, "size", event.size);
        lua_call(lua, 1, 0);
    }
}

// Where a material has more cells than can have a turn, they are sampled by chance.
std::vector<Point> cells_to_behave(ScriptRun& run, std::string_view material) {
    constexpr std::size_t most_cells = 4096;
    const World& world = run.world;
    run.charge(world.size().area() / 32);
    std::vector<Point> cells;
    const std::optional<MaterialId> id = world.materials().find(material);
    if (!id) return cells;
    IdSet ids;
    ids.insert(*id);
    TileSet tiles(world.size());
    tiles.fill();
    tiles.for_each(
        [&](Tile tile) { cells_among(world, tile, ids).for_each([&](Point at) { cells.push_back(at); }); });
    const std::size_t count = cells.size();
    run.charge(static_cast<std::int64_t>(count));
    if (count > most_cells)
        std::erase_if(cells, [&](Point at) { return run.dice.turn(0).roll(at) % count >= most_cells; });
    return cells;
}

void call_behaviours(ScriptRun& run) {
    lua_State* const lua = run.lua();
    lua_getfield(lua, LUA_REGISTRYINDEX, ScriptRun::behaviours);
    const lua_Integer count = lua::push_sorted_keys(lua, -1);
    for (lua_Integer index = 1; index <= count; ++index) {
        lua_rawgeti(lua, -1, index);
        const std::string material(lua::text_at(lua, -1));
        lua_rawget(lua, -3);
        for (const Point at : cells_to_behave(run, material)) {
            if (!run.world.size().contains(at) ||
                run.world.materials()[run.world.material_at(at)].name != material)
                continue;
            lua_pushvalue(lua, -1);
            lua_pushinteger(lua, at.x);
            lua_pushinteger(lua, at.y);
            lua_call(lua, 2, 0);
        }
        lua_pop(lua, 1);
    }
    lua_pop(lua, 2);
}

// Each command rolls fresh dice, and all those between two ticks share one budget.
template <class Work>
void run_for_a_command(World& world, Work work) {
    if (world.script.spent > most_work_between_ticks)
        return world.notify(
            "the script has done too much since the last tick; let the world run, and try again");
    ScriptRun run(world, limits::script_work);
    world.counters.count_a_painting();
    work(run);
    world.script.spent +=
        run.is_stopped() ? limits::script_work_to_start / 4 + run.work_done() : run.work_done();
}

void start_script(World& world) {
    run_for_a_command(world, [](ScriptRun& run) {
        run_or_stop(run, call_start);
        keep_overlay(run);
    });
}

// A line that is an expression prints its values.
std::string compile_line(const std::string& line) {
    try {
        return lua::compile("return " + line, false);
    } catch (const Error&) {
        return lua::compile(line, false);
    }
}

void call_line(ScriptRun& run, const std::string& line) {
    lua_State* const lua = run.lua();
    const int base = lua_gettop(lua);
    lua::push_compiled(lua, compile_line(line));
    lua_call(lua, 0, LUA_MULTRET);
    luaL_checkstack(lua, LUA_MINSTACK, nullptr);
    for (int index = base + 1; index <= lua_gettop(lua); ++index)
        run.print(lua_istable(lua, index) ? lua::json_at(lua, index, "the result").dump()
                                          : lua::shown_value(lua, index));
}

void call_tool(ScriptRun& run, const std::string& name, Point at) {
    lua_State* const lua = run.lua();
    lua_getfield(lua, LUA_REGISTRYINDEX, ScriptRun::tools);
    if (lua_getfield(lua, -1, name.c_str()) == LUA_TNIL) return;
    lua_pushinteger(lua, at.x);
    lua_pushinteger(lua, at.y);
    lua_call(lua, 2, 0);
}

}  // namespace

void ScriptRun::print(const std::string& line) {
    constexpr std::size_t most_lines = 200;
    charge(200);
    if (world.printed.size() == most_lines) world.printed.erase(world.printed.begin());
    world.printed.push_back(shortened(line, limits::sign_length));
}

nlohmann::json state_as_json(const ScriptState& script) {
    if (script.data.view().empty()) return nlohmann::json::object();
    Warnings unheard("");
    return naming("state", [&] { return JsonDocument(script.data.view(), unheard).root().node(); });
}

void forbid_scripts() {
    scripts_are_forbidden = true;
}

void open_script(World& world) {
    if (!world.script.runs()) return;
    if (!world.script.has_run) return start_script(world);
    const ScriptState kept = world.script;
    ScriptRun run(world, limits::script_work);
    attempt(run, [](ScriptRun& /*run*/) {});
    world.script = kept;
    world.printed.clear();
    keep_overlay(run);
}

void tick_script(World& world) {
    world.script.spent = 0;
    if (!world.script.runs()) return;
    ScriptRun run(world, limits::script_work);
    run_or_stop(run, [](ScriptRun& own) {
        call_start(own);
        call_for_keys(own);
        call_for_events(own);
        call_behaviours(own);
        if (push_hook(own.lua(), "on_tick")) {
            lua_pushinteger(own.lua(), static_cast<lua_Integer>(own.world.counters.tick));
            lua_call(own.lua(), 1, 0);
        }
        own.next.pressed.clear();
    });
    keep_overlay(run);
    world.activity.catch_up();
}

std::int64_t check(const Script& command, const MaterialIndex& /*materials*/, Size /*world*/) {
    tidy_source(command.source.value_or(""));
    return cells_of_a_run;
}

std::int64_t check(const Evaluate& command, const MaterialIndex& /*materials*/, Size /*world*/) {
    tidy_source(command.source);
    return cells_of_a_run;
}

std::int64_t check(const Press& command, const MaterialIndex& /*materials*/, Size /*world*/) {
    checked(command.at.value_or(Point{}));
    if (printable(command.name) != command.name || code_points(command.name) > limits::name_length)
        throw Error(fmt::format("a name is one line of {} characters at most", limits::name_length));
    return cells_of_a_run;
}

void execute(const Script& command, World& world) {
    ScriptState& script = world.script;
    if (command.source) script.source = SharedText(tidy_source(*command.source));
    if (command.restart || !script.exists()) script = {.source = script.source, .spent = script.spent};
    script.is_on = command.on.value_or(script.is_on);
    script.error.clear();
    script.has_run = script.exists();
    if (script.runs()) start_script(world);
}

// A scene's first commands run before it is opened, so these two may have to start its script.
void execute(const Evaluate& command, World& world) {
    if (!world.script.has_run) open_script(world);
    run_for_a_command(world, [&](ScriptRun& run) {
        const std::string failure =
            attempt(run, [&](ScriptRun& own) { call_line(own, tidy_source(command.source)); });
        if (!failure.empty()) world.notify("the line of Lua failed: " + failure);
    });
}

void execute(const Press& command, World& world) {
    if (!world.script.has_run) open_script(world);
    if (!world.script.runs()) return;
    if (const std::optional<Point> at = command.at) {
        run_for_a_command(world, [&](ScriptRun& run) {
            run_or_stop(run, [&](ScriptRun& own) { call_tool(own, command.name, *at); });
        });
    } else if (world.script.pressed.size() < limits::widgets) {
        world.script.pressed.push_back(command.name);
    }
}

}  // namespace scree
