// A script's random numbers and noise come from the world's seed.
#include "script_run.hpp"

namespace scree {
namespace {

int random_number(lua_State* lua) {
    ScriptRun& run = ScriptRun::of(lua);
    run.charge(4);
    const std::uint64_t roll = run.dice.roll({run.rolls++, 0});
    if (lua_isnone(lua, 1)) {
        lua_pushnumber(lua, static_cast<double>(roll >> 11U) * 0x1p-53);
        return 1;
    }
    const lua_Integer least = lua_isnone(lua, 2) ? 1 : luaL_checkinteger(lua, 1);
    const lua_Integer most = luaL_checkinteger(lua, lua_isnone(lua, 2) ? 1 : 2);
    luaL_argcheck(lua, least <= most, lua_gettop(lua), "interval is empty");
    const std::uint64_t choices = static_cast<std::uint64_t>(most) - static_cast<std::uint64_t>(least) + 1;
    lua_pushinteger(lua, static_cast<lua_Integer>(static_cast<std::uint64_t>(least) +
                                                  (choices == 0 ? roll : roll % choices)));
    return 1;
}

int seed_random_numbers(lua_State* lua) {
    ScriptRun& run = ScriptRun::of(lua);
    run.dice = Dice(static_cast<std::uint64_t>(luaL_checkinteger(lua, 1)), 0, Purpose::Script);
    run.rolls = 0;
    return 0;
}

// This is Perlin's gradient noise, from about -1 to 1. It is the same on every tick.
int gradient_noise(lua_State* lua) {
    ScriptRun& run = ScriptRun::of(lua);
    run.charge(8);
    const Point corner = cell_at(lua, 1);
    const auto beyond = [lua](int index, int whole) {
        return std::clamp(lua_tonumber(lua, index) - whole, 0.0, 1.0);
    };
    const double x = beyond(1, corner.x);
    const double y = beyond(2, corner.y);
    const Dice dice(run.world.counters.seed, static_cast<std::uint64_t>(luaL_optinteger(lua, 3, 0)),
                    Purpose::Noise);
    const auto slope = [&](Point step) {
        const std::uint64_t roll = dice.roll(corner + step);
        const auto part = [&](unsigned shift) {
            return static_cast<double>(roll >> shift & 255U) / 127.5 - 1;
        };
        return part(0) * (x - step.x) + part(8) * (y - step.y);
    };
    const auto mix = [](double from, double to, double share) {
        return from + (to - from) * share * share * share * (share * (6 * share - 15) + 10);
    };
    const double value = mix(mix(slope({0, 0}), slope({1, 0}), x), mix(slope({0, 1}), slope({1, 1}), x), y);
    lua_pushnumber(lua, std::clamp(1.8 * value, -1.0, 1.0));
    return 1;
}

}  // namespace

void open_chance_bindings(lua_State* lua) {
    lua_getglobal(lua, "math");
    lua::add_functions(lua, {{"random", lua::bound<random_number>},
                             {"randomseed", seed_random_numbers},
                             {"noise", lua::bound<gradient_noise>}});
    lua_pop(lua, 1);
}

}  // namespace scree
