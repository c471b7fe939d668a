// Lua's own functions here go by its own `#`, have no bound on their work, and may sort by the clock.
#include <fmt/core.h>

#include <algorithm>
#include <numeric>
#include <vector>

#include "library.hpp"
#include "limits.hpp"

namespace scree::lua {
namespace {

lua_Integer length_of_list(lua_State* lua) {
    luaL_checktype(lua, 1, LUA_TTABLE);
    return length_of(lua, 1);
}

void charge_for_range(lua_State* lua, lua_Integer first, lua_Integer last) {
    const double count = static_cast<double>(last) - static_cast<double>(first) + 1;
    if (std::max(std::abs(static_cast<double>(first)), std::abs(static_cast<double>(last))) >
        static_cast<double>(limits::counter))
        throw Error("the script went past its budget of work, with so large an index");
    Machine::of(lua).charge(static_cast<std::int64_t>(std::max(count, 0.0)) * 2);
}

void move_item(lua_State* lua, lua_Integer from, lua_Integer to, int target = 1) {
    lua_rawgeti(lua, 1, from);
    lua_rawseti(lua, target, to);
}

int insert_item(lua_State* lua) {
    const lua_Integer end = length_of_list(lua) + 1;
    if (lua_gettop(lua) != 2 && lua_gettop(lua) != 3) throw Error("wrong number of arguments to 'insert'");
    const lua_Integer place = lua_gettop(lua) == 2 ? end : luaL_checkinteger(lua, 2);
    luaL_argcheck(lua, place >= 1 && place <= end, 2, "position out of bounds");
    charge_for_range(lua, place, end);
    for (lua_Integer index = end; index > place; --index) move_item(lua, index - 1, index);
    lua_rawseti(lua, 1, place);
    return 0;
}

int remove_item(lua_State* lua) {
    const lua_Integer last = length_of_list(lua);
    lua_Integer place = luaL_optinteger(lua, 2, last);
    luaL_argcheck(lua, place == last || (place >= 1 && place <= last + 1), 2, "position out of bounds");
    charge_for_range(lua, place, last);
    lua_rawgeti(lua, 1, place);
    for (; place < last; ++place) move_item(lua, place + 1, place);
    lua_pushnil(lua);
    lua_rawseti(lua, 1, place);
    return 1;
}

int move_items(lua_State* lua) {
    const int target = lua_isnoneornil(lua, 5) ? 1 : 5;
    luaL_checktype(lua, 1, LUA_TTABLE);
    luaL_checktype(lua, target, LUA_TTABLE);
    const lua_Integer first = luaL_checkinteger(lua, 2);
    const lua_Integer last = luaL_checkinteger(lua, 3);
    const lua_Integer to = luaL_checkinteger(lua, 4);
    charge_for_range(lua, first, last);
    charge_for_range(lua, to, to);
    for (lua_Integer done = 0; done <= last - first; ++done) {
        const lua_Integer offset = to > first ? last - first - done : done;
        move_item(lua, first + offset, to + offset, target);
    }
    lua_pushvalue(lua, target);
    return 1;
}

int join_items(lua_State* lua) {
    const lua_Integer last = luaL_optinteger(lua, 4, length_of_list(lua));
    const lua_Integer first = luaL_optinteger(lua, 3, 1);
    const std::string_view between = lua_isnoneornil(lua, 2) ? "" : text_at(lua, 2);
    charge_for_range(lua, first, last);
    std::string text;
    for (lua_Integer index = first; index <= last; ++index) {
        lua_rawgeti(lua, 1, index);
        if (lua_isstring(lua, -1) == 0)
            throw Error(fmt::format("invalid value (at index {}) in table for 'concat'", index));
        text.append(text_at(lua, -1)).append(index < last ? between : "");
        lua_pop(lua, 1);
        if (text.size() > limits::script_string)
            throw Error(fmt::format("a string is {} KiB at most", limits::script_string >> 10U));
    }
    push_text(lua, text);
    return 1;
}

int unpack_items(lua_State* lua) {
    constexpr lua_Integer most = 1000;
    const lua_Integer last = luaL_optinteger(lua, 3, length_of_list(lua));
    const lua_Integer first = luaL_optinteger(lua, 2, 1);
    charge_for_range(lua, first, last);
    if (last - first >= most) throw Error(fmt::format("{} values at most can be unpacked", most));
    const auto count = static_cast<int>(std::max<lua_Integer>(last - first + 1, 0));
    luaL_checkstack(lua, count, nullptr);
    for (lua_Integer index = first; index <= last; ++index) lua_rawgeti(lua, 1, index);
    return count;
}

int pack_items(lua_State* lua) {
    const int count = lua_gettop(lua);
    charge_for_range(lua, 1, count);
    lua_createtable(lua, count, 1);
    lua_insert(lua, 1);
    for (int index = count; index > 0; --index) lua_rawseti(lua, 1, index);
    lua_pushinteger(lua, count);
    lua_setfield(lua, 1, "n");
    return 1;
}

// This is a bottom-up merge sort, which is stable, and stays in bounds whatever the comparison answers.
int sort_items(lua_State* lua) {
    const lua_Integer count = length_of_list(lua);
    if (!lua_isnoneornil(lua, 2)) luaL_checktype(lua, 2, LUA_TFUNCTION);
    charge_for_range(lua, 1, count);
    Machine::of(lua).charge(16 * count);
    lua_settop(lua, 2);
    lua_newtable(lua);
    for (lua_Integer index = 1; index <= count; ++index) move_item(lua, index, index, 3);
    const auto is_before = [lua](lua_Integer a, lua_Integer b) {
        Machine::of(lua).charge(8);
        lua_pushvalue(lua, 2);
        lua_rawgeti(lua, 3, a);
        lua_rawgeti(lua, 3, b);
        if (!lua_isnil(lua, 2)) lua_call(lua, 2, 1);
        const bool is_less =
            (lua_isnil(lua, 2) ? lua_compare(lua, -2, -1, LUA_OPLT) : lua_toboolean(lua, -1)) != 0;
        lua_settop(lua, 3);
        return is_less;
    };
    std::vector<lua_Integer> order(static_cast<std::size_t>(count));
    std::iota(order.begin(), order.end(), 1);
    std::vector<lua_Integer> merged(order.size());
    for (lua_Integer run = 1; run < count; run *= 2, order.swap(merged)) {
        const auto at = [&](lua_Integer index) {
            return order.begin() + static_cast<std::ptrdiff_t>(std::min(index, count));
        };
        auto out = merged.begin();
        for (lua_Integer first = 0; first < count; first += 2 * run)
            out =
                std::merge(at(first), at(first + run), at(first + run), at(first + 2 * run), out, is_before);
    }
    for (lua_Integer place = 0; const lua_Integer index : order) {
        lua_rawgeti(lua, 3, index);
        lua_rawseti(lua, 1, ++place);
    }
    return 0;
}

}  // namespace

void push_table_library(lua_State* lua) {
    lua_createtable(lua, 0, 8);
    add_functions(lua, {{"concat", bound<join_items>},
                        {"insert", bound<insert_item>},
                        {"move", bound<move_items>},
                        {"pack", bound<pack_items>},
                        {"remove", bound<remove_item>},
                        {"sort", bound<sort_items>},
                        {"unpack", bound<unpack_items>}});
}

}  // namespace scree::lua
