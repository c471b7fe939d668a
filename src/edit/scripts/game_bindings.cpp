// A script meets the player through the tables `game`, `ui` and `input`, and through `print`.
#include "script_run.hpp"
#include "toml/material_toml.hpp"

namespace scree {
namespace {

constexpr Names<Cue, 10> cue_names{
    {"blast", "thunder", "steam", "glass", "rubble", "splash", "thud", "knock", "clang", "chime"}};

std::string words_at(lua_State* lua, int index, std::size_t longest = limits::sign_length) {
    const std::string text = lua_isnoneornil(lua, index) ? "" : lua::shown_value(lua, index);
    ScriptRun::of(lua).charge(50 + std::ssize(text));
    return shortened(text, longest);
}

std::string name_at(lua_State* lua, int index) {
    luaL_checkstring(lua, index);
    return words_at(lua, index, limits::name_length - 3);
}

float bounded_at(lua_State* lua, int index, double least, double most) {
    const double value = luaL_checknumber(lua, index);
    return static_cast<float>(value > least ? std::min(value, most) : least);
}

Vec position_at(lua_State* lua, int index) {
    constexpr double far = 2 * limits::world_side;
    return {bounded_at(lua, index, -far, far), bounded_at(lua, index + 1, -far, far)};
}

Widget& add_widget(lua_State* lua, Widget::Kind kind, std::string text, int colour_index) {
    std::vector<Widget>& widgets = ScriptRun::of(lua).overlay.widgets;
    if (widgets.size() == limits::widgets)
        throw Error(fmt::format("a script draws {} things a tick at most", limits::widgets));
    Widget widget{kind, position_at(lua, 1), std::move(text)};
    if (!lua_isnoneornil(lua, colour_index)) widget.colour = parse_colour(words_at(lua, colour_index));
    return widgets.emplace_back(std::move(widget));
}

template <Widget::Kind Kind>
int draw_words(lua_State* lua) {
    add_widget(lua, Kind, words_at(lua, 3), 4);
    return 0;
}

int draw_bar(lua_State* lua) {
    const float share = bounded_at(lua, 3, 0, 1);
    add_widget(lua, Widget::Kind::Bar, words_at(lua, 4), 5).share = share;
    return 0;
}

int draw_button(lua_State* lua) {
    const std::string name = add_widget(lua, Widget::Kind::Button, name_at(lua, 3), 4).text;
    lua_pushboolean(lua, std::ranges::count(ScriptRun::of(lua).next.pressed, name) > 0 ? 1 : 0);
    return 1;
}

int move_camera(lua_State* lua) {
    ScriptRun::of(lua).overlay.camera = {
        position_at(lua, 1), lua_isnoneornil(lua, 3) ? 0 : bounded_at(lua, 3, 16, limits::world_side)};
    return 0;
}

int play_sound(lua_State* lua) {
    ScriptRun& run = ScriptRun::of(lua);
    run.expect_a_hook();
    run.charge(10'000);
    const Actor* const character = run.world.character();
    const Point usual = character != nullptr ? character->feet() : Rect::of(run.world.size()).middle();
    run.world.events.push_back(
        Event::of(cue_names.parse(name_at(lua, 1)), lua_isnoneornil(lua, 2) ? usual : cell_at(lua, 2)));
    return 0;
}

// The first outcome stands.
template <Outcome Declared>
int declare_outcome(lua_State* lua) {
    ScriptState& next = ScriptRun::of(lua).next;
    if (next.outcome != Outcome::None) return 0;
    next.verdict = words_at(lua, 1);
    next.outcome = Declared;
    return 0;
}

int declare_score(lua_State* lua) {
    const double score = std::floor(luaL_checknumber(lua, 1));
    luaL_argcheck(lua, std::abs(score) <= static_cast<double>(limits::counter), 1, "out of range");
    ScriptRun::of(lua).next.score = static_cast<std::int64_t>(score);
    return 0;
}

int listen_for_keys(lua_State* lua) {
    for (int index = 1; index <= lua_gettop(lua); ++index)
        ScriptRun::of(lua).overlay.keys |= std::uint64_t{1} << key_number(name_at(lua, index));
    return 0;
}

template <bool Overlay::*Flag>
int raise_flag(lua_State* lua) {
    ScriptRun::of(lua).overlay.*Flag = true;
    return 0;
}

// Keeps the second argument, a function, in one of the registry's tables.
void enrol(lua_State* lua, const char* table, const std::string& name) {
    luaL_checktype(lua, 2, LUA_TFUNCTION);
    lua_getfield(lua, LUA_REGISTRYINDEX, table);
    lua_pushvalue(lua, 2);
    lua_setfield(lua, -2, name.c_str());
}

int add_tool(lua_State* lua) {
    constexpr std::size_t most_tools = 8;
    std::vector<std::string>& tools = ScriptRun::of(lua).overlay.tools;
    if (tools.size() == most_tools) throw Error(fmt::format("a script adds {} tools at most", most_tools));
    enrol(lua, ScriptRun::tools, tools.emplace_back(name_at(lua, 1)));
    return 0;
}

// The material may be one that `on_start` has yet to define.
int add_behaviour(lua_State* lua) {
    const ScriptRun& run = ScriptRun::of(lua);
    const std::string name = folded(name_at(lua, 1));
    enrol(lua, ScriptRun::behaviours, run.next.has_started ? run.world.index().named(name).name : name);
    return 0;
}

int print_values(lua_State* lua) {
    std::string line;
    for (int index = 1; index <= lua_gettop(lua) && line.size() < limits::sign_length; ++index)
        line += (index > 1 ? "  " : "") + lua::shown_value(lua, index);
    ScriptRun::of(lua).print(line);
    return 0;
}

void push_input(lua_State* lua, const Input& input) {
    lua_createtable(lua, 0, 8);
    set_field(lua, "move", input.move);
    set_field(lua, "jump", input.jump);
    set_field(lua, "down", input.down);
    set_field(lua, "use", input.use);
    set_field(lua, "gear", gear_names.of(input.gear));
    lua_newtable(lua);
    for (const std::string& key : input.keys) set_field(lua, key.c_str(), true);
    lua_setfield(lua, -2, "keys");
    if (!input.aim) return;
    lua_newtable(lua);
    set_place(lua, *input.aim);
    lua_setfield(lua, -2, "aim");
}

}  // namespace

void open_game_bindings(lua_State* lua) {
    using lua::bound;
    for (const char* const table : {ScriptRun::tools, ScriptRun::behaviours}) {
        lua_newtable(lua);
        lua_setfield(lua, LUA_REGISTRYINDEX, table);
    }
    lua_createtable(lua, 0, 16);
    lua::add_functions(lua, {{"camera", move_camera},
                             {"sound", bound<play_sound>},
                             {"win", bound<declare_outcome<Outcome::Won>>},
                             {"lose", bound<declare_outcome<Outcome::Lost>>},
                             {"score", declare_score},
                             {"keys", bound<listen_for_keys>},
                             {"steer", raise_flag<&Overlay::steers>},
                             {"lock", raise_flag<&Overlay::locks>},
                             {"tool", bound<add_tool>},
                             {"behaviour", bound<add_behaviour>}});
    lua_setglobal(lua, "game");
    lua_createtable(lua, 0, 8);
    lua::add_functions(lua, {{"text", bound<draw_words<Widget::Kind::Text>>},
                             {"title", bound<draw_words<Widget::Kind::Title>>},
                             {"label", bound<draw_words<Widget::Kind::Label>>},
                             {"bar", bound<draw_bar>},
                             {"button", bound<draw_button>}});
    lua_setglobal(lua, "ui");
    push_input(lua, ScriptRun::of(lua).world.input.command());
    lua_setglobal(lua, "input");
    lua_register(lua, "print", bound<print_values>);
}

}  // namespace scree
