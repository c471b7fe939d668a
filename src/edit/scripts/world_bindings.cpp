// A script reads and changes the world through the table `world`.
#include <map>
#include <nlohmann/json.hpp>

#include "air/air_access.hpp"
#include "commands.hpp"
#include "json/command_json.hpp"
#include "names.hpp"
#include "paint.hpp"
#include "script_run.hpp"
#include "snapshot.hpp"
#include "table_fitting.hpp"
#include "values.hpp"

namespace scree {
namespace {

// Reading a cell outside the world gives nil.
template <void (*Push)(lua_State*, const World&, Point)>
int read_cell(lua_State* lua) {
    ScriptRun& run = ScriptRun::of(lua);
    const Point at = cell_at(lua, 1);
    run.charge(6);
    run.world.size().contains(at) ? Push(lua, run.world, at) : lua_pushnil(lua);
    return 1;
}

void push_material(lua_State* lua, const World& world, Point at) {
    lua::push_text(lua, world.materials()[world.material_at(at)].name);
}
void push_phase(lua_State* lua, const World& world, Point at) {
    lua::push_text(lua, state_names.of(world.materials()[world.material_at(at)].state));
}
void push_temperature(lua_State* lua, const World& world, Point at) {
    lua_pushnumber(lua, world.temperature_at(at));
}
void push_pressure(lua_State* lua, const World& world, Point at) {
    lua_pushnumber(lua, pressure_at(world, at));
}
void push_charge(lua_State* lua, const World& world, Point at) {
    lua_pushboolean(lua, world.is_live(at) ? 1 : 0);
}

// Two corners give a region, and none the whole world.
Rect region_at(lua_State* lua, int index) {
    const Rect whole = Rect::of(ScriptRun::of(lua).world.size());
    const Rect area = lua_isnoneornil(lua, index)
                          ? whole
                          : Rect::between(cell_at(lua, index), cell_at(lua, index + 2)).clipped(whole);
    return area.empty() ? Rect{} : area;
}

std::optional<MaterialId> material_named_at(lua_State* lua, int index) {
    const World& world = ScriptRun::of(lua).world;
    const std::string_view name = lua::text_at(lua, index);
    if (!world.index().has(name)) ScriptRun::of(lua).charge(200'000);  // Finding the nearest name is slow.
    return world.materials().find(world.index().named(name.substr(0, 4 * limits::name_length)).name);
}

int count_cells_of(lua_State* lua) {
    ScriptRun& run = ScriptRun::of(lua);
    const Rect area = region_at(lua, 2);
    run.charge(200 + area.size().area() / 8);
    const std::optional<MaterialId> id = material_named_at(lua, 1);
    lua_pushinteger(lua, !id                       ? 0
                         : lua_isnoneornil(lua, 2) ? cells_by_id(run.world)[*id]
                                                   : histogram(run.world.grid, MaterialPlane, area)[*id]);
    return 1;
}

int find_cells_of(lua_State* lua) {
    constexpr lua_Integer most_cells = 4096;
    ScriptRun& run = ScriptRun::of(lua);
    const Rect area = region_at(lua, 2);
    run.charge(50 + area.size().area() / 4);
    const std::optional<MaterialId> id = material_named_at(lua, 1);
    lua_newtable(lua);
    lua_Integer count = 0;
    for (Point at = area.first(); id && at.y < area.bottom; ++at.y) {
        for (at.x = area.left; at.x < area.right && count < most_cells; ++at.x) {
            if (run.world.material_at(at) != *id) continue;
            lua_createtable(lua, 0, 2);
            set_place(lua, at);
            lua_rawseti(lua, -2, ++count);
        }
    }
    run.charge(30 * count);
    return 1;
}

int list_bodies(lua_State* lua) {
    ScriptRun& run = ScriptRun::of(lua);
    lua_newtable(lua);
    for (lua_Integer count = 0; const Body& body : run.world.body_set.bodies) {
        run.charge(150);
        const Vec middle = Vec::of(body.bounds.first() + body.bounds.last()) * 0.5F;
        lua_createtable(lua, 0, 12);
        set_field(lua, "x", middle.x);
        set_field(lua, "y", middle.y);
        set_field(lua, "vx", body.velocity_at(middle).x);
        set_field(lua, "vy", body.velocity_at(middle).y);
        set_field(lua, "angle", body.pose.angle);
        set_field(lua, "spin", body.spin / one_turn_a_second);
        set_field(lua, "width", body.bounds.width());
        set_field(lua, "height", body.bounds.height());
        set_field(lua, "cells", body.members.size());
        if (!body.members.empty())
            set_field(
                lua, "material",
                run.world.materials()[run.world.material_at(body.members[body.members.size() / 2].at)].name);
        lua_rawseti(lua, -2, ++count);
    }
    return 1;
}

void push_actor_facts(lua_State* lua, const Actor& actor) {
    constexpr double parts = Actor::unit;
    ScriptRun::of(lua).charge(100);
    lua_createtable(lua, 0, 12);
    set_field(lua, "kind", actor.kind().name);
    set_field(lua, "x", actor.place.x / parts - 0.5);
    set_field(lua, "y", actor.place.y / parts - 0.5);
    set_field(lua, "vx", actor.speed_x / parts);
    set_field(lua, "vy", actor.speed_y / parts);
    set_field(lua, "health", actor.health / double{Actor::full_health});
    set_field(lua, "burning", actor.burning > 0);
    set_field(lua, "standing", actor.stance == Actor::Stance::Standing);
    set_field(lua, "swimming", actor.stance == Actor::Stance::Swimming);
}

int list_actors(lua_State* lua) {
    ScriptRun& run = ScriptRun::of(lua);
    run.charge(100 + std::ssize(run.world.actors));
    const int wanted =
        lua_isnoneornil(lua, 1) ? -1 : species_id_of(lua::text_at(lua, 1).substr(0, limits::name_length));
    lua_newtable(lua);
    for (lua_Integer count = 0; const Actor& actor : run.world.actors) {
        if (!actor.is_alive() || (wanted >= 0 && actor.species != wanted)) continue;
        push_actor_facts(lua, actor);
        lua_rawseti(lua, -2, ++count);
    }
    return 1;
}

int describe_player(lua_State* lua) {
    ScriptRun& run = ScriptRun::of(lua);
    run.charge(std::ssize(run.world.actors));
    const Actor* const character = run.world.character();
    if (character == nullptr) {
        lua_pushnil(lua);
        return 1;
    }
    push_actor_facts(lua, *character);
    const Player& player = run.world.player;
    set_field(lua, "bombs", player.bombs);
    set_field(lua, "flask", player.flask.empty() ? "empty" : player.flask.back().material);
    set_field(lua, "flask_cells", player.cells_in_flask());
    return 1;
}

// The table on top of the stack gets the world's size.
void set_size(lua_State* lua, Size size) {
    set_field(lua, "width", size.width);
    set_field(lua, "height", size.height);
}

void give_command(ScriptRun& run, const Command& command, std::int64_t overhead) {
    run.expect_a_hook();
    run.charge(overhead + std::ssize(run.world.actors));
    run.charge(2 * check(command, run.world.index(), run.world.size()));
    if (const auto materials = materials_after(command, run.world.index()))
        check_own_material_count(materials->catalogue());
    execute(command, run.world);
    if (!std::holds_alternative<Resize>(command)) return;
    if (lua_getglobal(run.lua(), "world") == LUA_TTABLE) set_size(run.lua(), run.world.size());
    lua_pop(run.lua(), 1);
}

// Scripts work out places as fractions, where a scene has whole cells.
void round_places_down(nlohmann::json& command) {
    const auto round_down = [](nlohmann::json& number) {
        if (number.is_number_float()) number = std::floor(number.get<double>());
    };
    for (auto member = command.begin(); command.is_object() && member != command.end(); ++member) {
        if (member.key() == "input") round_places_down(*member);
        for (const std::string_view key : {"at", "from", "to", "aim", "tug", "radius"}) {
            if (member.key() == key) std::for_each(member->begin(), member->end(), round_down);
        }
        // An empty table could be either.
        if (member.key() == "keys" && member->empty()) *member = nlohmann::json::array();
    }
}

int run_command(lua_State* lua) {
    ScriptRun& run = ScriptRun::of(lua);
    luaL_checktype(lua, 1, LUA_TTABLE);
    nlohmann::json written = lua::json_at(lua, 1, "the command");
    round_places_down(written);
    // Reading a definition or a stamp is slow, even if it then fails.
    run.charge(written.contains("define") || written.contains("paste") ? limits::cells_of_a_definition
                                                                       : 1500);
    Warnings warnings("the command");
    const JsonDocument document(written.dump(), warnings);
    const auto [tick, command] = read_command(document.root(), run.world.index());
    if (!warnings.lines().empty()) throw Error(warnings.lines().front());
    if (tick != 0) throw Error("a script's command runs at once, and has no tick");
    if (std::holds_alternative<Script>(command) || std::holds_alternative<Evaluate>(command) ||
        std::holds_alternative<Press>(command))
        throw Error("a script cannot give the commands that run scripts");
    give_command(run, command, 0);
    return 0;
}

int set_cell(lua_State* lua) {
    const std::string_view name = lua::text_at(lua, 3).substr(0, 4 * limits::name_length);
    give_command(ScriptRun::of(lua), Paint{Disc{cell_at(lua, 1)}, {.material = std::string(name)}}, 400);
    return 0;
}

// A body's cells stay where they are.
int swap_cells(lua_State* lua) {
    ScriptRun& run = ScriptRun::of(lua);
    run.expect_a_hook();
    run.charge(30);
    const std::array cells{cell_at(lua, 1), cell_at(lua, 3)};
    const bool can = std::ranges::all_of(
        cells, [&](Point at) { return run.world.size().contains(at) && !run.world.body_cells.contains(at); });
    if (can && cells[0] != cells[1]) run.world.trade(cells[0], cells[1]);
    lua_pushboolean(lua, can ? 1 : 0);
    return 1;
}

void lay_row(World& world, Point first, std::span<const std::optional<Entry>> row,
             const EntrySet& materials) {
    if (!fit_table(world, materials) || first.y >= world.size().height) return;
    const MaterialId* const there = world.grid.row(MaterialPlane, first.y);
    std::vector<MaterialId> ids(there,
                                there + std::min(first.x + static_cast<int>(row.size()), world.size().width));
    for (auto x = static_cast<std::size_t>(first.x); x < ids.size(); ++x) {
        if (const std::optional<Entry> entry = row[x - static_cast<std::size_t>(first.x)])
            ids[x] = world.materials().id_for(*entry);
    }
    set_row(world, first.y, ids);
}

int generate_cells(lua_State* lua) {
    ScriptRun& run = ScriptRun::of(lua);
    run.expect_a_hook();
    luaL_checktype(lua, 1, LUA_TFUNCTION);
    const Rect area = region_at(lua, 2);
    const std::shared_ptr<const MaterialIndex> index = run.world.materials().shared_index();
    std::map<std::string, Entry, std::less<>> known;
    EntrySet materials;
    for (Point at = area.first(); at.y < area.bottom; ++at.y) {
        run.charge(500 + 4 * area.right);
        std::vector<std::optional<Entry>> row;
        for (at.x = area.left; at.x < area.right; ++at.x, lua_pop(lua, 1)) {
            lua_pushvalue(lua, 1);
            lua_pushinteger(lua, at.x);
            lua_pushinteger(lua, at.y);
            lua_call(lua, 2, 1);
            row.emplace_back();
            if (lua_toboolean(lua, -1) == 0) continue;
            if (lua_type(lua, -1) != LUA_TSTRING)
                throw Error("a generator returns the name of a material, or nil");
            const std::string_view name = lua::text_at(lua, -1).substr(0, 4 * limits::name_length);
            auto found = known.find(name);
            if (found == known.end()) found = known.emplace(name, index->id_of(name)).first;
            materials.set(row.back().emplace(found->second));
        }
        if (&run.world.index() != index.get()) throw Error("a generator may not define materials");
        lay_row(run.world, {area.left, at.y}, row, materials);
    }
    return 0;
}

}  // namespace

Point cell_at(lua_State* lua, int first_index) {
    const auto coordinate = [lua](int index) {
        const double value = luaL_checknumber(lua, index);
        return std::abs(value) < limits::coordinate ? static_cast<int>(std::floor(value))
               : value > 0                          ? limits::coordinate
                                                    : -limits::coordinate;
    };
    return {coordinate(first_index), coordinate(first_index + 1)};
}

void open_world_bindings(lua_State* lua) {
    using lua::bound;
    const World& world = ScriptRun::of(lua).world;
    lua_createtable(lua, 0, 32);
    lua::add_functions(lua, {{"material", bound<read_cell<push_material>>},
                             {"phase", bound<read_cell<push_phase>>},
                             {"temperature", bound<read_cell<push_temperature>>},
                             {"pressure", bound<read_cell<push_pressure>>},
                             {"charged", bound<read_cell<push_charge>>},
                             {"count", bound<count_cells_of>},
                             {"find", bound<find_cells_of>},
                             {"bodies", bound<list_bodies>},
                             {"actors", bound<list_actors>},
                             {"player", bound<describe_player>},
                             {"run", bound<run_command>},
                             {"set", bound<set_cell>},
                             {"swap", bound<swap_cells>},
                             {"generate", bound<generate_cells>}});
    set_size(lua, world.size());
    set_field(lua, "seed", world.counters.seed);
    set_field(lua, "tick", world.counters.tick);
    lua_setglobal(lua, "world");
}

}  // namespace scree
