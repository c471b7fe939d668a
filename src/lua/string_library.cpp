// These are Lua's own functions, each behind a toll. Patterns are left out, since a short one can take for
// ever.
#include <lualib.h>

#include <algorithm>

#include "library.hpp"

namespace scree::lua {
namespace {

std::int64_t size_at(lua_State* lua, int index) {
    return lua_type(lua, index) == LUA_TSTRING ? static_cast<std::int64_t>(lua_rawlen(lua, index)) : 1;
}

int call_through(lua_State* lua) {
    std::int64_t bytes = 0;
    for (int index = 1; index <= lua_gettop(lua); ++index) bytes += 32 + size_at(lua, index);
    Machine::of(lua).charge(bytes / 8);
    const int results = lua_tocfunction(lua, lua_upvalueindex(1))(lua);
    Machine::of(lua).charge(results);
    return results;
}

int repeat_text(lua_State* lua) {
    const lua_Integer times = std::clamp<lua_Integer>(luaL_checkinteger(lua, 2), 0, lua_Integer{1} << 40);
    Machine::of(lua).charge(times * (1 + size_at(lua, 1) + size_at(lua, 3)));
    return call_through(lua);
}

int find_text(lua_State* lua) {
    if (lua_toboolean(lua, 4) == 0 && text_at(lua, 2).find_first_of("^$*+?.([%-") != std::string_view::npos)
        throw Error("scripts have no patterns; for a plain search, write find(text, part, 1, true)");
    Machine::of(lua).charge(size_at(lua, 1) * (1 + size_at(lua, 2) / 16));
    return call_through(lua);
}

// No address may show, either by %p or as the text of a table.
int format_text(lua_State* lua) {
    const std::string_view format = text_at(lua, 1);
    for (std::size_t at = format.find('%'); at != std::string_view::npos; at = format.find('%', at + 1)) {
        at = format.find_first_not_of("-+ #0123456789.", at + 1);
        if (at == std::string_view::npos) break;
        if (format[at] == 'p') throw Error("%p would differ from one run to the next");
    }
    for (int index = 2; index <= lua_gettop(lua); ++index) {
        if (lua_type(lua, index) <= LUA_TSTRING) continue;
        push_text(lua, shown_value(lua, index));
        lua_replace(lua, index);
    }
    Machine::of(lua).charge(std::int64_t{40} * lua_gettop(lua));
    return call_through(lua);
}

}  // namespace

void push_string_library(lua_State* lua) {
    luaopen_string(lua);
    lua_createtable(lua, 0, 16);
    const auto offer = [lua](const char* name, lua_CFunction toll) {
        lua_getfield(lua, -2, name);
        lua_pushcclosure(lua, toll, 1);
        lua_setfield(lua, -2, name);
    };
    for (const char* const name : {"byte", "char", "len", "lower", "reverse", "sub", "upper"})
        offer(name, bound<call_through>);
    offer("rep", bound<repeat_text>);
    offer("find", bound<find_text>);
    offer("format", bound<format_text>);
    lua_remove(lua, -2);
    // The strings' own metatable would lead to the whole library.
    lua_pushliteral(lua, "");
    lua_createtable(lua, 0, 1);
    lua_pushvalue(lua, -3);
    lua_setfield(lua, -2, "__index");
    lua_setmetatable(lua, -2);
    lua_pop(lua, 1);
}

}  // namespace scree::lua
