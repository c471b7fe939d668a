#include "actor_component.hpp"

#include <fmt/core.h>

#include <cstring>

#include "json/json_writer.hpp"

namespace scree {
namespace {

// Files and hashes name the species, and their actors hold indices into that list.
struct NamedActors {
    explicit NamedActors(std::vector<Actor> actors) {
        for (Actor& actor : actors) {
            const auto index = std::ranges::find(kinds, actor.kind().name) - kinds.begin();
            if (index == std::ssize(kinds)) kinds.push_back(actor.kind().name);
            actor.species = static_cast<SpeciesId>(index);
        }
        const auto* const first = reinterpret_cast<const std::uint8_t*>(actors.data());
        bytes.assign(first, first + ActorComponent::bytes(actors));
    }

    std::vector<std::string> kinds;
    std::vector<std::uint8_t> bytes;
};

bool is_sound(const Actor& actor, Size cells, std::size_t kinds) {
    return actor.species < kinds && cells.contains(actor.feet()) && std::abs(actor.facing) == 1 &&
           std::abs(actor.rising) <= 1 && actor.health >= 0 && actor.health <= Actor::full_health &&
           actor.belly <= Actor::full_belly && actor.fading <= Actor::ticks_to_fade &&
           std::max(std::abs(actor.speed_x), std::abs(actor.speed_y)) <= Actor::top_speed &&
           actor.stance <= Actor::Stance::Flying && actor.aim <= Actor::Aim::Eat;
}

}  // namespace

void add_actor(World& world, const Actor& actor) {
    if (world.actors.size() >= limits::actors)
        return world.notify(fmt::format("a world holds {} people and animals at most", limits::actors));
    if (world.size().contains(actor.feet())) world.actors.push_back(actor);
}

ActorComponent::Value ActorComponent::copy(const World& world, Rect area) {
    Value actors;
    for (const Actor& actor : world.actors) {
        if (area.contains(actor.feet()))
            actors.emplace_back(actor).place = actor.place - area.first() * Actor::unit;
    }
    return actors;
}

void ActorComponent::paste(const Value& value, World& world, const Placement& placement) {
    std::erase_if(world.actors, [&](const Actor& each) { return placement.cleared.contains(each.feet()); });
    for (Actor actor : value) {
        actor.place = actor.place + placement.corner * Actor::unit;
        add_actor(world, actor);
    }
}

ActorComponent::Value ActorComponent::turned(const Value& value, const CellMap& place) {
    const bool is_mirrored = (place({1, 0}) - place({})).x < 0;
    Value actors = value;
    for (Actor& actor : actors) {
        actor.place = Actor::middle_of(place(actor.feet()));
        actor.set_velocity({});
        if (is_mirrored) actor.facing = static_cast<std::int8_t>(-actor.facing);
    }
    return actors;
}

ActorComponent::Value ActorComponent::halved(const Value& value, const CellTest& /*is_kept*/) {
    return turned(value, [](Point at) { return Point{at.x / 2, at.y / 2}; });
}

void ActorComponent::hash(const World& world, const AddToHash& add) {
    if (world.actors.empty()) return;
    const NamedActors named(world.actors);
    for (const std::string& kind : named.kinds) add(kind);
    add({reinterpret_cast<const char*>(named.bytes.data()), named.bytes.size()});
}

ActorComponent::Value ActorComponent::read(JsonFields& fields, Size cells, const Unpack& unpack) {
    const auto object = fields.take("actors");
    if (!object) return {};
    JsonFields keys(*object);
    std::vector<SpeciesId> kinds;
    for (const JsonValue name : keys.need("kinds").items()) {
        const std::string& text = name.text();
        kinds.push_back(name.blamed([&] { return species_id_of(text); }));
    }
    Value actors(static_cast<std::size_t>(keys.need("count").whole(1, limits::actors)));
    const JsonValue packed = keys.need("bytes");
    const std::vector<std::uint8_t> stored = unpack(packed, static_cast<std::int64_t>(bytes(actors)));
    std::memcpy(static_cast<void*>(actors.data()), stored.data(), stored.size());
    keys.warn_of_the_rest();
    for (Actor& actor : actors) {
        if (!is_sound(actor, cells, kinds.size())) packed.fail("the actors are damaged");
        actor.species = kinds[actor.species];
    }
    return actors;
}

void ActorComponent::write(const Value& value, JsonOut& out, const Pack& pack) {
    if (value.empty()) return;
    const NamedActors named(value);
    out["actors"] = {{"kinds", named.kinds}, {"count", value.size()}, {"bytes", pack(named.bytes)}};
}

}  // namespace scree
