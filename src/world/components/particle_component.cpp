#include "particle_component.hpp"

#include <cstring>

#include "json/json_writer.hpp"

namespace scree {
namespace {

std::string_view particle_bytes(const std::vector<Particle>& particles) {
    return {reinterpret_cast<const char*>(particles.data()), particles.size() * sizeof(Particle)};
}

bool is_sound(const Particle& particle, Size cells, std::size_t materials) {
    const auto is_within = [](Vec vector, float bound) {
        return std::abs(vector.x) <= bound && std::abs(vector.y) <= bound;
    };
    return is_within(particle.at, limits::world_side) && cells.contains(particle.at.cell()) &&
           is_within(particle.velocity, 2 * fastest_particle) && particle.energy >= -most_energy &&
           particle.energy <= most_energy && particle.substance.id < materials &&
           particle.substance.of < materials;
}

}  // namespace

ParticleComponent::Value ParticleComponent::copy(const World& world, Rect area) {
    if (area != Rect::of(world.size())) return {};
    Value value{{}, world.particles};
    std::array<std::optional<MaterialId>, 256> indices;
    for (Particle& particle : value.particles) {
        for (MaterialId* const id : {&particle.substance.id, &particle.substance.of}) {
            std::optional<MaterialId>& index = indices[*id];
            if (!index) {
                index = static_cast<MaterialId>(value.materials.size());
                value.materials.push_back(world.materials()[*id].name);
            }
            *id = *index;
        }
    }
    return value;
}

void ParticleComponent::paste(const Value& value, World& world, const Placement& placement) {
    std::erase_if(world.particles,
                  [&](const Particle& each) { return placement.cleared.contains(each.at.cell()); });
    std::vector<MaterialId> ids;
    for (const std::string& name : value.materials) {
        ids.push_back(world.materials().find(name).value_or(empty_id));
        world.present.insert(ids.back());
    }
    for (Particle particle : value.particles) {
        if (placement.corner != Point{}) particle.at = particle.at + Vec::of(placement.corner);
        particle.substance = {ids[particle.substance.id], ids[particle.substance.of]};
        if (particle.substance.id != empty_id && world.size().contains(particle.at.cell()) &&
            world.particles.size() < most_particles)
            world.particles.push_back(particle);
    }
}

ParticleComponent::Value ParticleComponent::turned(const Value& value, const CellMap& place) {
    const Vec right = Vec::of(place({1, 0}) - place({}));
    const Vec down = Vec::of(place({0, 1}) - place({}));
    Value made = value;
    for (Particle& each : made.particles) {
        each.at = Vec::of(place(each.at.cell()));
        each.velocity = right * each.velocity.x + down * each.velocity.y;
    }
    return made;
}

ParticleComponent::Value ParticleComponent::halved(const Value& value, const CellTest& is_kept) {
    Value made = value;
    std::erase_if(made.particles, [&](const Particle& each) { return !is_kept(each.at.cell()); });
    for (Particle& each : made.particles) each.at = Vec::of({each.at.cell().x / 2, each.at.cell().y / 2});
    return made;
}

void ParticleComponent::hash(const World& world, const AddToHash& add) {
    const Value value = copy(world, Rect::of(world.size()));
    for (const std::string& name : value.materials) add(name);
    if (!value.particles.empty()) add(particle_bytes(value.particles));
}

ParticleComponent::Value ParticleComponent::read(JsonFields& fields, Size cells, const Unpack& unpack) {
    const auto object = fields.take("particles");
    if (!object) return {};
    JsonFields keys(*object);
    Value value;
    for (const JsonValue name : keys.need("materials").items()) {
        if (value.materials.size() > limits::materials) name.fail("there are too many materials");
        value.materials.push_back(name.text());
    }
    value.particles.resize(static_cast<std::size_t>(keys.need("count").whole(1, most_particles)));
    const JsonValue packed = keys.need("bytes");
    const std::vector<std::uint8_t> bytes = unpack(packed, std::ssize(particle_bytes(value.particles)));
    std::memcpy(static_cast<void*>(value.particles.data()), bytes.data(), bytes.size());
    keys.warn_of_the_rest();
    for (const Particle& particle : value.particles) {
        if (!is_sound(particle, cells, value.materials.size())) packed.fail("the particles are damaged");
    }
    return value;
}

void ParticleComponent::write(const Value& value, JsonOut& out, const Pack& pack) {
    if (const std::string_view bytes = particle_bytes(value.particles); !bytes.empty()) {
        out["particles"] = {{"materials", value.materials},
                            {"count", value.particles.size()},
                            {"bytes", pack({bytes.begin(), bytes.end()})}};
    }
}

}  // namespace scree
