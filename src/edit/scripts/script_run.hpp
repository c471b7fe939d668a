#pragma once

#include <functional>

#include "machine.hpp"
#include "world.hpp"

namespace scree {

// Holds what the bindings share during one run of a script.
class ScriptRun : public lua::Machine {
public:
    // The registry has the script's tools and behaviours under these names.
    static constexpr const char* tools = "tools";
    static constexpr const char* behaviours = "behaviours";

    ScriptRun(World& whole, std::int64_t work)
        : Machine(work),
          world(whole),
          next(whole.script),
          dice(whole.dice(Purpose::Script).turn(whole.counters.paintings)) {}

    static ScriptRun& of(lua_State* lua) { return static_cast<ScriptRun&>(Machine::of(lua)); }

    // Throws Error at a script's top level.
    void expect_a_hook() const {
        if (!is_in_a_hook)
            throw Error(
                "the top level runs on every tick, so it may not change the world; use on_start or on_tick");
    }
    void print(const std::string& line);

    World& world;
    ScriptState next;  // The world gets this if the run succeeds.
    Overlay overlay;
    Dice dice;
    int rolls = 0;
    bool is_in_a_hook = false;
    std::function<void(ScriptRun&)> body;
};

// Each of these sets some of the script's globals.
void open_world_bindings(lua_State* lua);
void open_game_bindings(lua_State* lua);
void open_chance_bindings(lua_State* lua);

// A coordinate may be any number, and is rounded down.
Point cell_at(lua_State* lua, int first_index);

inline void set_field(lua_State* lua, const char* key, std::string_view text) {
    lua::push_text(lua, text);
    lua_setfield(lua, -2, key);
}
template <class Number>
requires std::is_arithmetic_v<Number>
void set_field(lua_State* lua, const char* key, Number value) {
    if constexpr (std::is_same_v<Number, bool>) {
        lua_pushboolean(lua, value ? 1 : 0);
    } else if constexpr (std::is_integral_v<Number>) {
        lua_pushinteger(lua, static_cast<lua_Integer>(value));
    } else {
        lua_pushnumber(lua, value);
    }
    lua_setfield(lua, -2, key);
}
inline void set_place(lua_State* lua, Point at) {
    set_field(lua, "x", at.x);
    set_field(lua, "y", at.y);
}

}  // namespace scree
