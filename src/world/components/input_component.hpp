#pragma once

#include "component.hpp"

namespace scree {

// The input component holds the player's controls. They go only with a whole world.
struct InputComponent {
    using Value = HeldInput;

    static Value copy(const World& world, Rect area) {
        return area == Rect::of(world.size()) ? world.input : Value{};
    }
    static void paste(const Value& value, World& world, const Placement& /*placement*/) {
        if (value != Value{}) world.input = value;
    }
    static Value turned(const Value& value, const CellMap& /*place*/) { return value; }
    static Value halved(const Value& value, const CellTest& /*is_kept*/) { return value; }
    static void hash(const World& world, const AddToHash& add);
    static std::size_t bytes(const Value& /*value*/) { return 0; }
    static Value read(JsonFields& fields, Size cells, const Unpack& unpack);
    static void write(const Value& value, nlohmann::ordered_json& out, const Pack& pack);
    static void abridge(Value& value) { value = {}; }
};

Input read_input(JsonValue object);
nlohmann::ordered_json write_input(const Input& input);

}  // namespace scree
