#include "command_json.hpp"

#include "bodies/joints.hpp"
#include "commands.hpp"
#include "components/input_component.hpp"
#include "json/json_writer.hpp"
#include "names.hpp"
#include "snapshot_json.hpp"
#include "toml/material_toml.hpp"

namespace scree {
namespace {

enum class ShapeKind : std::uint8_t {
    Box,
    Line,
    Disc,
    Fill,
    Ellipse
};  // in the order of Shape's alternatives
constexpr Names<ShapeKind, std::variant_size_v<Shape>> shape_names{
    {"box", "line", "disc", "fill", "ellipse"}};
constexpr Names<Reset, 3> reset_names{{"air", "sparks", "heat"}};
constexpr Names<Cover, 3> cover_names{{"matter", "all", "gaps"}};
constexpr Names<Tip, 2> tip_names{{"round", "square"}};

const std::string& read_name(JsonValue name) {
    const std::string& text = name.text();
    if (code_points(text) > limits::name_length) {
        name.fail(fmt::format("a name is {} characters at most", limits::name_length));
    }
    return text;
}

double read_number(JsonValue value, limits::Range range) {
    return value.number(range.least, range.most);
}

Velocity read_velocity(JsonValue pair, limits::Range range = limits::speed) {
    const auto [x, y] = pair.pair();
    return {read_number(x, range), read_number(y, range)};
}

// An empty name is no key.
std::string read_key(JsonValue value) {
    const std::string& word = value.text();
    if (!word.empty()) value.blamed([&] { return key_number(word); });
    return word;
}

// A setting that is shown as a word may be written as that word.
double read_setting(JsonValue value) {
    if (!value.node().is_string()) return read_number(value, limits::warming);
    const std::string word = folded(value.text());
    const auto colour = std::ranges::find(colour_words, word);
    if (colour != colour_words.end()) return static_cast<double>(colour - colour_words.begin());
    if (std::ranges::count(key_words, word) == 0)
        value.fail("expected a number, or the name of a colour or a key");
    return key_number(word);
}

Gravity read_gravity(JsonValue pair) {
    const auto [x, y] = pair.pair();
    const Gravity gravity{x.number(-limits::gravity, limits::gravity),
                          y.number(-limits::gravity, limits::gravity)};
    pair.blamed([&] { check_settings({.gravity = gravity}); });
    return gravity;
}

Neck read_neck(JsonValue object) {
    JsonFields fields(object);
    Neck neck{.grains = fields.need("grains").integer(0, limits::world_cells)};
    if (const auto seconds = fields.take("seconds")) neck.seconds = seconds->integer(1, limits::neck_seconds);
    fields.warn_of_the_rest();
    return neck;
}

Shape read_shape(JsonFields& fields) {
    const auto point = [&](std::string_view key) { return read_point(fields.need(key)); };
    const auto cells = [&](std::string_view key) {
        const auto value = fields.take(key);
        return value ? value->integer(0, limits::radius) : 0;
    };
    switch (fields.need("shape").one_of(shape_names)) {
        case ShapeKind::Box: return Box{point("from"), point("to"), cells("outline")};
        case ShapeKind::Ellipse: return Ellipse{point("from"), point("to"), cells("outline")};
        case ShapeKind::Disc: return Disc{point("at"), cells("radius")};
        case ShapeKind::Fill: {
            const auto by_colour = fields.take("by colour");
            return Fill{point("at"), by_colour && by_colour->truth()};
        }
        case ShapeKind::Line: break;
    }
    const auto tip = fields.take("tip");
    return Line{point("from"), point("to"), cells("radius"), tip ? tip->one_of(tip_names) : Tip::Round};
}

Ink read_ink(JsonFields& fields, const MaterialIndex& materials) {
    Ink ink;
    if (const auto material = fields.take("material")) {
        const std::string& name = read_name(*material);
        const ListedSubstance substance = material->blamed([&] { return materials.substance_of(name); });
        ink.material = materials[substance.id].name;
        if (!materials.has(material->text())) ink.of = materials[substance.of].name;
    }
    if (const auto of = fields.take("of")) {
        const std::string& name = read_name(*of);
        const ListedSubstance named = of->blamed([&] { return materials.substance_of(name); });
        ink.of = materials.has(name) ? materials[named.id].name : "molten " + materials[named.of].name;
    }
    if (const auto temperature = fields.take("temperature"))
        ink.temperature = read_number(*temperature, limits::temperature);
    if (const auto heat = fields.take("heat")) ink.heat = read_number(*heat, limits::warming);
    if (const auto crush = fields.take("crush")) ink.crush = crush->truth();
    if (const auto over = fields.take("over")) {
        ink.over =
            folded(over->text()) == open_cells ? open_cells : materials[read_material(*over, materials)].name;
    }
    if (const auto coverage = fields.take("coverage")) ink.coverage = coverage->number(0, 1);
    if (const auto colour = fields.take("colour")) {
        const std::string& text = colour->text();
        ink.colour = folded(text) == "none" ? 0 : colour->blamed([&] { return parse_colour(text); });
    }
    if (const auto rate = fields.take("rate")) ink.rate = read_number(*rate, limits::chance);
    if (const auto stir = fields.take("stir")) ink.stir = stir->truth();
    if (const auto carry = fields.take("carry")) {
        const auto [x, y] = carry->pair();
        ink.carry = Point{x.integer(-limits::carry, limits::carry), y.integer(-limits::carry, limits::carry)};
    }
    if (const auto velocity = fields.take("velocity"))
        ink.velocity = read_velocity(*velocity, limits::throwing);
    if (const auto pressure = fields.take("pressure"))
        ink.pressure = read_number(*pressure, limits::pressure);
    if (const auto wind = fields.take("wind")) ink.wind = read_velocity(*wind);
    if (const auto spark = fields.take("spark")) ink.spark = spark->truth();
    if (const auto reset = fields.take("reset")) ink.reset = reset->one_of(reset_names);
    if (const auto facing = fields.take("facing")) ink.facing = facing->one_of(facing_names);
    if (const auto setting = fields.take("setting")) ink.setting = read_setting(*setting);
    if (const auto mass = fields.take("mass")) ink.mass = read_number(*mass, limits::mass);
    if (const auto on = fields.take("on")) ink.on = on->truth();
    if (const auto wired = fields.take("wired")) ink.wired = wired->truth();
    if (const auto body = fields.take("body")) ink.body = body->truth();
    if (const auto spin = fields.take("spin")) ink.spin = read_number(*spin, limits::spin);
    return ink;
}

Paint read_paint(JsonValue object, JsonFields& fields, const MaterialIndex& materials) {
    Paint paint{read_shape(fields), read_ink(fields, materials)};
    if (paint.ink == Ink{.over = paint.ink.over, .coverage = paint.ink.coverage})
        object.warn("this command has no \"material\", and paints nothing");
    return paint;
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

void write_shape(const Box& box, JsonOut& out) {
    out["from"] = write_point(box.from);
    out["to"] = write_point(box.to);
    if (box.outline != 0) out["outline"] = box.outline;
}

void write_shape(const Ellipse& ellipse, JsonOut& out) {
    write_shape(Box{ellipse.from, ellipse.to, ellipse.outline}, out);
}

void write_shape(const Line& line, JsonOut& out) {
    write_shape(Box{line.from, line.to}, out);
    if (line.radius != 0) out["radius"] = line.radius;
    if (line.tip != Tip::Round) out["tip"] = tip_names.of(line.tip);
}

void write_shape(const Disc& disc, JsonOut& out) {
    out["at"] = write_point(disc.at);
    if (disc.radius != 0) out["radius"] = disc.radius;
}

void write_shape(const Fill& fill, JsonOut& out) {
    out["at"] = write_point(fill.at);
    if (fill.by_colour) out["by colour"] = true;
}

void write_keys(const Paint& paint, JsonOut& out) {
    out["shape"] = shape_names.of(static_cast<ShapeKind>(paint.shape.index()));
    std::visit([&](const auto& shape) { write_shape(shape, out); }, paint.shape);
    const Ink& ink = paint.ink;
    if (ink.material) out["material"] = *ink.material;
    if (ink.over) out["over"] = *ink.over;
    if (ink.coverage != 1) out["coverage"] = ink.coverage;
    if (ink.temperature) out["temperature"] = *ink.temperature;
    if (ink.of) out["of"] = *ink.of;
    if (ink.heat != 0) out["heat"] = ink.heat;
    if (ink.crush) out["crush"] = true;
    if (ink.colour) out["colour"] = *ink.colour == 0 ? "none" : colour_text(*ink.colour);
    if (ink.rate) out["rate"] = *ink.rate;
    if (ink.stir) out["stir"] = true;
    if (ink.carry) out["carry"] = write_point(*ink.carry);
    if (ink.velocity) out["velocity"] = JsonOut::array({ink.velocity->x, ink.velocity->y});
    if (ink.pressure != 0) out["pressure"] = ink.pressure;
    if (ink.wind) out["wind"] = JsonOut::array({ink.wind->x, ink.wind->y});
    if (ink.spark) out["spark"] = true;
    if (ink.reset) out["reset"] = reset_names.of(*ink.reset);
    if (ink.facing) out["facing"] = facing_names.of(*ink.facing);
    if (ink.setting) out["setting"] = *ink.setting;
    if (ink.on) out["on"] = *ink.on;
    if (ink.wired) out["wired"] = *ink.wired;
    if (ink.body) out["body"] = *ink.body;
    if (ink.spin) out["spin"] = *ink.spin;
    if (ink.mass != 0) out["mass"] = ink.mass;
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

Entry read_material(JsonValue name, const MaterialIndex& materials) {
    const std::string& text = read_name(name);
    const Entry id = name.blamed([&] { return materials.substance_of(text).id; });
    if (materials[id].name != folded(text))
        name.fail(
            fmt::format("only an ink can say what a melt is of; write {}", in_quotes(materials[id].name)));
    return id;
}

SettingsChange read_settings(JsonValue object) {
    JsonFields fields(object);
    SettingsChange change;
    if (const auto edges = fields.take("edges")) change.edges = edges->one_of(edges_names);
    if (const auto gravity = fields.take("gravity")) change.gravity = read_gravity(*gravity);
    if (const auto neck = fields.take("neck")) change.neck = read_neck(*neck);
    if (const auto heat = fields.take("heat")) change.heat = heat->truth();
    if (const auto air = fields.take("air")) change.air = air->truth();
    if (const auto collapse = fields.take("collapse")) change.collapse = collapse->truth();
    if (const auto flow = fields.take("flow")) change.flow = flow->truth();
    if (const auto debris = fields.take("debris")) change.debris = debris->truth();
    if (const auto sky = fields.take("sky")) change.sky = sky->one_of(sky_names);
    if (const auto attraction = fields.take("attraction"))
        change.attraction = read_number(*attraction, limits::attraction);
    if (const auto ambient = fields.take("ambient"))
        change.ambient = read_number(*ambient, limits::temperature);
    fields.warn_of_the_rest();
    return change;
}

JsonOut write_settings(const SettingsChange& change) {
    JsonOut out = JsonOut::object();
    if (change.gravity) out["gravity"] = JsonOut::array({change.gravity->x, change.gravity->y});
    if (change.edges) out["edges"] = edges_names.of(*change.edges);
    if (change.heat) out["heat"] = *change.heat;
    if (change.air) out["air"] = *change.air;
    if (change.collapse) out["collapse"] = *change.collapse;
    if (change.flow) out["flow"] = *change.flow;
    if (change.debris) out["debris"] = *change.debris;
    if (change.sky) out["sky"] = sky_names.of(*change.sky);
    if (change.attraction) out["attraction"] = *change.attraction;
    if (change.ambient) out["ambient"] = *change.ambient;
    if (change.neck) out["neck"] = {{"grains", change.neck->grains}, {"seconds", change.neck->seconds}};
    return out;
}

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
        if (pasted > limits::cells_pasted_per_file)
            throw Error(
                fmt::format("the pastes of one file hold {} cells at most", limits::cells_pasted_per_file));
        JsonOut out = {{"tick", timed.tick}};
        std::visit([&](const auto& command) { write_keys(command, out); }, timed.command);
        list.push_back(std::move(out));
    }
    return list;
}

}  // namespace scree
