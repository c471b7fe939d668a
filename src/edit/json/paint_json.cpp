#include "paint_json.hpp"

#include "field_json.hpp"
#include "json/point_json.hpp"
#include "names.hpp"
#include "parts.hpp"
#include "toml/material_toml.hpp"

namespace scree {
namespace {

// The kinds are in the order of Shape's alternatives.
enum class ShapeKind : std::uint8_t { Box, Line, Disc, Fill, Ellipse };
constexpr Names<ShapeKind, std::variant_size_v<Shape>> shape_names{
    {"box", "line", "disc", "fill", "ellipse"}};
constexpr Names<Reset, 3> reset_names{{"air", "sparks", "heat"}};
constexpr Names<Tip, 2> tip_names{{"round", "square"}};

Velocity read_velocity(JsonValue pair, limits::Range range = limits::speed) {
    const auto [x, y] = pair.pair();
    return {read_number(x, range), read_number(y, range)};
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

}  // namespace

Paint read_paint(JsonValue object, JsonFields& fields, const MaterialIndex& materials) {
    Paint paint{read_shape(fields), read_ink(fields, materials)};
    if (paint.ink == Ink{.over = paint.ink.over, .coverage = paint.ink.coverage})
        object.warn("this command has no \"material\", and paints nothing");
    return paint;
}

void write_paint(const Paint& paint, JsonOut& out) {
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

}  // namespace scree
