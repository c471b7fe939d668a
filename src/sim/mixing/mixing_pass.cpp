#include "mixing_pass.hpp"

namespace scree {

void MixingPass::run(const Tick& tick) {
    World& world = tick.world;
    if (!world.settings().flow || !world.present.meets(world.materials().flowing())) return;
    world.activity.catch_up();
    if (world.activity.busy().empty()) return;
    soak(world, tick.pool);
    blend_liquids(world, tick.pool);
}

}  // namespace scree
