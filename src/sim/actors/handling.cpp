#include "handling.hpp"

#include <functional>

#include "components/actor_component.hpp"
#include "staircase.hpp"
#include "viewpoint.hpp"

namespace scree {

std::uint16_t thoughts_between_litters(const Species& species, std::uint64_t roll) {
    const double share = 0.6 + 0.8 * static_cast<double>(roll >> 40U & 255U) / 255;
    return static_cast<std::uint16_t>(std::min(species.breeds * share / ticks_a_thought, 65'535.0));
}

Actor new_actor(SpeciesId species, Point feet, std::uint64_t roll) {
    return {.place = Actor::middle_of(feet),
            .variety = static_cast<std::uint16_t>(roll),
            .belly = Actor::full_belly * 6 / 10,
            .barren = thoughts_between_litters(all_species()[species], roll),
            .species = species,
            .facing = static_cast<std::int8_t>((roll >> 16U & 1U) != 0 ? 1 : -1)};
}

void spawn_actor(World& world, SpeciesId species, Point feet) {
    constexpr int deepest = 12;  // cells
    const std::uint64_t roll = world.dice(Purpose::Paint).turn(world.counters.paintings).roll(feet);
    world.counters.count_a_painting();
    if (!world.size().contains(feet)) return world.notify("an actor outside the world is left out");
    for (Point at = feet; world.size().contains(at) && Rect::of(feet).grown(deepest).contains(at);
         at = at - world.frame().down) {
        if (is_an_obstacle(world.materials()[world.material_at(at)])) continue;
        feet = at;
        break;
    }
    // A world has one character, so a new one takes its place.
    if (all_species()[species].gait == Gait::Steered) {
        std::erase_if(world.actors, std::mem_fn(&Actor::is_steered));
        world.player = {};
    }
    add_actor(world, new_actor(species, feet, roll));
}

std::optional<std::size_t> actor_at(const World& world, Point cell) {
    for (std::size_t index = world.actors.size(); index-- > 0;) {
        if (world.actors[index].bounds(world.frame()).grown(2).contains(cell)) return index;
    }
    return std::nullopt;
}

bool tug_actor(World& world, const Tug& command) {
    if (command.from) {
        for (Actor& actor : world.actors) actor.held = 0;
        if (const std::optional<std::size_t> index = actor_at(world, *command.from))
            world.actors[*index].held = 1;
    }
    const auto held = std::ranges::find_if(world.actors, [](const Actor& each) { return each.held > 0; });
    if (held == world.actors.end()) return false;
    held->held = 3;
    held->stun(12);
    const Vec gap = Vec::of(command.to - held->centre(world.frame()));
    held->set_velocity(
        ((gap * 0.4F).no_longer_than(float{Actor::top_speed} / Actor::unit) * Actor::unit).cell());
    return true;
}

void push_actor(Actor& actor, Vec gain) {
    actor.set_velocity(actor.velocity() + (gain * Actor::unit).cell());
    if (actor.stance == Actor::Stance::Climbing) actor.stance = Actor::Stance::Falling;
}

void blast_actors(World& world, Point centre, float fireball) {
    constexpr int thickest_cover = 3;  // cells
    const float range = 3 * fireball + 12;
    for (Actor& actor : world.actors) {
        const Point target = actor.centre(world.frame());
        const Vec apart = Vec::of(target - centre);
        const float distance = apart.length();
        if (distance >= range) continue;
        int cover = 0;
        walk_staircase(centre, target - centre, [&](Point at) {
            if (!world.size().contains(at)) return false;
            const MaterialId id = world.material_at(at);
            cover += world.materials().unbreakable().contains(id) ? thickest_cover
                     : id >= world.materials().first_solid()      ? 1
                                                                  : 0;
            return cover < thickest_cover;
        });
        if (cover >= thickest_cover) continue;
        const float force = 1 - distance / range;
        push_actor(actor, (apart * (1 / std::max(distance, 1.F)) - Vec::of(world.frame().down) * 0.8F) *
                              (5 * force));
        actor.hurt(static_cast<int>(1700 * force * force * force));
        actor.stun(60);
        if (distance < fireball) actor.ignite();
    }
}

}  // namespace scree
