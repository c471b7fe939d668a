#pragma once

#include <lauxlib.h>
#include <lua.h>

#include <chrono>
#include <cstdint>
#include <exception>
#include <span>
#include <string>
#include <string_view>

#include "scree/error.hpp"

namespace scree::lua {

// A machine is one Lua state, with a short list of libraries, and a budget of work and memory that no script
// can catch or evade.
class Machine {
public:
    explicit Machine(std::int64_t work);
    Machine(const Machine&) = delete;
    Machine& operator=(const Machine&) = delete;
    ~Machine();

    static Machine& of(lua_State* lua) { return **static_cast<Machine**>(lua_getextraspace(lua)); }
    [[nodiscard]] lua_State* lua() const { return lua_; }

    // Runs a function that may use the stack and raise errors. Throws Error with the script's line, if it has
    // one, and the cause.
    void protect(lua_CFunction function);

    // Work is counted in Lua's instructions. Past the budget, this raises an error.
    void charge(std::int64_t work);
    void allow_more(std::int64_t work) { budget_ += work; }
    [[nodiscard]] std::int64_t work_done() const { return work_; }
    // Once a limit is passed, no error may be caught.
    [[nodiscard]] bool is_stopped() const { return !stop_.empty(); }

    double exponent = 0;  // `true ^ b` leaves b here for the `a ^ true` that follows.

private:
    static void* allocate(void* self, void* block, std::size_t old_size, std::size_t size);
    static void count_instructions(lua_State* lua, lua_Debug* place);
    void stop(std::string cause);
    void check_the_clock();

    std::int64_t budget_;
    std::int64_t work_ = 0;
    std::size_t bytes_ = 0;
    std::size_t bytes_of_strings_ = 0;  // This counts all that were ever made.
    std::chrono::steady_clock::time_point last_seen_ = std::chrono::steady_clock::now();
    std::chrono::nanoseconds busy_{};
    std::string stop_;
    lua_State* lua_ = nullptr;
};

// Returns bytecode. Errors name the lines of a script, but not those of a one-liner. Throws Error for bad
// syntax.
std::string compile(std::string_view source, bool is_a_script);
// Pushes the function that `compile` made.
void push_compiled(lua_State* lua, std::string_view bytecode);

// Turns a C++ exception into a Lua error, at the line of the call.
template <lua_CFunction Function>
int bound(lua_State* lua) {
    std::string cause;
    try {
        return Function(lua);
    } catch (const std::exception& error) {
        cause = error.what();
    }
    return luaL_error(lua, "%s", cause.c_str());
}

// Adds the functions to the table on top of the stack.
void add_functions(lua_State* lua, std::initializer_list<luaL_Reg> functions);

inline void push_text(lua_State* lua, std::string_view text) {
    lua_pushlstring(lua, text.data(), text.size());
}
std::string_view text_at(lua_State* lua, int index);
// Works like `tostring`, but never shows an address.
std::string shown_value(lua_State* lua, int index);

}  // namespace scree::lua
