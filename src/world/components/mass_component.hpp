#pragma once

#include "component.hpp"

namespace scree {

// The mass component holds the point masses.
struct MassComponent {
    using Value = std::vector<PointMass>;

    static Value copy(const World& world, Rect area);
    static void paste(const Value& value, World& world, const Placement& placement);
    static Value turned(const Value& value, const CellMap& place);
    static Value halved(const Value& value, const CellTest& is_kept);
    static void hash(const World& world, const AddToHash& add);
    static std::size_t bytes(const Value& value) { return value.size() * sizeof(PointMass); }
    static Value read(JsonFields& fields, Size cells, const Unpack& unpack);
    static void write(const Value& value, nlohmann::ordered_json& out, const Pack& pack);
    static void abridge(Value& /*value*/) {}
};

}  // namespace scree
