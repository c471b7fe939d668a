#pragma once

#include "machine.hpp"

// Scripts get the parts of Lua's library that reach nothing outside, and give the same results on every run.
// Each function is charged by its size.
namespace scree::lua {

// Sets the globals. Call it within `protect`.
void open_library(lua_State* lua);

// Each of these pushes its table.
void push_table_library(lua_State* lua);
void push_string_library(lua_State* lua);
void push_math_library(lua_State* lua);

// Returns a border, as `#` does, but one that depends only on what the table holds.
lua_Integer length_of(lua_State* lua, int index);
// Pushes a list of the table's keys, in order: booleans, numbers and then strings. Returns their number.
lua_Integer push_sorted_keys(lua_State* lua, int index);

// Copies those fields of the table on top of the stack into a new one, which takes its place.
void keep_only(lua_State* lua, std::initializer_list<const char*> names);

}  // namespace scree::lua
