#pragma once

#include "component.hpp"

namespace scree {

// The script component holds the script and its state. Stamps leave it out. A scene lists the source where it
// can be edited, so `read` and `write` leave that out too.
struct ScriptComponent {
    using Value = ScriptState;

    static Value copy(const World& world, Rect /*area*/) { return world.script; }
    static void paste(const Value& value, World& world, const Placement& /*placement*/) {
        if (value != Value{}) world.script = value;
    }
    static Value turned(const Value& value, const CellMap& /*place*/) { return value; }
    static Value halved(const Value& value, const CellTest& /*is_kept*/) { return value; }
    static void hash(const World& world, const AddToHash& add);
    static std::size_t bytes(const Value& value) { return value.data.view().size(); }
    static Value read(JsonFields& fields, Size cells, const Unpack& unpack);
    static void write(const Value& value, nlohmann::ordered_json& out, const Pack& pack);
    static void abridge(Value& /*value*/) {}
};

// Returns a script's text as a world keeps it, whatever editor wrote it. Throws Error if it is too long, or
// is not text.
std::string tidy_source(std::string_view text);
// A source is one text, or a list of lines.
std::string read_source(JsonValue value);
nlohmann::ordered_json write_source(std::string_view source);

}  // namespace scree
