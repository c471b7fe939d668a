#include "body_pass.hpp"

#include <bit>
#include "debris/terrain_masks.hpp"
#include "grid/speed.hpp"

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
    if (body.members.empty() || (body.shape && body.shape->fits(world, body.members))) return;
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

void keep_up_with_cells(World& world, WorkBudget& budget, int first = 0) {
    for (int index = first, end = world.body_set.count(); index < end; ++index) {
        const Body& body = world.body_set[index];
        if (!body.shape || !body.sleeps() || is_busy_in(world, body.bounds))
            keep_up_with_cells(world, index, budget);
    }
    world.body_set.tidy();
}

void stop(Body& body) {
    body.velocity = {};
    body.spin = 0;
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

// Returns how far the body's pose has run ahead of its drawn cells, in cells.
float lead_of(const Body& body) {
    return body.shape ? travel_between(*body.shape, body.drawn, body.pose) : 0;
}

void report_blow(World& world, const Body& body, Blow blow) {
    constexpr float least_speed = 0.4F;  // cells a tick
    constexpr float density_of_water = 1000;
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
    keep_up_with_cells(world, budget);
    ground_.catch_up(world);
    if (world.settings().collapse) {
        const int first_new = world.body_set.count();
        budget.spend(collapse_.run(world, ground_));
        keep_up_with_cells(world, budget, first_new);
        ground_.catch_up(world);
    }
    check_joints(world);
    watch_sleepers(world);
    if (std::ranges::all_of(world.body_set.bodies, &Body::sleeps)) return;

    turns_.plan(world, ground_, pool, budget);
    solve_bodies(world, turns_.parts());
    WorkBudget placing(scaled_to(world.size(), work_limits::placing) + budget.left());
    place_bodies(world, tick.moving_pools, placing);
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

// A sleeper wakes when the forces on it, or the solids and powders about it, are no longer what they were.
void BodyPass::watch_sleepers(World& world) {
    const std::uint64_t period = ticks_between_looks(world);
    for (std::uint64_t turn = world.counters.tick; Body & body : world.body_set.bodies) {
        const bool has_turn = ++turn % period == 0;
        if (body.still == ticks_to_sleep) {
            ++body.still;
            stop(body);
            body.burden = forces_on(world, body, {}, room_).wrench;
            body.neighbours = digest_of_neighbours(world, body);
            continue;
        }
        if (!body.sleeps()) continue;
        body.unwatched = body.unwatched || is_busy_in(world, surroundings_of(world, body));
        if (!has_turn || !std::exchange(body.unwatched, false)) continue;
        const Wrench now = forces_on(world, body, {}, room_).wrench;
        const float change = (now.force - body.burden.force).length() +
                             std::abs(now.torque - body.burden.torque) / body.shape->radius;
        if (change > 0.06F * body.shape->mass * body_gravity) {
            body.still = 0;
        } else if (digest_of_neighbours(world, body) != body.neighbours) {
            body.wake();
        }
    }
}

void BodyPass::place_bodies(World& world, MovingPools& pools, WorkBudget& budget) {
    const auto part_of = [&](const Body* body) -> const SolverBody& {
        return turns_.parts()[static_cast<std::size_t>(body - world.body_set.bodies.data())];
    };
    std::vector<Body*> waiting;
    for (Body& body : world.body_set.bodies) {
        if (body.sleeps()) continue;
        body.unwatched = true;
        world.activity.keep_reacting(body.bounds.middle());
        if (!part_of(&body).has_turn) continue;
        waiting.push_back(&body);
        const float moved = travel_between(*body.shape, body.resting, body.pose);
        body.still = moved > stillness || body.behind ? 0 : body.still + 1;
        if (body.still == 0) body.resting = body.pose;
    }
    // The lowest bodies go first, since most are falling. A blocked body waits for the other to move.
    const Vec down = Vec::of(world.frame().down);
    std::ranges::stable_sort(waiting, std::greater{},
                             [&](const Body* body) { return dot(Vec::of(body->bounds.middle()), down); });
    const auto terms = [&](const Body* body, bool insists) {
        return BodyRasteriser::Terms{insists, !part_of(body).moves || !part_of(body).edges.empty(), pools,
                                     budget};
    };
    // Returns whether the body is done with for this tick.
    const auto place = [&](Body* body, bool insists) {
        const BodyRasteriser::Outcome outcome = rasteriser_.place(world, *body, terms(body, insists));
        body->behind = outcome == BodyRasteriser::Outcome::Behind;
        if (body->behind) body->still = 0;
        return outcome != BodyRasteriser::Outcome::Blocked;
    };
    // Bodies that are far from their cells get further tries. Even in a large world, a heap's tries may cost
    // only in proportion to the heap.
    Work first_tries = 0;
    for (const Body* const body : waiting) first_tries += work_of_step(*body);
    WorkBudget tries(std::max(work_limits::placing, first_tries / 4));
    const auto may_try_again = [&](const Body* body) {
        return lead_of(*body) > 1 && tries.try_spend(work_of_step(*body)) &&
               budget.try_spend(work_of_step(*body));
    };
    std::erase_if(waiting, [&](Body* body) { return place(body, false); });
    // A chain, such as a weight on a lever under a crate, comes undone from its free end, wherever that is.
    do {
        std::ranges::reverse(waiting);
    } while (std::erase_if(waiting, [&](Body* body) { return may_try_again(body) && place(body, false); }) >
             0);
    std::erase_if(waiting, [&](Body* body) {
        budget.spend(work_of_step(*body) / 2);
        return place(body, true);
    });
    // A ring, such as a crate in a falling box, has no free end. Its bodies take turns to go a cell.
    constexpr int most_rounds = 24;
    bool any_moved = true;
    for (int round = 0; round < most_rounds && std::exchange(any_moved, false); ++round) {
        for (Body* const body : waiting)
            any_moved =
                (may_try_again(body) && rasteriser_.edge_on(world, *body, terms(body, true))) || any_moved;
    }
    for (Body* const body : waiting) {
        // The player sees a body's cells, so its pose may not wander off without them.
        constexpr float furthest_lead = 3;  // cells
        if (!body->shape || lead_of(*body) <= furthest_lead + 2 * pace_of(*body)) continue;
        body->pose = body->drawn;
        stop(*body);
    }
}

}  // namespace scree
