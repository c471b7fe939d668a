#include "actor_pass.hpp"

#include "components/actor_component.hpp"
#include "viewpoint.hpp"

namespace scree {
namespace {

void leave_remains(const Viewpoint& view) {
    const Actor& actor = view.actor;
    const Dice dice(view.roll(Viewpoint::Question::Remains), 0, Purpose::Actors);
    for (int index = 0; const std::string& material : view.kind.leaves) {
        const std::string_view left = actor.burning > 0 && material != "bone" ? ashes_of_an_actor
                                      : actor.chill >= Actor::frozen_stiff    ? ice_of_an_actor
                                                                              : material;
        drop_from(view, left, dice.roll({index++, 0}));
    }
}

void take_turn(Viewpoint& view) {
    Actor& actor = view.actor;
    if (actor.is_alive() && view.is_due(ticks_a_feeling)) feel(view);
    if (actor.is_alive() && view.is_due(ticks_a_thought)) think(view);
    if (actor.fading > 0) move_actor(view);
    ++actor.age;
    for (std::uint8_t* const ticks : {&actor.stunned, &actor.tingling, &actor.wincing, &actor.held}) {
        if (*ticks > 0) --*ticks;
    }
    if (actor.is_alive()) {
        if (actor.burning > 0) --actor.burning;
    } else if (actor.fading > 0 && view.exists({})) {
        actor.fading = view.kind.fragile ? 0 : static_cast<std::uint8_t>(actor.fading - 1);
        if (actor.fading == 0) leave_remains(view);
    }
}

}  // namespace

void ActorPass::run(const Tick& tick) {
    World& world = tick.world;
    if (world.actors.empty()) return;
    if (std::exchange(materials_, world.shared_materials()) != world.shared_materials())
        habitat_.emplace(*materials_);
    crowd_.sort(world);
    std::vector<Actor> newborn;
    const ActorContext context{world, *habitat_, crowd_, world.dice(Purpose::Actors), newborn};
    TileSet visited(world.size());
    for (int index = 0; Actor & actor : world.actors) {
        visited.insert(Tile::of(actor.feet()));
        Viewpoint view(context, actor, index++);
        take_turn(view);
    }
    std::erase_if(world.actors,
                  [&](const Actor& each) { return each.fading == 0 || !world.size().contains(each.feet()); });
    for (const Actor& young : newborn) add_actor(world, young);
    world.activity.note_work(visited);
    world.activity.catch_up();
}

}  // namespace scree
