#include "machine.hpp"

#include <fmt/core.h>

#include <cmath>
#include <cstdlib>
#include <memory>
#include <utility>

#include "limits.hpp"
#include "operators.hpp"
#include "text.hpp"

namespace scree::lua {
namespace {

constexpr int instructions_a_count = 250;
constexpr std::string_view script_place = "script:";

// Rewrites Lua's "script:12: cause" as "line 12: cause".
std::string reworded(std::string_view message) {
    constexpr std::string_view console_place = "console:1: ";
    constexpr std::size_t longest = 300;  // characters
    if (message.starts_with(console_place)) message.remove_prefix(console_place.size());
    return shortened(message.starts_with(script_place)
                         ? fmt::format("line {}", message.substr(script_place.size()))
                         : std::string(message),
                     longest);
}

// Gives an error that lacks a place the innermost line of the script.
int locate_error(lua_State* lua) {
    const std::string_view message =
        lua_type(lua, 1) == LUA_TSTRING ? text_at(lua, 1) : "an error that is not text";
    lua_Debug frame{};
    for (int level = 0; !message.starts_with(script_place) && level < LUAI_MAXSTACK / 1000 &&
                        lua_getstack(lua, level, &frame) != 0;
         ++level) {
        lua_getinfo(lua, "Sl", &frame);
        if (std::string_view(frame.short_src) != "script") continue;
        push_text(lua, fmt::format("{}{}: {}", script_place, frame.currentline, message));
        return 1;
    }
    push_text(lua, message);
    return 1;
}

}  // namespace

Machine::Machine(std::int64_t work) : budget_(work), lua_(lua_newstate(allocate, this)) {
    if (lua_ == nullptr) throw std::bad_alloc();
    *static_cast<Machine**>(lua_getextraspace(lua_)) = this;
    lua_sethook(lua_, count_instructions, LUA_MASKCOUNT, instructions_a_count);
}

Machine::~Machine() {
    lua_close(std::exchange(lua_, nullptr));
}

void Machine::protect(lua_CFunction function) {
    lua_pushcfunction(lua_, locate_error);
    lua_pushcfunction(lua_, function);
    if (lua_pcall(lua_, 0, 0, -2) != LUA_OK)
        throw Error(reworded(lua_type(lua_, -1) == LUA_TSTRING ? text_at(lua_, -1) : stop_));
    lua_pop(lua_, 1);
    if (is_stopped()) throw Error(stop_);
}

// The next instruction raises the error, and so does each one after it.
void Machine::stop(std::string cause) {
    if (stop_.empty()) stop_ = std::move(cause);
    if (lua_ != nullptr) lua_sethook(lua_, count_instructions, LUA_MASKCOUNT, 1);
}

// A few instructions can be made slow, as by keys that collide. The clock is only a backstop against that,
// far above what the work takes. A long gap, as when the machine sleeps, counts as a short one.
void Machine::check_the_clock() {
    constexpr std::chrono::nanoseconds longest_gap = std::chrono::milliseconds(100);
#ifdef SCREE_SANITIZED
    constexpr std::chrono::nanoseconds each_instruction{10'000};
#else
    constexpr std::chrono::nanoseconds each_instruction{100};
#endif
    const auto now = std::chrono::steady_clock::now();
    busy_ += std::min<std::chrono::nanoseconds>(now - std::exchange(last_seen_, now), longest_gap);
    if (busy_ > std::chrono::seconds(1) + each_instruction * work_)
        stop("the script's operations take too long");
}

void Machine::charge(std::int64_t work) {
    const std::int64_t before = std::exchange(work_, work_ + std::clamp<std::int64_t>(work, 0, budget_ + 1));
    if (work_ > budget_) stop(fmt::format("the script went past its budget of work, {} steps", budget_));
    if (before / instructions_a_count != work_ / instructions_a_count) check_the_clock();
    if (is_stopped()) throw Error(stop_);
}

void Machine::count_instructions(lua_State* lua, lua_Debug* /*place*/) {
    try {
        return of(lua).charge(instructions_a_count);
    } catch (const Error&) {
        // Lua's own error follows.
    }
    luaL_where(lua, 0);
    push_text(lua, of(lua).stop_);
    lua_concat(lua, 2);
    lua_error(lua);
}

// A block past a limit is still given, so that the error can name its line. Only twice the limit is refused.
void* Machine::allocate(void* self, void* block, std::size_t old_size, std::size_t size) {
    constexpr std::size_t header = 64;  // bytes, at most
    Machine& machine = *static_cast<Machine*>(self);
    const std::size_t bytes = machine.bytes_ - (block != nullptr ? old_size : 0) + size;
    if (size == 0) {
        machine.bytes_ = bytes;
        std::free(block);
        return nullptr;
    }
    if (block == nullptr && old_size == LUA_TSTRING) {
        machine.bytes_of_strings_ += size;
        if (size > limits::script_string + header)
            machine.stop(fmt::format("a string is {} KiB at most", limits::script_string >> 10U));
        if (machine.bytes_of_strings_ > 4 * limits::script_memory)
            machine.stop("the script went past its budget of work, in making strings");
    }
    if (bytes > limits::script_memory)
        machine.stop(
            fmt::format("the script went past its budget of memory, {} MiB", limits::script_memory >> 20U));
    void* const moved = bytes > 2 * limits::script_memory ? nullptr : std::realloc(block, size);
    if (moved != nullptr) machine.bytes_ = bytes;
    return moved;
}

std::string compile(std::string_view source, bool is_a_script) {
    const std::unique_ptr<lua_State, decltype(&lua_close)> lua(luaL_newstate(), lua_close);
    if (!lua) throw std::bad_alloc();
    // The text as it was written goes first, so that a message quotes that.
    for (const std::string& text : {std::string(source), with_exact_operators(source)}) {
        if (luaL_loadbufferx(lua.get(), text.data(), text.size(), is_a_script ? "=script" : "=console",
                             "t") != LUA_OK)
            throw Error(reworded(text_at(lua.get(), -1)));
    }
    std::string bytecode;
    const auto append = [](lua_State* /*lua*/, const void* bytes, std::size_t size, void* to) {
        static_cast<std::string*>(to)->append(static_cast<const char*>(bytes), size);
        return 0;
    };
    lua_dump(lua.get(), append, &bytecode, 0);
    return bytecode;
}

void push_compiled(lua_State* lua, std::string_view bytecode) {
    if (luaL_loadbufferx(lua, bytecode.data(), bytecode.size(), "", "b") != LUA_OK) lua_error(lua);
}

void add_functions(lua_State* lua, std::initializer_list<luaL_Reg> functions) {
    for (const auto& [name, function] : functions) {
        lua_pushcfunction(lua, function);
        lua_setfield(lua, -2, name);
    }
}

std::string_view text_at(lua_State* lua, int index) {
    std::size_t size = 0;
    const char* const text = luaL_checklstring(lua, index, &size);
    return {text, size};
}

std::string shown_value(lua_State* lua, int index) {
    index = lua_absindex(lua, index);
    if (lua_type(lua, index) == LUA_TNUMBER && std::isnan(lua_tonumber(lua, index))) return "nan";
    if (lua_type(lua, index) > LUA_TSTRING) {
        if (luaL_getmetafield(lua, index, "__tostring") == LUA_TNIL) return luaL_typename(lua, index);
        lua_pop(lua, 1);
    }
    luaL_tolstring(lua, index, nullptr);
    std::string text(text_at(lua, -1));
    lua_pop(lua, 1);
    return text;
}

}  // namespace scree::lua
