#pragma once

#include <nlohmann/json_fwd.hpp>

#include "machine.hpp"

// Plain data goes to JSON and back unchanged. A list is an array, and any other table an object. A whole
// number as a key is written in digits, and a string that could be taken for one gets an apostrophe before
// it.
namespace scree::lua {

// Throws Error for what is not plain data, naming its place within `name`.
nlohmann::json json_at(lua_State* lua, int index, const std::string& name);
void push_json(lua_State* lua, const nlohmann::json& value);

}  // namespace scree::lua
