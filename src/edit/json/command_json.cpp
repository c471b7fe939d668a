#include "command_json.hpp"

#include "bodies/joints.hpp"
#include "commands.hpp"
#include "components/input_component.hpp"
#include "field_json.hpp"
#include "json/json_writer.hpp"
#include "names.hpp"
#include "paint_json.hpp"
#include "settings_json.hpp"
#include "snapshot_json.hpp"
#include "toml/material_toml.hpp"

namespace scree {
namespace {

constexpr Names<Cover, 3> cover_names{{"matter", "all", "gaps"}};

// An empty name is no key.
std::string read_key(JsonValue value) {
    const std::string& word = value.text();
    if (!word.empty()) value.blamed([&] { return key_number(word); });
    return word;
}

Paste read_paste(JsonValue cells, JsonFields& fields, const MaterialIndex& materials, std::int64_t& room) {
    JsonFields parts(cells);
    Snapshot stamp = read_cells(parts, nullptr, room);
    room -= stamp.size.area();
    for (const std::string& name : names_in(stamp)) cells.blamed([&] { return materials.id_of(name); });
    parts.warn_of_the_rest();
    const auto cover = fields.take("cover");
    return {read_point(fields.need("at")), std::make_shared<Snapshot>(as_a_stamp(std::move(stamp))),
            cover ? cover->one_of(cover_names) : Cover::Matter};
}

Resize read_resize(JsonValue size, JsonFields& fields) {
    const auto sides = size.pair();
    Resize resize{{sides.first.integer(1, limits::world_side), sides.second.integer(1, limits::world_side)}};
    size.blamed([&] { limits::checked_world_size(resize.size); });
    if (const auto at = fields.take("at")) resize.at = read_point(*at);
    if (const auto halve = fields.take("halve")) resize.halve = halve->truth();
    return resize;
}

Join read_join(JsonValue kind, JsonFields& fields) {
    Join join{kind.one_of(joint_names), read_point(fields.need("at"))};
    if (const auto edit = fields.take("edit")) join.edit = edit->truth();
    if (const auto to = needs_two_ends(join.kind) && !join.edit ? fields.need("to") : fields.take("to"))
        join.to = read_point(*to);
    if (const auto length = fields.take("length")) join.length = read_number(*length, limits::rope);
    if (const auto spin = fields.take("spin")) join.spin = read_number(*spin, limits::spin);
    if (const auto overlap = fields.take("overlap")) join.overlap = overlap->truth();
    if (const auto stiffness = fields.take("stiffness"))
        join.stiffness = read_number(*stiffness, limits::stiffness);
    if (const auto ratio = fields.take("ratio")) join.ratio = read_number(*ratio, limits::gearing);
    if (const auto key = fields.take("key")) join.key = read_key(*key);
    if (const auto key = fields.take("reverse key")) join.reverse_key = read_key(*key);
    if (const auto over = fields.take("over"))
        join.over = {read_point(over->pair().first), read_point(over->pair().second)};
    return join;
}

Tug read_tug(JsonValue to, JsonFields& fields) {
    Tug tug{read_point(to)};
    if (const auto from = fields.take("from")) tug.from = read_point(*from);
    return tug;
}

Spawn read_spawn(JsonValue kind, JsonFields& fields) {
    const std::string& name = read_name(kind);
    return {all_species()[kind.blamed([&] { return species_id_of(name); })].name,
            read_point(fields.need("at"))};
}

Define read_define(JsonValue value, const MaterialIndex& materials, std::int64_t& room) {
    if ((room -= limits::cells_of_a_definition) < 0)
        value.fail(fmt::format("one file may define materials {} times at most, or fewer if it pastes",
                               limits::cells_pasted_per_file / limits::cells_of_a_definition));
    const std::string& text = value.text();
    return value.blamed([&] { return Define{read_definitions(text, materials.catalogue())}; });
}

Equip read_equip(JsonValue object) {
    JsonFields fields(object);
    Equip equip;
    if (const auto bombs = fields.take("bombs")) equip.bombs = bombs->integer(Player::endless, limits::bombs);
    if (const auto health = fields.take("health")) equip.health = read_number(*health, limits::chance);
    if (const auto flask = fields.take("flask")) equip.flask = read_name(*flask);
    fields.warn_of_the_rest();
    return equip;
}

Script read_script(JsonValue object) {
    JsonFields fields(object);
    Script script;
    if (const auto source = fields.take("source")) script.source = read_source(*source);
    if (const auto on = fields.take("on")) script.on = on->truth();
    if (const auto restart = fields.take("restart")) script.restart = restart->truth();
    fields.warn_of_the_rest();
    return script;
}

Press read_press(JsonValue name, JsonFields& fields) {
    Press press{read_name(name)};
    if (const auto at = fields.take("at")) press.at = read_point(*at);
    return press;
}

TimedCommand read_command(JsonValue object, const MaterialIndex& materials, std::int64_t& room_to_paste) {
    JsonFields fields(object);
    TimedCommand timed;
    if (const auto tick = fields.take("tick")) timed.tick = tick->counter();
    std::string_view kind;
    const auto is = [&](std::string_view key) {
        auto value = fields.take(key);
        if (value && !kind.empty())
            object.fail(fmt::format(R"(a command has either "{}" or "{}", not both)", key, kind));
        if (value) kind = key;
        return value;
    };
    if (const auto settings = is("set")) timed.command = read_settings(*settings);
    if (const auto text = is("sign")) timed.command = read_sign(fields.need("at"), *text);
    if (const auto cells = is("paste")) timed.command = read_paste(*cells, fields, materials, room_to_paste);
    if (const auto size = is("resize")) timed.command = read_resize(*size, fields);
    if (const auto joint = is("joint")) timed.command = read_join(*joint, fields);
    if (const auto to = is("tug")) timed.command = read_tug(*to, fields);
    if (const auto text = is("define")) timed.command = read_define(*text, materials, room_to_paste);
    if (const auto species = is("spawn")) timed.command = read_spawn(*species, fields);
    if (const auto input = is("input")) timed.command = read_input(*input);
    if (const auto equip = is("equip")) timed.command = read_equip(*equip);
    if (const auto script = is("script")) timed.command = read_script(*script);
    if (const auto source = is("lua")) timed.command = Evaluate{read_source(*source)};
    if (const auto name = is("press")) timed.command = read_press(*name, fields);
    if (kind.empty()) {
        timed.command = read_paint(object, fields, materials);
    } else {
        is("shape");
    }
    fields.warn_of_the_rest();
    return timed;
}

void write_keys(const Paint& paint, JsonOut& out) {
    write_paint(paint, out);
}

void write_keys(const Join& join, JsonOut& out) {
    out["joint"] = joint_names.of(join.kind);
    out["at"] = write_point(join.at);
    if (join.to) out["to"] = write_point(*join.to);
    if (join.length) out["length"] = *join.length;
    if (join.spin) out["spin"] = *join.spin;
    if (join.overlap) out["overlap"] = *join.overlap;
    if (join.stiffness) out["stiffness"] = *join.stiffness;
    if (join.ratio) out["ratio"] = *join.ratio;
    if (join.key) out["key"] = *join.key;
    if (join.reverse_key) out["reverse key"] = *join.reverse_key;
    for (const Point wheel : join.over) out["over"].push_back(write_point(wheel));
    if (join.edit) out["edit"] = true;
}

void write_keys(const Input& input, JsonOut& out) {
    out["input"] = write_input(input);
}

void write_keys(const Equip& equip, JsonOut& out) {
    JsonOut& keys = out["equip"] = JsonOut::object();
    if (equip.bombs) keys["bombs"] = *equip.bombs;
    if (equip.health) keys["health"] = *equip.health;
    if (equip.flask) keys["flask"] = *equip.flask;
}

void write_keys(const Script& script, JsonOut& out) {
    JsonOut& keys = out["script"] = JsonOut::object();
    if (script.source) keys["source"] = *script.source;
    if (script.on) keys["on"] = *script.on;
    if (script.restart) keys["restart"] = true;
}

void write_keys(const Evaluate& command, JsonOut& out) {
    out["lua"] = command.source;
}

void write_keys(const Press& press, JsonOut& out) {
    out["press"] = press.name;
    if (press.at) out["at"] = write_point(*press.at);
}

void write_keys(const Tug& tug, JsonOut& out) {
    out["tug"] = write_point(tug.to);
    if (tug.from) out["from"] = write_point(*tug.from);
}

void write_keys(const Spawn& spawn, JsonOut& out) {
    out["spawn"] = spawn.kind;
    out["at"] = write_point(spawn.at);
}

void write_keys(const Define& define, JsonOut& out) {
    out["define"] = write_materials(define.materials);
}

void write_keys(const SettingsChange& change, JsonOut& out) {
    out["set"] = write_settings(change);
}

void write_keys(const Sign& sign, JsonOut& out) {
    out["sign"] = sign.text;
    out["at"] = write_point(sign.at);
}

void write_keys(const Paste& paste, JsonOut& out) {
    out["at"] = write_point(paste.at);
    if (paste.cover != Cover::Matter) out["cover"] = cover_names.of(paste.cover);
    out["paste"] = write_cells(*paste.stamp, nullptr);
}

void write_keys(const Resize& resize, JsonOut& out) {
    out["resize"] = write_point({resize.size.width, resize.size.height});
    if (resize.at != Point{}) out["at"] = write_point(resize.at);
    if (resize.halve) out["halve"] = true;
}

}  // namespace

TimedCommand read_command(JsonValue object, const MaterialIndex& materials) {
    std::int64_t room_to_paste = limits::cells_of_a_definition;
    return read_command(object, materials, room_to_paste);
}

std::vector<TimedCommand> read_commands(JsonValue list, const MaterialIndex& materials) {
    std::vector<TimedCommand> commands;
    std::int64_t room_to_paste = limits::cells_pasted_per_file;
    std::shared_ptr<const MaterialIndex> redefined;
    for (const JsonValue item : list.items()) {
        const MaterialIndex& known = redefined ? *redefined : materials;
        commands.push_back(read_command(item, known, room_to_paste));
        if (auto after = item.blamed([&] { return materials_after(commands.back().command, known); }))
            redefined = std::move(after);
    }
    return commands;
}

JsonOut write_commands(const std::vector<TimedCommand>& commands) {
    JsonOut list = JsonOut::array();
    std::int64_t pasted = 0;
    for (const TimedCommand& timed : commands) {
        pasted += cells_pasted(timed.command);
        if (pasted > limits::cells_pasted_per_file) throw Error(too_many_pasted());
        JsonOut out = {{"tick", timed.tick}};
        std::visit([&](const auto& command) { write_keys(command, out); }, timed.command);
        list.push_back(std::move(out));
    }
    return list;
}

}  // namespace scree
