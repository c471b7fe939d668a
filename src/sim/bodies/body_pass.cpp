#include "body_pass.hpp"

#include <bit>

#include "joints.hpp"
#include "membership.hpp"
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

// Follows what the other passes have done to its cells: they may have burnt, melted or rusted.
void keep_up_with_cells(World& world, int index, Allowance& allowance) {
    constexpr Work work_of_a_cell = 30;
    Body& body = world.rig[index];
    if (body.members.empty() || (body.form && body.form->fits(world, body.members))) return;
    const auto is_gone = [&](const Member& each) {
        if (world.materials().rigid().contains(world.material_at(each.at))) return false;
        world.body_cells.erase(each.at);
        return true;
    };
    const bool shrunk = std::erase_if(body.members, is_gone) > 0;
    body.remeasure();
    if (shrunk) {
        body.wake();
        allowance.spend(work_of_a_cell * std::ssize(body.members));
    }
    if (body.members.empty()) return;
    auto pieces = pieces_of(body.members);
    if (pieces.size() == 1 && (!shrunk || body.members.size() >= least_piece)) {
        body.form = std::make_shared<Form>(world, body.members);
        return;
    }
    const int first_piece = world.rig.count();
    break_up(world, index, std::move(pieces));
    for (int piece = first_piece; piece < world.rig.count(); ++piece)
        world.rig[piece].form = std::make_shared<Form>(world, world.rig[piece].members);
}

void keep_up_with_cells(World& world, Allowance& allowance, int first = 0) {
    for (int index = first, end = world.rig.count(); index < end; ++index) {
        const Body& body = world.rig[index];
        if (!body.form || !body.sleeps() || is_busy_in(world, body.bounds))
            keep_up_with_cells(world, index, allowance);
    }
    world.rig.tidy();
}

void stop(Body& body) {
    body.velocity = {};
    body.spin = 0;
}

// Many large sleepers are each looked at less often.
std::uint64_t ticks_between_looks(const World& world) {
    constexpr std::uint64_t fewest = 4;
    Work work = 0;
    for (const Body& body : world.rig.bodies) {
        if (body.sleeps()) work += work_of_feeling(body) + 2 * body.bounds.size().area();
    }
    // A power of two, so that a change does not make a body miss its turn again and again.
    return std::max(
        fewest,
        std::bit_ceil(static_cast<std::uint64_t>(work / scaled_to(world.size(), work_limits::watching))));
}

// In cells: how far its pose is from its cells.
float lead_of(const Body& body) {
    return body.form ? travel_between(*body.form, body.drawn, body.pose) : 0;
}

}  // namespace

void BodyPass::run(const Tick& tick) {
    World& world = tick.world;
    ThreadPool& pool = tick.pool;
    if (!world.settings().collapse) collapse_.forget();
    if (world.rig.bodies.empty() && !world.settings().collapse) return ground_.forget();
    Allowance allowance(scaled_to(world.size(), work_limits::turns));
    keep_up_with_cells(world, allowance);
    ground_.catch_up(world);
    if (world.settings().collapse) {
        const int first_new = world.rig.count();
        allowance.spend(collapse_.run(world, ground_));
        keep_up_with_cells(world, allowance, first_new);
        ground_.catch_up(world);
    }
    check_joints(world);
    watch_sleepers(world);
    if (std::ranges::all_of(world.rig.bodies, &Body::sleeps)) return;

    turns_.plan(world, ground_, pool, allowance);
    solve_bodies(world, turns_.parts());
    Allowance placing(scaled_to(world.size(), work_limits::placing) + allowance.left());
    place_bodies(world, placing);
    work_joints(world);
    for (int index = 0; const Part& part : turns_.parts()) {
        const Body& body = world.rig[index];
        if (body.form && part.blow.speed > body.form->shatters_at) shatter_body(world, index, part.blow.at);
        ++index;
    }
    world.rig.tidy();
    world.activity.catch_up();
}

