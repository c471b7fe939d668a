#include "flow_pass.hpp"

#include "advection.hpp"
#include "cell_maker.hpp"
#include "foam.hpp"
#include "grains.hpp"
#include "moving_pools.hpp"
#include "projection.hpp"
#include "resting.hpp"
#include "sediment.hpp"
#include "transport.hpp"
#include "waking.hpp"

namespace scree {
namespace {

// Without any liquid that flows, a body has no push.
void leave_bodies(World& world) {
    for (Body& body : world.body_set.bodies) {
        if (!body.sleeps() || !world.has_flow()) body.immersion.reset();
    }
}

bool has_passing_marks(const Flow& flow) {
    bool any = false;
    flow.used.for_each([&](int block) {
        any = any || flow.marks[block].has(FlowMarks::Awake | FlowMarks::Gauged | FlowMarks::Urged |
                                           FlowMarks::Refused);
    });
    return any;
}

}  // namespace

struct FlowPass::Stages {
    explicit Stages(Size world)
        : map(world),
          band(map, world),
          waking(world),
          pockets(world),
          projection(world),
          surface(world),
          transport(world),
          foam(world),
          advection(world) {}

    // The surface moves by the flow that it has just caused. The other way round, waves would grow.
    void move_pools(const FlowContext& context) {
        release_grains(context);
        pockets.find(context);
        std::vector<Ledger> ledgers = open_ledgers(context);
        projection.run(context, pockets, hulls);
        hulls.line_faces(context);
        advection.extend(context);
        const std::span<const SurfaceMove> moves = surface.run(context);
        count_calm(context, moves);
        transport.run(context, pockets, moves, ledgers);
        close_ledgers(context, ledgers);
        carry_sediment(context);
        foam.run(context);
        advection.run(context);
        hulls.clear_faces();
        clear_air(context);
        pockets.share_air(context);
        rest_pools(context, pockets);
    }

    BlockMap map;
    Band band;
    Waking waking;
    Pockets pockets;
    Hulls hulls;
    Projection projection;
    Surface surface;
    Transport transport;
    Foam foam;
    Advection advection;
    bool is_idle = false;  // No mark is left that a tick would change.
};

FlowPass::FlowPass() = default;
FlowPass::~FlowPass() = default;

void FlowPass::run(const Tick& tick) {
    World& world = tick.world;
    tick.moving_pools.clear();
    if (!world.has_flow()) stages_.reset();
    if (!stages_ && world.has_flow() &&
        (world.present.meets(world.materials().flowing()) || has_passing_marks(world.flow)))
        stages_ = std::make_unique<Stages>(world.size());
    world.activity.catch_up();
    const TileSet changed = world.activity.awake();
    if (!stages_ ||
        (stages_->is_idle && changed.empty() && std::ranges::all_of(world.body_set.bodies, &Body::sleeps))) {
        leave_bodies(world);
        return pay_out_store(world);
    }
    // Cells that come out of the store may have a heat of their own.
    for (const StoredLiquid& stored : world.flow.store)
        world.grid.use(CellMaker(world).make(stored.liquid, {}, 0).last_plane());
    world.find_extras(tick.pool);
    stages_->map.begin(world, changed, tick.pool);
    stages_->band.begin(world, tick.pool);
    const FlowContext context(world, stages_->map, stages_->band, tick.pool);
    stages_->waking.run(context, changed);
    renew_marks(context);
    if (stages_->band.wet_runs.empty()) {
        clear_air(context);
    } else {
        world.activity.note_flow(stages_->map.wet_tiles());
        stages_->move_pools(context);
        tick.moving_pools.publish(context);
    }
    stages_->is_idle = stages_->band.wet_runs.empty() && !has_passing_marks(world.flow);
    pay_out_store(world);
    world.activity.catch_up();
}

}  // namespace scree
