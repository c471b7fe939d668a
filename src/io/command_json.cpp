#include "command_json.hpp"

#include "json_writer.hpp"
#include "world.hpp"

namespace scree {
namespace {

enum class ShapeKind : std::uint8_t { Box, Line, Disc, Fill };  // in the order of Shape's alternatives
constexpr Names<ShapeKind, std::variant_size_v<Shape>> shape_names{{"box", "line", "disc", "fill"}};
constexpr Names<Tip, 2> tip_names{{"round", "square"}};

Point read_point(JsonValue pair) {
    const auto items = pair.items();
    if (items.size() != 2) pair.fail("expected two numbers, [x, y]");
    return {items[0].integer(-limits::coordinate, limits::coordinate),
            items[1].integer(-limits::coordinate, limits::coordinate)};
}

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

Gravity read_gravity(JsonValue pair) {
    const auto items = pair.items();
    if (items.size() != 2) pair.fail("expected two numbers, [x, y]");
    const Gravity gravity{items[0].number(-limits::gravity, limits::gravity),
                          items[1].number(-limits::gravity, limits::gravity)};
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

int read_radius(JsonFields& fields) {
    const auto radius = fields.take("radius");
    return radius ? radius->integer(0, limits::radius) : 0;
}

Shape read_shape(JsonFields& fields) {
    const auto point = [&](std::string_view key) { return read_point(fields.need(key)); };
    switch (fields.need("shape").one_of(shape_names)) {
        case ShapeKind::Box: return Box{point("from"), point("to")};
        case ShapeKind::Disc: return Disc{point("at"), read_radius(fields)};
        case ShapeKind::Fill: return Fill{point("at")};
        case ShapeKind::Line: break;
    }
    const auto tip = fields.take("tip");
    return Line{point("from"), point("to"), read_radius(fields), tip ? tip->one_of(tip_names) : Tip::Round};
}

Ink read_ink(JsonFields& fields, const MaterialTable& materials) {
    Ink ink;
    if (const auto material = fields.take("material")) {
        const std::string& name = read_name(*material);
        const Substance substance = material->blamed([&] { return materials.substance_of(name); });
        ink.material = materials[substance.id].name;
        if (!materials.has(material->text())) ink.of = materials[substance.of].name;
    }
    if (const auto of = fields.take("of")) ink.of = materials[read_material(*of, materials)].name;
    if (const auto temperature = fields.take("temperature"))
        ink.temperature = read_number(*temperature, limits::temperature);
    if (const auto heat = fields.take("heat")) ink.heat = read_number(*heat, limits::warming);
    if (const auto crush = fields.take("crush")) ink.crush = crush->truth();
    if (const auto over = fields.take("over")) {
        ink.over =
            folded(over->text()) == open_cells ? open_cells : materials[read_material(*over, materials)].name;
    }
    if (const auto coverage = fields.take("coverage")) ink.coverage = coverage->number(0, 1);
    return ink;
}

JsonOut write_point(Point at) {
    return JsonOut::array({at.x, at.y});
}

void write_shape(const Box& box, JsonOut& out) {
    out["from"] = write_point(box.from);
    out["to"] = write_point(box.to);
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
}

}  // namespace

MaterialId read_material(JsonValue name, const MaterialTable& materials) {
    const std::string& text = read_name(name);
    return name.blamed([&] { return materials.id_of(text); });
}

SettingsChange read_settings(JsonValue object) {
    JsonFields fields(object);
    SettingsChange change;
    if (const auto edges = fields.take("edges")) change.edges = edges->one_of(edges_names);
    if (const auto gravity = fields.take("gravity")) change.gravity = read_gravity(*gravity);
    if (const auto neck = fields.take("neck")) change.neck = read_neck(*neck);
    if (const auto heat = fields.take("heat")) change.heat = heat->truth();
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
    if (change.ambient) out["ambient"] = *change.ambient;
    if (change.neck) out["neck"] = {{"grains", change.neck->grains}, {"seconds", change.neck->seconds}};
    return out;
}

TimedCommand read_command(JsonValue object, const MaterialTable& materials) {
    JsonFields fields(object);
    TimedCommand timed;
    if (const auto tick = fields.take("tick")) timed.tick = tick->counter();
    if (const auto settings = fields.take("set")) {
        if (fields.take("shape")) object.fail("a command has either \"shape\" or \"set\", not both");
        timed.command = read_settings(*settings);
    } else {
        const Paint paint{read_shape(fields), read_ink(fields, materials)};
        const Ink& ink = paint.ink;
        if (!ink.material && !ink.temperature && ink.heat == 0 && !ink.crush)
            object.warn("this command has no \"material\", and paints nothing");
        timed.command = paint;
    }
    fields.warn_of_the_rest();
    return timed;
}

JsonOut write_command(const TimedCommand& timed) {
    JsonOut out = {{"tick", timed.tick}};
    if (const auto* paint = std::get_if<Paint>(&timed.command)) {
        out["shape"] = shape_names.of(static_cast<ShapeKind>(paint->shape.index()));
        std::visit([&](const auto& shape) { write_shape(shape, out); }, paint->shape);
        if (paint->ink.material) out["material"] = *paint->ink.material;
        if (paint->ink.over) out["over"] = *paint->ink.over;
        if (paint->ink.coverage != 1) out["coverage"] = paint->ink.coverage;
        if (paint->ink.temperature) out["temperature"] = *paint->ink.temperature;
        if (paint->ink.of) out["of"] = *paint->ink.of;
        if (paint->ink.heat != 0) out["heat"] = paint->ink.heat;
        if (paint->ink.crush) out["crush"] = true;
    } else {
        out["set"] = write_settings(std::get<SettingsChange>(timed.command));
    }
    return out;
}

}  // namespace scree
