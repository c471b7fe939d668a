#include "actor_pass.hpp"

#include "cell_maker.hpp"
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

void burn_fuse(Viewpoint& view) {
    move_actor(view);
    if (++view.actor.age < view.kind.fuse && view.actor.is_alive()) return;
    view.actor.fading = 0;
    World& world = view.world;
    const MaterialId charge =
        view.materials.id_for(world.index().find_built_in(view.kind.leaves.front()).value_or(0));
    if (charge == empty_id || !view.exists({}) || view.id({}) >= view.materials.first_solid()) return;
    Cell cell = CellMaker(world).make({charge}, view.actor.feet(), 0);
    cell.bytes[BurnPlane] = 255;
    world.grid.use(cell.last_plane());
    world.grid.cells().put(world.grid.cells().at(view.actor.feet()), cell);
    world.present.insert(charge);
    world.activity.wake_motion(Rect::of(view.actor.feet()));
}

// The character gets over a blow or a fire sooner than others do, since it is no fun to watch helplessly.
void obey(Viewpoint& view) {
    constexpr std::uint8_t longest_stun = 18;
    constexpr std::uint8_t longest_fire = 80;
    Actor& actor = view.actor;
    actor.stunned = std::min(actor.stunned, longest_stun);
    actor.burning = std::min(actor.burning, longest_fire);
    if (actor.soaked > 0 && view.is_due(ticks_a_feeling)) --actor.soaked;
    const Input input = view.is_helpless() ? Input{} : view.world.input.others;
    actor.held > 0 ? move_actor(view) : steer(view, input);
    if (view.exists({})) use_gear(view, input);
}

void take_turn(Viewpoint& view, bool is_the_character) {
    Actor& actor = view.actor;
    if (view.kind.fuse > 0) {
        actor.held = static_cast<std::uint8_t>(std::max(actor.held - 1, 0));
        return burn_fuse(view);
    }
    if (actor.is_alive() && view.is_due(ticks_a_feeling)) feel(view);
    if (actor.is_alive() && !actor.is_steered() && view.is_due(ticks_a_thought)) think(view);
    if (is_the_character && actor.is_alive()) {
        obey(view);
    } else if (actor.fading > 0) {
        move_actor(view);
    }
    if (actor.is_alive() ? !view.exists({}) : actor.fading == Actor::ticks_to_fade) {
        view.world.events.push_back({Event::Death, actor.feet(), actor.species});
        view.world.player.has_died = view.world.player.has_died || actor.is_steered();
    }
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
    const Actor* const character = world.character();
    TileSet visited(world.size());
    for (int index = 0; Actor & actor : world.actors) {
        visited.insert(Tile::of(actor.feet()));
        Viewpoint view(context, actor, index++);
        take_turn(view, &actor == character);
    }
    std::erase_if(world.actors,
                  [&](const Actor& each) { return each.fading == 0 || !world.size().contains(each.feet()); });
    for (const Actor& young : newborn) add_actor(world, young);
    world.activity.note_work(visited);
    world.activity.catch_up();
}

}  // namespace scree
