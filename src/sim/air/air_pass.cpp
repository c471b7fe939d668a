#include "air_pass.hpp"

#include "cell_kernels.hpp"
#include "grid/shared_tiles.hpp"
#include "solver.hpp"

namespace scree {

void AirPass::run(const Tick& tick) {
    World& world = tick.world;
    ThreadPool& pool = tick.pool;
    const bool sleep = tick.tuning.sleep;
    // In cells. The margin exceeds both how far a tick's steps can carry a change and the thickest wall that
    // can burst.
    constexpr Point influence{20, 20};
    constexpr int steps = 2;
    Air& air = world.air;
    air.unsurveyed.insert(world.activity.awake());
    world.activity.redraw(stormy_);
    stormy_.clear();
    vessels_.run(world);
    if (!world.settings().air || (air.moving.empty() && air.held.empty())) return;

    survey_rooms(world, air.held.grown(influence), air.moving, pool);
    TileSet work = air.moving.grown(influence);
    if (!sleep) work.fill();
    survey_rooms(world, work.grown(influence), air.moving, pool);
    air.moving.clear();
    air.held.erase(work);
    air.loaded.erase(work);

    TileSet changed(world.size());
    TileSet windy(world.size());
    const bool open_edges = world.settings().edges == Edges::Open;
    for (int step = 1; step <= steps; ++step) {
        for_each_shared(work, pool, [&](Tile tile) { air_solver::accelerate(air, tile); });
        for_each_shared(work, pool, [&](Tile tile) {
            const air_solver::Outcome outcome = air_solver::move_air(air, tile, open_edges);
            if (outcome.changed) changed.insert(tile);
            if (outcome.changed_a_unit && air_cells::feels_pressure(world, tile))
                world.activity.wake_reactions(tile.cells().grown(block_side));
            if (step < steps) return;
            if (outcome.may_go_on) air.moving.insert(tile);
            if (outcome.most_pressure > 0) air.held.insert(tile);
            if (outcome.most_pressure >= air_unit) air.loaded.insert(tile);
            if (outcome.most_flow >= least_felt_flow) windy.insert(tile);
            if (outcome.most_flow >= least_seen_flow) stormy_.insert(tile);
        });
    }
    air.near_pressure = air.loaded.grown({1, 1});
    world.activity.note_air(changed);
    world.activity.note_work(work);
    world.activity.redraw(stormy_);
    if (!air.loaded.empty()) {
        world.grid.use(HeatPlane);  // boiling points have moved
        break_walls(world, pool);
    }
    blow_cells(world, windy, marks_.view(), pool);
    world.activity.catch_up();
}

}  // namespace scree
