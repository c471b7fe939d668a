#pragma once

#include "component.hpp"
#include "particle.hpp"

namespace scree {

// The particle component holds the cells that are in flight. They go only with a whole world.
struct ParticleComponent {
    struct Value {
        std::vector<std::string> materials;  // The particles hold indices into this list, in place of ids.
        std::vector<Particle> particles;

        friend bool operator==(const Value&, const Value&) = default;
    };

    static Value copy(const World& world, Rect area);
    static void paste(const Value& value, World& world, const Placement& placement);
    static Value turned(const Value& value, const CellMap& place);
    static Value halved(const Value& value, const CellTest& is_kept);
    static void hash(const World& world, const AddToHash& add);
    static std::size_t bytes(const Value& value) { return value.particles.size() * sizeof(Particle); }
    static Value read(JsonFields& fields, Size cells, const Unpack& unpack);
    static void write(const Value& value, nlohmann::ordered_json& out, const Pack& pack);
    static void abridge(Value& value) { value = {}; }
};

}  // namespace scree
