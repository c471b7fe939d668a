#pragma once

#include "component.hpp"

namespace scree {

// The player component holds the character's gear, and where it is in a jump. Stamps leave it out.
struct PlayerComponent {
    using Value = Player;

    static Value copy(const World& world, Rect /*area*/) { return world.player; }
    static void paste(const Value& value, World& world, const Placement& /*placement*/) {
        if (value != Value{}) world.player = value;
    }
    static Value turned(const Value& value, const CellMap& /*place*/) { return value; }
    static Value halved(const Value& value, const CellTest& /*is_kept*/) { return value; }
    static void hash(const World& world, const AddToHash& add);
    static std::size_t bytes(const Value& value) { return value.flask.size() * sizeof(Player::Layer); }
    static Value read(JsonFields& fields, Size cells, const Unpack& unpack);
    static void write(const Value& value, nlohmann::ordered_json& out, const Pack& pack);
    static void abridge(Value& /*value*/) {}
};

}  // namespace scree
