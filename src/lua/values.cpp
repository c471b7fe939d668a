#include "values.hpp"

#include <fmt/core.h>
#include <utf8.h>

#include <charconv>
#include <cmath>
#include <nlohmann/json.hpp>
#include <optional>

#include "library.hpp"
#include "limits.hpp"
#include "text.hpp"

namespace scree::lua {
namespace {

std::optional<lua_Integer> whole_number_in(std::string_view key) {
    lua_Integer number = 0;
    std::from_chars(key.data(), key.data() + key.size(), number);
    return std::to_string(number) == key ? std::optional(number) : std::nullopt;
}

class JsonMaker {
public:
    JsonMaker(lua_State* lua, std::string name) : lua_(lua), path_(std::move(name)) {}

    nlohmann::json value_on_top() {
        spend(4);
        switch (lua_type(lua_, -1)) {
            case LUA_TNIL: return nullptr;
            case LUA_TBOOLEAN: return lua_toboolean(lua_, -1) != 0;
            case LUA_TSTRING: return text_on_top();
            case LUA_TTABLE: return table_on_top();
            case LUA_TNUMBER: break;
            default: fail(fmt::format("is a {}, which is not plain data", luaL_typename(lua_, -1)));
        }
        if (lua_isinteger(lua_, -1) != 0) return lua_tointeger(lua_, -1);
        if (!std::isfinite(lua_tonumber(lua_, -1))) fail("is not a finite number");
        return lua_tonumber(lua_, -1);
    }

private:
    [[noreturn]] void fail(std::string_view cause) const {
        throw Error(fmt::format("{} {}", shortened(path_, 80), cause));
    }

    // A table may be reached many times over, so the size is counted as it grows.
    void spend(std::size_t bytes) {
        Machine::of(lua_).charge(8 + static_cast<std::int64_t>(bytes / 4));
        if ((bytes_ += bytes) > limits::script_state)
            fail(fmt::format("is past the limit on data, {} MiB", limits::script_state >> 20U));
    }

    std::string text_on_top() {
        const std::string_view text = text_at(lua_, -1);
        spend(text.size());
        if (!utf8::is_valid(text.begin(), text.end())) fail("has a string that is not UTF-8");
        return std::string(text);
    }

    std::string key_on_top() {
        if (lua_isinteger(lua_, -1) != 0) return std::to_string(lua_tointeger(lua_, -1));
        if (lua_type(lua_, -1) != LUA_TSTRING) fail("has a key that is neither a string nor a whole number");
        const std::string key = text_on_top();
        if (key.size() >= limits::name_length)
            fail(fmt::format("has a key of {} bytes or more", limits::name_length));
        return key.starts_with('\'') || whole_number_in(key) ? '\'' + key : key;
    }

    nlohmann::json table_on_top() {
        constexpr int deepest = 32;
        if (++depth_ > deepest) fail("holds itself, or is nested too deeply");
        luaL_checkstack(lua_, 4, nullptr);
        if (lua_getmetatable(lua_, -1) != 0) fail("has a metatable, which is not plain data");
        const lua_Integer count = push_sorted_keys(lua_, -1);
        const auto is_in_place = [&](lua_Integer index) {
            lua_rawgeti(lua_, -1, index);
            const bool is_its_own_key = lua_isinteger(lua_, -1) != 0 && lua_tointeger(lua_, -1) == index;
            lua_pop(lua_, 1);
            return is_its_own_key;
        };
        const bool is_a_list = count > 0 && is_in_place(1) && is_in_place(count);
        nlohmann::json table = is_a_list ? nlohmann::json::array() : nlohmann::json::object();
        for (lua_Integer index = 1; index <= count; ++index) {
            lua_rawgeti(lua_, -1, index);
            const std::string key = key_on_top();
            const std::size_t parent = path_.size();
            path_.append(".").append(key);
            lua_rawget(lua_, -3);
            (is_a_list ? table.emplace_back() : table[key]) = value_on_top();
            lua_pop(lua_, 1);
            path_.resize(parent);
        }
        lua_pop(lua_, 1);
        --depth_;
        return table;
    }

    lua_State* lua_;
    std::string path_;
    std::size_t bytes_ = 0;
    int depth_ = 0;
};

}  // namespace

nlohmann::json json_at(lua_State* lua, int index, const std::string& name) {
    lua_pushvalue(lua, index);
    nlohmann::json value = JsonMaker(lua, name).value_on_top();
    lua_pop(lua, 1);
    return value;
}

void push_json(lua_State* lua, const nlohmann::json& value) {
    luaL_checkstack(lua, 3, nullptr);
    Machine::of(lua).charge(8);
    if (value.is_boolean()) return lua_pushboolean(lua, value.get<bool>() ? 1 : 0);
    if (value.is_number_integer()) return lua_pushinteger(lua, value.get<lua_Integer>());
    if (value.is_number()) return lua_pushnumber(lua, value.get<double>());
    if (value.is_string()) return push_text(lua, value.get_ref<const std::string&>());
    if (!value.is_structured()) return lua_pushnil(lua);
    lua_newtable(lua);
    lua_Integer count = 0;
    for (auto item = value.begin(); item != value.end(); ++item) {
        if (const auto number = value.is_array() ? ++count : whole_number_in(item.key())) {
            lua_pushinteger(lua, *number);
        } else {
            push_text(lua, std::string_view(item.key()).substr(item.key().starts_with('\'') ? 1 : 0));
        }
        push_json(lua, *item);
        lua_rawset(lua, -3);
    }
}

}  // namespace scree::lua