// A sleeper wakes when the forces on it, or the solids and powders about it, are no longer what they were.
void BodyPass::watch_sleepers(World& world) {
    const std::uint64_t period = ticks_between_looks(world);
    for (std::uint64_t turn = world.counters.tick; Body & body : world.rig.bodies) {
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
                             std::abs(now.torque - body.burden.torque) / body.form->radius;
        if (change > 0.06F * body.form->mass * body_gravity) {
            body.still = 0;
        } else if (digest_of_neighbours(world, body) != body.neighbours) {
            body.wake();
        }
    }
}

void BodyPass::place_bodies(World& world, Allowance& allowance) {
    const auto part_of = [&](const Body* body) -> const Part& {
        return turns_.parts()[static_cast<std::size_t>(body - world.rig.bodies.data())];
    };
    std::vector<Body*> waiting;
    for (Body& body : world.rig.bodies) {
        if (body.sleeps()) continue;
        body.unwatched = true;
        world.activity.keep_simmering(body.bounds.middle());
        if (!part_of(&body).has_turn) continue;
        waiting.push_back(&body);
        const float moved = travel_between(*body.form, body.resting, body.pose);
        body.still = moved > stillness || body.behind ? 0 : body.still + 1;
        if (body.still == 0) body.resting = body.pose;
    }
    // The lowest first, as they mostly fall. One that finds another in its way waits for that to move.
    const Vec down = Vec::of(world.frame().down);
    std::ranges::stable_sort(waiting, std::greater{},
                             [&](const Body* body) { return dot(Vec::of(body->bounds.middle()), down); });
    const auto terms = [&](const Body* body, bool insists) {
        return Placer::Terms{insists, !part_of(body).moves || !part_of(body).edges.empty(), allowance};
    };
    // Returns whether the body is done with for this tick.
    const auto place = [&](Body* body, bool insists) {
        const Placer::Outcome outcome = placer_.place(world, *body, terms(body, insists));
        body->behind = outcome == Placer::Outcome::Behind;
        if (body->behind) body->still = 0;
        return outcome != Placer::Outcome::Blocked;
    };
    // Those that are far from their cells get further tries. Even in a large world, the tries of a heap may
    // cost only in proportion to the heap.
    Work first_tries = 0;
    for (const Body* const body : waiting) first_tries += work_of_step(*body);
    Allowance tries(std::max(work_limits::placing, first_tries / 4));
    const auto may_try_again = [&](const Body* body) {
        return lead_of(*body) > 1 && tries.try_spend(work_of_step(*body)) &&
               allowance.try_spend(work_of_step(*body));
    };
    std::erase_if(waiting, [&](Body* body) { return place(body, false); });
    // A chain, such as a weight on a lever under a crate, comes undone from its free end, wherever that is.
    do {
        std::ranges::reverse(waiting);
    } while (std::erase_if(waiting, [&](Body* body) { return may_try_again(body) && place(body, false); }) >
             0);
    std::erase_if(waiting, [&](Body* body) {
        allowance.spend(work_of_step(*body) / 2);
        return place(body, true);
    });
    // A ring, such as a crate in a falling box, has no free end. Its bodies take turns to go a cell.
    constexpr int most_rounds = 24;
    bool any_moved = true;
    for (int round = 0; round < most_rounds && std::exchange(any_moved, false); ++round) {
        for (Body* const body : waiting)
            any_moved =
                (may_try_again(body) && placer_.edge_on(world, *body, terms(body, true))) || any_moved;
    }
    for (Body* const body : waiting) {
        // Its cells are what the player sees, so it may not wander off without them.
        constexpr float furthest_lead = 3;  // cells
        if (!body->form || lead_of(*body) <= furthest_lead + 2 * pace_of(*body)) continue;
        body->pose = body->drawn;
        stop(*body);
    }
}

}  // namespace scree
