#pragma once

#include "component.hpp"

namespace scree {

// The awaited component names the materials that a crowded world's changes have waited for. They go only with
// a whole world.
struct AwaitedComponent {
    using Value = std::vector<std::string>;

    static Value copy(const World& world, Rect area);
    static void paste(const Value& value, World& world, const Placement& placement);
    static Value turned(const Value& value, const CellMap& /*place*/) { return value; }
    static Value halved(const Value& value, const CellTest& /*is_kept*/) { return value; }
    static void hash(const World& world, const AddToHash& add);
    static std::size_t bytes(const Value& value) { return value.size() * sizeof(std::string); }
    static Value read(JsonFields& fields, Size cells, const Unpack& unpack);
    static void write(const Value& value, nlohmann::ordered_json& out, const Pack& pack);
    static void abridge(Value& value) { value.clear(); }
};

}  // namespace scree
