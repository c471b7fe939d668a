// Lua's own functions are kept where they are exact. The rest are ours.
#include <lualib.h>

#include <cmath>

#include "elementary.hpp"
#include "library.hpp"
#include "trigonometry.hpp"

namespace scree::lua {
namespace {

int give_number(lua_State* lua, double number) {
    Machine::of(lua).charge(10);
    lua_pushnumber(lua, number);
    return 1;
}

double sine_of(double angle) {
    return sine_cosine(angle).sine;
}
double cosine_of(double angle) {
    return sine_cosine(angle).cosine;
}
double arc_sine(double sine) {
    return arc_tangent(sine, std::sqrt((1 - sine) * (1 + sine)));
}
double arc_cosine(double cosine) {
    return arc_tangent(std::sqrt((1 - cosine) * (1 + cosine)), cosine);
}

template <double (*Function)(double)>
int unary(lua_State* lua) {
    return give_number(lua, Function(luaL_checknumber(lua, 1)));
}

int math_atan(lua_State* lua) {
    return give_number(lua, arc_tangent(luaL_checknumber(lua, 1), luaL_optnumber(lua, 2, 1)));
}

// The logarithm of a whole power of the base is whole.
int math_log(lua_State* lua) {
    const double value = luaL_checknumber(lua, 1);
    if (lua_isnoneornil(lua, 2)) return give_number(lua, logarithm(value));
    const double base = luaL_checknumber(lua, 2);
    const double ratio = logarithm(value) / logarithm(base);
    return give_number(lua, power(base, std::round(ratio)) == value ? std::round(ratio) : ratio);
}

}  // namespace

void push_math_library(lua_State* lua) {
    luaopen_math(lua);
    keep_only(lua, {"abs", "ceil", "deg", "floor", "fmod", "huge", "max", "maxinteger", "min", "mininteger",
                    "modf", "pi", "rad", "sqrt", "tointeger", "type", "ult"});
    add_functions(lua, {{"sin", bound<unary<sine_of>>},
                        {"cos", bound<unary<cosine_of>>},
                        {"tan", bound<unary<tangent>>},
                        {"asin", bound<unary<arc_sine>>},
                        {"acos", bound<unary<arc_cosine>>},
                        {"atan", bound<math_atan>},
                        {"exp", bound<unary<exponential>>},
                        {"log", bound<math_log>}});
}

}  // namespace scree::lua
