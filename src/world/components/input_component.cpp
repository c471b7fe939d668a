#include "input_component.hpp"

#include "json/json_writer.hpp"
#include "json/point_json.hpp"

namespace scree {

Input read_input(JsonValue object) {
    JsonFields fields(object);
    Input input;
    if (const auto move = fields.take("move")) input.move = move->number(-1, 1);
    if (const auto jump = fields.take("jump")) input.jump = jump->truth();
    if (const auto aim = fields.take("aim")) input.aim = read_point(*aim);
    if (const auto use = fields.take("use")) input.use = use->truth();
    if (const auto down = fields.take("down")) input.down = down->truth();
    if (const auto gear = fields.take("gear")) input.gear = gear->one_of(gear_names);
    const auto keys = fields.take("keys");
    for (const JsonValue key : keys ? keys->items() : std::vector<JsonValue>()) {
        const std::string& word = key.text();
        input.keys.emplace_back(
            key_words[static_cast<std::size_t>(key.blamed([&] { return key_number(word); }))]);
    }
    fields.warn_of_the_rest();
    return input;
}

JsonOut write_input(const Input& input) {
    JsonOut out = JsonOut::object();
    if (input.move != 0) out["move"] = input.move;
    if (input.jump) out["jump"] = true;
    if (input.aim) out["aim"] = write_point(*input.aim);
    if (input.use) out["use"] = true;
    if (input.down) out["down"] = true;
    if (input.gear != Gear::Pick) out["gear"] = gear_names.of(input.gear);
    if (!input.keys.empty()) out["keys"] = input.keys;
    return out;
}

void InputComponent::hash(const World& world, const AddToHash& add) {
    if (world.input != Value{}) add(write_input(world.input.command()).dump());
}

InputComponent::Value InputComponent::read(JsonFields& fields, Size /*cells*/, const Unpack& /*unpack*/) {
    const auto held = fields.take("held");
    return held ? HeldInput::of(read_input(*held)) : Value{};
}

void InputComponent::write(const Value& value, JsonOut& out, const Pack& /*pack*/) {
    if (value != Value{}) out["held"] = write_input(value.command());
}

}  // namespace scree
