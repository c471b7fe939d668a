#include "actor_inks.hpp"

#include "actors/handling.hpp"
#include "text.hpp"

namespace scree {
namespace {

void paint_actor(Actor& actor, const Ink& ink) {
    constexpr double kindling = 300;  // degrees Celsius
    if (ink.heat > 0 || ink.temperature > kindling) {
        if (actor.chill == 0) actor.ignite();
        actor.chill = static_cast<std::uint8_t>(std::max(actor.chill - 10, 0));
    } else if (ink.heat < 0 || ink.temperature.value_or(0) < 0) {
        actor.burning = 0;
        actor.chill = static_cast<std::uint8_t>(std::min(actor.chill + 10, 255));
    }
    if (ink.spark) actor.shock();
    if (ink.crush) actor.hurt(static_cast<int>(Actor::full_health * ink.coverage));
    if (const std::optional<Velocity> blown = ink.wind)
        push_actor(actor, Vec{static_cast<float>(blown->x), static_cast<float>(blown->y)} * 0.1F);
}

}  // namespace

void paint_actors(std::span<const Span> spans, const Ink& ink, World& world) {
    if (world.actors.empty() || spans.empty()) return;
    const Rect painted = bounds_of(spans);
    const bool erases = ink.material && folded(*ink.material) == "empty" && !ink.over;
    std::erase_if(world.actors, [&](Actor& actor) {
        const Rect bounds = actor.bounds(world.frame());
        const auto meets = [&](Rect cells) { return !cells.clipped(bounds).empty(); };
        if (!meets(painted) || std::ranges::none_of(spans, meets, &Span::cells)) return false;
        paint_actor(actor, ink);
        return erases;
    });
}

}  // namespace scree
