#include "sign_component.hpp"

#include <fmt/core.h>

#include "json/json_writer.hpp"
#include "json/point_json.hpp"

namespace scree {

SignComponent::Value SignComponent::copy(const World& world, Rect area) {
    Value signs;
    for (const Sign& sign : world.signs()) {
        if (area.contains(sign.at)) signs.push_back({sign.at - area.first(), sign.text});
    }
    return signs;
}

void SignComponent::paste(const Value& value, World& world, const Placement& placement) {
    world.remove_signs(placement.cleared);
    for (const Sign& sign : value) world.put_sign({sign.at + placement.corner, sign.text});
}

SignComponent::Value SignComponent::turned(const Value& value, const CellMap& place) {
    Value signs = value;
    for (Sign& sign : signs) sign.at = place(sign.at);
    return signs;
}

SignComponent::Value SignComponent::halved(const Value& value, const CellTest& /*is_kept*/) {
    return turned(value, [](Point at) { return Point{at.x / 2, at.y / 2}; });
}

void SignComponent::hash(const World& world, const AddToHash& add) {
    for (const Sign& sign : world.signs()) add(fmt::format("{} {} {}", sign.at.x, sign.at.y, sign.text));
}

std::size_t SignComponent::bytes(const Value& value) {
    std::size_t total = 0;
    for (const Sign& sign : value) total += sizeof(Sign) + sign.text.size();
    return total;
}

Sign read_sign(JsonValue at, JsonValue text) {
    Sign sign{read_point(at), text.text()};
    text.blamed([&] { check_sign(sign); });
    return sign;
}

SignComponent::Value SignComponent::read(JsonFields& fields, Size cells, const Unpack& /*unpack*/) {
    const auto list = fields.take("signs");
    if (!list) return {};
    const std::vector<JsonValue> items = list->items();
    if (items.size() > limits::signs)
        list->fail(fmt::format("a world holds {} signs at most", limits::signs));
    std::vector<Sign> signs;
    for (const JsonValue item : items) {
        JsonFields sign_fields(item);
        const JsonValue at = sign_fields.need("at");
        Sign sign = read_sign(at, sign_fields.need("text"));
        sign_fields.warn_of_the_rest();
        if (cells.contains(sign.at)) {
            signs.push_back(std::move(sign));
        } else {
            at.warn("this sign is outside the world, and is left out");
        }
    }
    return signs;
}

void SignComponent::write(const Value& value, JsonOut& out, const Pack& /*pack*/) {
    for (const Sign& sign : value)
        out["signs"].push_back({{"at", write_point(sign.at)}, {"text", sign.text}});
}

}  // namespace scree
