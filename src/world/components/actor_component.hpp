#pragma once

#include "component.hpp"

namespace scree {

// The actor component holds the people and animals. Each goes with the cell that its feet are in.
struct ActorComponent {
    using Value = std::vector<Actor>;

    static Value copy(const World& world, Rect area);
    static void paste(const Value& value, World& world, const Placement& placement);
    static Value turned(const Value& value, const CellMap& place);
    static Value halved(const Value& value, const CellTest& is_kept);
    static void hash(const World& world, const AddToHash& add);
    static std::size_t bytes(const Value& value) { return value.size() * sizeof(Actor); }
    static Value read(JsonFields& fields, Size cells, const Unpack& unpack);
    static void write(const Value& value, nlohmann::ordered_json& out, const Pack& pack);
    static void abridge(Value& /*value*/) {}
};

// Adds the actor unless it is outside the world, or the world is full, which the player is then told.
void add_actor(World& world, const Actor& actor);

}  // namespace scree
