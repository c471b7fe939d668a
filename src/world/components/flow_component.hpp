#pragma once

#include "component.hpp"

namespace scree {

// The flow component holds the blocks that have any flow, and the liquid in store. Blocks cannot be shifted,
// turned or halved, so they go only with a whole world; liquid that arrives without them starts from rest.
struct FlowComponent {
    // Files store these bytes as they are.
    struct Entry {
        std::int16_t x = 0;
        std::int16_t y = 0;
        std::array<float, flow_plane_count> numbers{};
        FlowMarks marks;

        friend bool operator==(const Entry&, const Entry&) = default;
    };
    struct Stored {
        Point at;
        std::string material;
        std::string of;
        int cells = 0;

        friend bool operator==(const Stored&, const Stored&) = default;
    };
    struct Value {
        Size world;  // This is the size that the entries are for.
        std::vector<Entry> entries;
        std::vector<Stored> store;

        friend bool operator==(const Value&, const Value&) = default;
    };

    static Value copy(const World& world, Rect area);
    static void paste(const Value& value, World& world, const Placement& placement);
    static Value turned(const Value& value, const CellMap& place);
    static Value halved(const Value& /*value*/, const CellTest& /*is_kept*/) { return {}; }
    static void hash(const World& world, const AddToHash& add);
    static std::size_t bytes(const Value& value) {
        return value.entries.size() * sizeof(Entry) + value.store.size() * sizeof(Stored);
    }
    static Value read(JsonFields& fields, Size cells, const Unpack& unpack);
    static void write(const Value& value, nlohmann::ordered_json& out, const Pack& pack);
    static void abridge(Value& value) { value = {{}, {}, std::move(value.store)}; }
};

}  // namespace scree
