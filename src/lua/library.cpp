#include "library.hpp"

#include <fmt/core.h>
#include <lualib.h>

#include <algorithm>
#include <tuple>
#include <utility>
#include <vector>

#include "elementary.hpp"

namespace scree::lua {
namespace {

// Whole numbers are kept apart from the rest, since a double cannot hold them all.
struct Key {
    int type = LUA_TNIL;
    double number = 0;
    bool is_whole = false;
    lua_Integer whole = 0;
    std::string_view text{};

    friend bool operator<(const Key& a, const Key& b) {
        return std::tie(a.type, a.number, a.is_whole, a.whole, a.text) <
               std::tie(b.type, b.number, b.is_whole, b.whole, b.text);
    }
};

Key key_at(lua_State* lua, int index) {
    const int type = lua_type(lua, index);
    if (type > LUA_TSTRING)
        throw Error(fmt::format("keys that are {}s have no order, so they cannot be listed",
                                lua_typename(lua, type)));
    if (type == LUA_TSTRING) return {.type = type, .text = text_at(lua, index)};
    if (type != LUA_TNUMBER) return {.type = type, .whole = lua_toboolean(lua, index)};
    return {type, lua_tonumber(lua, index), lua_isinteger(lua, index) != 0, lua_tointeger(lua, index)};
}

void push_key(lua_State* lua, const Key& key) {
    if (key.type == LUA_TSTRING) return push_text(lua, key.text);
    if (key.type == LUA_TBOOLEAN) return lua_pushboolean(lua, static_cast<int>(key.whole));
    if (key.type == LUA_TNIL) return lua_pushnil(lua);
    key.is_whole ? lua_pushinteger(lua, key.whole) : lua_pushnumber(lua, key.number);
}

// The texts belong to the table.
std::vector<Key> keys_of(lua_State* lua, int index) {
    std::vector<Key> keys;
    std::int64_t work = 0;
    for (lua_pushnil(lua); lua_next(lua, index) != 0; lua_pop(lua, 1))
        work += 20 + std::ssize(keys.emplace_back(key_at(lua, -2)).text) / 4;
    Machine::of(lua).charge(work);
    return keys;
}

int next_in_order(lua_State* lua) {
    luaL_checktype(lua, 1, LUA_TTABLE);
    lua_settop(lua, 2);
    const Key last = key_at(lua, 2);
    Key next;
    for (const Key& key : keys_of(lua, 1)) {
        if (last < key && (next.type == LUA_TNIL || key < next)) next = key;
    }
    push_key(lua, next);
    lua_pushvalue(lua, -1);
    lua_rawget(lua, 1);
    return next.type == LUA_TNIL ? 1 : 2;
}

// Its upvalues are the table, the keys and the count so far. A key that has been removed meanwhile is
// skipped.
int next_pair(lua_State* lua) {
    for (lua_Integer done = lua_tointeger(lua, lua_upvalueindex(3)) + 1;
         lua_rawgeti(lua, lua_upvalueindex(2), done) != LUA_TNIL; ++done) {
        lua_pushinteger(lua, done);
        lua_replace(lua, lua_upvalueindex(3));
        lua_pushvalue(lua, -1);
        if (lua_rawget(lua, lua_upvalueindex(1)) != LUA_TNIL) return 2;
        lua_pop(lua, 2);
    }
    return 0;
}

int pairs_in_order(lua_State* lua) {
    luaL_checktype(lua, 1, LUA_TTABLE);
    lua_settop(lua, 1);
    push_sorted_keys(lua, 1);
    lua_pushinteger(lua, 0);
    lua_pushcclosure(lua, next_pair, 3);
    return 1;
}

int protected_call(lua_State* lua) {
    luaL_checkany(lua, 1);
    Machine::of(lua).charge(100);
    const bool is_done = lua_pcall(lua, lua_gettop(lua) - 1, LUA_MULTRET, 0) == LUA_OK;
    if (!is_done && Machine::of(lua).is_stopped()) return lua_error(lua);
    luaL_checkstack(lua, 1, nullptr);
    lua_pushboolean(lua, is_done ? 1 : 0);
    lua_insert(lua, 1);
    return lua_gettop(lua);
}

int to_string(lua_State* lua) {
    luaL_checkany(lua, 1);
    Machine::of(lua).charge(40);
    push_text(lua, shown_value(lua, 1));
    return 1;
}

// A finaliser would run with no budget, and weak keys would show when the collector had run.
int set_metatable(lua_State* lua) {
    luaL_checktype(lua, 1, LUA_TTABLE);
    luaL_argexpected(lua, lua_istable(lua, 2) || lua_isnil(lua, 2), 2, "nil or table");
    lua_settop(lua, 2);
    if (lua_isnil(lua, 2)) {
        lua_setmetatable(lua, 1);
        return 1;
    }
    // The table gets a copy, which nothing can add to later. The copy remembers its source for
    // `getmetatable`.
    lua_newtable(lua);
    for (const Key& key : keys_of(lua, 2)) {
        if (key.text == "__gc" || key.text == "__mode" || key.text == "__pow")
            throw Error(fmt::format("a metatable may not have {}", key.text));
        if (!key.text.starts_with("__")) continue;
        push_key(lua, key);
        lua_pushvalue(lua, -1);
        lua_rawget(lua, 2);
        lua_rawset(lua, 3);
    }
    lua_pushvalue(lua, 2);
    lua_setfield(lua, 3, "__metatable");
    lua_setmetatable(lua, 1);
    lua_settop(lua, 1);
    return 1;
}

int get_metatable(lua_State* lua) {
    return lua_istable(lua, 1) && luaL_getmetafield(lua, 1, "__metatable") != LUA_TNIL ? 1 : 0;
}

// operators.hpp explains how `^` and `#` come here.
int power_or_length(lua_State* lua) {
    const auto number = [lua](int index) {
        if (lua_type(lua, index) != LUA_TNUMBER)
            throw Error(
                fmt::format("attempt to perform arithmetic on a {} value", luaL_typename(lua, index)));
        return lua_tonumber(lua, index);
    };
    Machine& machine = Machine::of(lua);
    if (!lua_isboolean(lua, 1)) {
        machine.charge(10);
        lua_pushnumber(lua, power(number(1), machine.exponent));
    } else if (lua_toboolean(lua, 1) != 0) {
        machine.exponent = number(2);
        lua_pushboolean(lua, 1);
    } else if (!lua_istable(lua, 2)) {
        lua_len(lua, 2);
    } else if (luaL_callmeta(lua, 2, "__len") == 0) {
        lua_pushinteger(lua, length_of(lua, 2));
    }
    return 1;
}

// Its upvalue is Lua's own function.
int to_number(lua_State* lua) {
    Machine::of(lua).charge(20 + (lua_type(lua, 1) == LUA_TSTRING ? std::ssize(text_at(lua, 1)) : 0));
    return lua_tocfunction(lua, lua_upvalueindex(1))(lua);
}

}  // namespace

lua_Integer length_of(lua_State* lua, int index) {
    std::int64_t looks = 0;
    const auto has = [&](lua_Integer key) {
        const bool is_there = lua_rawgeti(lua, index, key) != LUA_TNIL;
        lua_pop(lua, 1);
        ++looks;
        return is_there;
    };
    lua_Integer present = 0;
    lua_Integer absent = 1;
    while (absent < LUA_MAXINTEGER / 4 && has(absent)) present = std::exchange(absent, 2 * absent);
    while (absent - present > 1) {
        const lua_Integer middle = present + (absent - present) / 2;
        (has(middle) ? present : absent) = middle;
    }
    Machine::of(lua).charge(looks);
    return present;
}

lua_Integer push_sorted_keys(lua_State* lua, int index) {
    std::vector<Key> keys = keys_of(lua, lua_absindex(lua, index));
    std::sort(keys.begin(), keys.end());
    lua_createtable(lua, static_cast<int>(keys.size()), 0);
    for (lua_Integer count = 0; const Key& key : keys) {
        push_key(lua, key);
        lua_rawseti(lua, -2, ++count);
    }
    return std::ssize(keys);
}

void keep_only(lua_State* lua, std::initializer_list<const char*> names) {
    lua_createtable(lua, 0, 32);
    for (const char* const name : names) {
        lua_getfield(lua, -2, name);
        lua_setfield(lua, -2, name);
    }
    lua_remove(lua, -2);
}

void open_library(lua_State* lua) {
    luaopen_base(lua);
    keep_only(lua, {"assert", "error", "ipairs", "rawequal", "rawget", "rawset", "select", "tonumber", "type",
                    "_VERSION"});
    lua_pushvalue(lua, -1);
    lua_rawseti(lua, LUA_REGISTRYINDEX, LUA_RIDX_GLOBALS);
    lua_pushvalue(lua, -1);
    lua_setfield(lua, -2, "_G");
    add_functions(lua, {{"getmetatable", get_metatable},
                        {"next", bound<next_in_order>},
                        {"pairs", bound<pairs_in_order>},
                        {"pcall", bound<protected_call>},
                        {"setmetatable", bound<set_metatable>},
                        {"tostring", bound<to_string>}});
    lua_getfield(lua, -1, "tonumber");
    lua_pushcclosure(lua, bound<to_number>, 1);
    lua_setfield(lua, -2, "tonumber");
    for (const auto& [name, push] : {std::pair{"table", &push_table_library},
                                     {"string", push_string_library},
                                     {"math", push_math_library}}) {
        push(lua);
        lua_setfield(lua, -2, name);
    }
    lua_pushboolean(lua, 0);
    lua_newtable(lua);
    add_functions(lua, {{"__pow", bound<power_or_length>}});
    lua_setmetatable(lua, -2);
    lua_pop(lua, 2);
}

}  // namespace scree::lua
