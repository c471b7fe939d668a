#include "body_pass.hpp"

#include <bit>
#include "debris/terrain_masks.hpp"
#include "densities.hpp"
#include "grid/speed.hpp"
#include "threads/slices.hpp"

#include "bodies/membership.hpp"
#include "joints.hpp"
#include "shatter.hpp"

namespace scree {
namespace {

// A body that keeps within this many cells of one place is still.
constexpr float stillness = 0.35F;

bool is_busy_in(const World& world, Rect cells) {
    return any_tile_in(cells.clipped(Rect::of(world.size())), [&](Tile tile) {
        return world.activity.is_busy(tile) || world.air.moving.contains(tile);
    });
}

// Updates a body after other passes have changed its cells, which may have burnt, melted or rusted.
void keep_up_with_cells(World& world, int index, WorkBudget& budget) {
    constexpr Work work_of_a_cell = 30;
    Body& body = world.body_set[index];
    const auto is_gone = [&](const Member& each) {
        if (world.materials().rigid().contains(world.material_at(each.at))) return false;
        world.body_cells.erase(each.at);
        return true;
    };
    const bool shrunk = std::erase_if(body.members, is_gone) > 0;
    body.remeasure();
    if (shrunk) {
        body.wake();
        budget.spend(work_of_a_cell * std::ssize(body.members));
    }
    if (body.members.empty()) return;
    auto pieces = pieces_of(body.members);
    if (pieces.size() == 1 && (!shrunk || body.members.size() >= least_piece)) {
        body.shape = std::make_shared<BodyShape>(world, body.members);
        return;
    }
    const int first_piece = world.body_set.count();
    // Where debris falls, a crumb keeps its material. Otherwise it turns to grains.
    std::erase_if(pieces, [&](const std::vector<Member>& piece) {
        if (!world.settings().debris || world.settings().collapse || piece.size() >= least_piece)
            return false;
        for (const Member& each : piece) set_loosened(world, each.at, true);
        return true;
    });
    break_up(world, index, std::move(pieces));
    for (int piece = first_piece; piece < world.body_set.count(); ++piece)
        world.body_set[piece].shape = std::make_shared<BodyShape>(world, world.body_set[piece].members);
}

void keep_up_with_cells(World& world, ThreadPool& pool, WorkBudget& budget, int first = 0) {
    constexpr std::size_t least_bodies = 16;
    const std::span bodies = std::span(world.body_set.bodies).subspan(static_cast<std::size_t>(first));
    const auto check = [&](const Body& body, std::vector<int>& changed) {
        const bool may_differ = !body.sleeps() || is_busy_in(world, body.bounds);
        if (!body.members.empty() && (!body.shape || (may_differ && !body.shape->fits(world, body.members))))
            changed.push_back(static_cast<int>(&body - world.body_set.bodies.data()));
    };
    for (const int index : sliced(pool, bodies, least_bodies).gather<int>(check))
        keep_up_with_cells(world, index, budget);
    world.body_set.tidy();
}

// Returns the ticks between checks of a sleeping body. The more the sleepers cost, the longer the period.
std::uint64_t ticks_between_looks(const World& world) {
    constexpr std::uint64_t fewest = 4;
    Work work = 0;
    for (const Body& body : world.body_set.bodies) {
        if (body.sleeps()) work += work_of_forces(body) + 2 * body.bounds.size().area();
    }
    // The period is a power of two, so that changing it does not make a body miss its turn again and again.
    return std::max(
        fewest,
        std::bit_ceil(static_cast<std::uint64_t>(work / scaled_to(world.size(), work_limits::watching))));
}

// A sleeper wakes when the forces on it, or the solids and powders about it, are no longer what they were.
void watch_sleeper(World& world, Body& body, ForceScratch& room) {
    if (!body.sleeps()) {
        ++body.still;
        body.stop();
        body.burden = forces_on(world, body, {}, room).wrench;
        body.neighbours = digest_of_neighbours(world, body);
        return;
    }
    const Wrench now = forces_on(world, body, {}, room).wrench;
    const float change = (now.force - body.burden.force).length() +
                         std::abs(now.torque - body.burden.torque) / body.shape->radius;
    if (change > 0.06F * body.shape->mass * body_gravity) {
        body.still = 0;
    } else if (digest_of_neighbours(world, body) != body.neighbours) {
        body.wake();
    }
}

void report_blow(World& world, const Body& body, Blow blow) {
    constexpr float least_speed = 0.4F;  // cells a tick
    if (blow.speed < least_speed) return;
    const MaterialId material = body.shape->ids[body.shape->ids.size() / 2];
    world.events.push_back({Event::Knock, blow.at.cell(), std::lround(body.shape->mass / density_of_water),
                            material, static_cast<int>(blow.speed * one_cell)});
    if (blow.speed > body.shape->shatters_at)
        world.events.push_back({Event::Break, blow.at.cell(), std::ssize(body.members), material});
}

}  // namespace

void BodyPass::run(const Tick& tick) {
    World& world = tick.world;
    ThreadPool& pool = tick.pool;
    if (!world.settings().collapse) collapse_.forget();
    if (world.body_set.bodies.empty() && !world.settings().collapse) return ground_.forget();
    WorkBudget budget(scaled_to(world.size(), work_limits::turns));
    keep_up_with_cells(world, pool, budget);
    ground_.catch_up(world);
    if (world.settings().collapse) {
        const int first_new = world.body_set.count();
        budget.spend(collapse_.run(world, ground_));
        keep_up_with_cells(world, pool, budget, first_new);
        ground_.catch_up(world);
    }
    check_joints(world);
    watch_sleepers(world, pool);
    if (std::ranges::all_of(world.body_set.bodies, &Body::sleeps)) return;

    turns_.plan(world, ground_, pool, budget);
    solve_bodies(world, turns_.parts(), pool);
    place_bodies(tick, scaled_to(world.size(), work_limits::placing) + budget.left());
    work_joints(world);
    for (int index = 0; const SolverBody& part : turns_.parts()) {
        const Body& body = world.body_set[index];
        if (body.shape) report_blow(world, body, part.blow);
        if (body.shape && part.blow.speed > body.shape->shatters_at) shatter_body(world, index, part.blow.at);
        ++index;
    }
    world.body_set.tidy();
    world.activity.catch_up();
}

void BodyPass::watch_sleepers(World& world, ThreadPool& pool) {
    constexpr std::size_t least_bodies = 4;
    const std::uint64_t period = ticks_between_looks(world);
    std::vector<Body*> due;
    for (std::uint64_t turn = world.counters.tick; Body & body : world.body_set.bodies) {
        const bool has_turn = ++turn % period == 0;
        if (body.still == ticks_to_sleep) due.push_back(&body);
        if (!body.sleeps()) continue;
        body.unwatched = body.unwatched || is_busy_in(world, surroundings_of(world, body));
        if (has_turn && std::exchange(body.unwatched, false)) due.push_back(&body);
    }
    sliced(pool, due, least_bodies).for_each_slice([&](std::span<Body*> bodies) {
        ForceScratch room;
        for (Body* const body : bodies) watch_sleeper(world, *body, room);
    });
}

void BodyPass::place_bodies(const Tick& tick, Work budget) {
    std::vector<Body*> waiting;
    for (auto part = turns_.parts().begin(); Body & body : tick.world.body_set.bodies) {
        const bool has_turn = part++->has_turn;
        if (body.sleeps()) continue;
        body.unwatched = true;
        tick.world.activity.keep_busy(body.bounds.middle());
        if (!has_turn) continue;
        waiting.push_back(&body);
        const float moved = travel_between(*body.shape, body.resting, body.pose);
        body.still = moved > stillness || body.behind ? 0 : body.still + 1;
        if (body.still == 0) body.resting = body.pose;
    }
    placer_.run(tick, turns_.parts(), std::move(waiting), budget);
}

}  // namespace scree
