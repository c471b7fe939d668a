#include "planet_pass.hpp"

namespace scree {

void PlanetPass::run(const Tick& tick) {
    World& world = tick.world;
    if (!world.has_field() || (world.field.is_built() && world.activity.busy().empty())) return;
    TileSet turned(world.size());
    const bool has_changed = world.field.update(world, turned);
    turned.for_each([&](Tile tile) { world.activity.wake_motion(tile.cells()); });
    for (Body& body : world.body_set.bodies) body.unwatched = body.unwatched || has_changed;
    move_in_the_field(world, marks_.view(), has_changed);
    level_in_the_field(world, marks_.view(), has_changed);
    world.activity.catch_up();
}

}  // namespace scree
