#include "body_pass.hpp"

#include <numeric>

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
void keep_up_with_cells(World& world, int index) {
    Body& body = world.rig[index];
    if (body.members.empty() || (body.form && body.form->fits(world, body.members))) return;
    const auto is_gone = [&](const Member& each) {
        if (world.materials().rigid().contains(world.material_at(each.at))) return false;
        world.body_cells.erase(each.at);
        return true;
    };
    const bool shrunk = std::erase_if(body.members, is_gone) > 0;
    body.remeasure();
    if (shrunk) body.wake();
    if (body.members.empty()) return;
    auto pieces = pieces_of(body.members);
    if (pieces.size() > 1 || (shrunk && body.members.size() < least_piece))
        return break_up(world, index, std::move(pieces));
    body.form = std::make_shared<Form>(world, body.members);
}

void keep_up_with_cells(World& world) {
    // Pieces join the end of the list, and have their turn too.
    for (int index = 0; index < world.rig.count(); ++index) {
        const Body& body = world.rig[index];
        if (!body.form || !body.sleeps() || is_busy_in(world, body.bounds)) keep_up_with_cells(world, index);
    }
    world.rig.tidy();
}

// It has lately moved, and so may move others.
bool is_astir(const Body& body) {
    return !body.sleeps() && (body.still == 0 || pace_of(body) > 0.1F);
}

void stop(Body& body) {
    body.velocity = {};
    body.spin = 0;
}

}  // namespace

void BodyPass::run(World& world, ThreadPool& pool) {
    if (!world.settings().collapse) collapse_.forget();
    if (world.rig.bodies.empty() && !world.settings().collapse) return ground_.forget();
    keep_up_with_cells(world);
    ground_.catch_up(world);
    if (world.settings().collapse) {
        collapse_.run(world, ground_);
        keep_up_with_cells(world);
        ground_.catch_up(world);
    }
    check_joints(world);
    watch_sleepers(world);
    if (std::ranges::all_of(world.rig.bodies, &Body::sleeps)) return;

    plan_parts(world, pool);
    solve_bodies(world, ground_, parts_);
    place_bodies(world);
    work_joints(world);
    for (int index = 0; const Part& part : parts_) {
        const Body& body = world.rig[index];
        if (body.form && part.blow.speed > body.form->shatters_at) shatter_body(world, index, part.blow.at);
        ++index;
    }
    world.rig.tidy();
    world.activity.catch_up();
}

// A sleeper wakes when the forces on it, or the solids and powders about it, are no longer what they were.
void BodyPass::watch_sleepers(World& world) {
    constexpr std::uint64_t ticks_between_looks = 4;
    for (std::uint64_t turn = world.counters.tick; Body & body : world.rig.bodies) {
        const bool has_turn = ++turn % ticks_between_looks == 0;
        if (body.still == ticks_to_sleep) {
            ++body.still;
            stop(body);
            body.burden = forces_on(world, body, {}, rooms_.front()).wrench;
            body.neighbours = digest_of_neighbours(world, body);
            continue;
        }
        if (!body.sleeps()) continue;
        body.unwatched = body.unwatched || is_busy_in(world, surroundings_of(world, body));
        if (!has_turn || !std::exchange(body.unwatched, false)) continue;
        const Wrench now = forces_on(world, body, {}, rooms_.front()).wrench;
        const float change = (now.force - body.burden.force).length() +
                             std::abs(now.torque - body.burden.torque) / body.form->radius;
        if (change > 0.06F * body.form->mass * body_gravity) {
            body.still = 0;
        } else if (digest_of_neighbours(world, body) != body.neighbours) {
            body.wake();
        }
    }
}

void BodyPass::plan_parts(World& world, ThreadPool& pool) {
    constexpr int bodies_worth_sharing = 24;
    Rig& rig = world.rig;
    parts_.assign(rig.bodies.size(), {});
    const auto plan = [&](int index, FeelingRoom& room) {
        const Body& body = rig[index];
        Part& part = parts_[static_cast<std::size_t>(index)];
        Vec pull;
        if (rig.hand && rig.hand->grip.body == index)
            pull = (Vec::of(rig.hand->target) - rig.anchor_of(rig.hand->grip)).no_longer_than(strongest_pull);
        part.forces = forces_on(world, body, pull, room);
        const float gain = part.forces.wrench.force.length() / body.form->mass + pull.length();
        part.range =
            body.bounds.grown(static_cast<int>(std::min(pace_of(body) + gain, 3 * fastest_body)) + 3);
    };
    std::vector<bool> planned;
    for (int index = 0; index < rig.count(); ++index) {
        parts_[static_cast<std::size_t>(index)].range = rig[index].bounds;
        planned.push_back(!rig[index].sleeps());
    }
    const int shares = static_cast<int>(rooms_.size());
    const auto plan_share = [&](int share) {
        for (int index = rig.count() * share / shares; index < rig.count() * (share + 1) / shares; ++index) {
            if (!rig[index].sleeps()) plan(index, rooms_[static_cast<std::size_t>(share)]);
        }
    };
    pool.run(shares, std::ref(plan_share),
             std::count(planned.begin(), planned.end(), true) >= bodies_worth_sharing);
    find_company(world);
    for (int index = 0; index < rig.count(); ++index) {
        if (planned[static_cast<std::size_t>(index)] || rig[index].sleeps()) continue;
        const Rect range = parts_[static_cast<std::size_t>(index)].range;
        plan(index, rooms_.front());
        parts_[static_cast<std::size_t>(index)].range =
            range.joined(parts_[static_cast<std::size_t>(index)].range);
    }
}

// Wakes the sleepers that something astir may reach, and gives what may be struck the reach of the blow.
void BodyPass::find_company(World& world) {
    constexpr int furthest_knock = 3;  // bodies
    constexpr float hard_pace = 0.7F;
    Rig& rig = world.rig;
    std::vector<std::size_t> order(parts_.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](std::size_t index) { return parts_[index].range.left; });
    std::vector<std::pair<std::size_t, std::size_t>> pairs;
    for (auto first = order.begin(); first != order.end(); ++first) {
        const Rect range = parts_[*first].range.grown(2);
        for (auto second = first + 1; second != order.end() && parts_[*second].range.left < range.right;
             ++second) {
            if (!range.clipped(parts_[*second].range).empty())
                pairs.insert(pairs.end(), {{*first, *second}, {*second, *first}});
        }
    }
    for (const Joint& joint : rig.joints) {
        if (joint.second.body == no_body) continue;
        const auto first = static_cast<std::size_t>(joint.first.body);
        const auto second = static_cast<std::size_t>(joint.second.body);
        pairs.insert(pairs.end(), {{first, second}, {second, first}});
    }

    // The pace that each may pass on; none is less than zero.
    std::vector<float> paces(parts_.size());
    std::ranges::transform(rig.bodies, paces.begin(),
                           [](const Body& body) { return is_astir(body) ? pace_of(body) : -1; });
    for (int knock = 0; knock < furthest_knock; ++knock) {
        std::vector<float> next = paces;
        for (const auto& [from, to] : pairs) {
            if (paces[from] < 0) continue;
            if (rig.bodies[to].sleeps()) rig.bodies[to].wake();
            if (paces[from] > hard_pace) next[to] = std::max(next[to], paces[from]);
        }
        paces = std::move(next);
    }
    for (const auto& [from, to] : pairs) {
        if (rig.bodies[from].sleeps() && rig.bodies[to].sleeps()) continue;
        Part& part = parts_[to];
        part.has_company = true;
        if (paces[to] > 0)
            part.range = part.range.joined(rig.bodies[to].bounds.grown(static_cast<int>(paces[to]) + 3));
    }
}

void BodyPass::place_bodies(World& world) {
    std::vector<Body*> waiting;
    for (Body& body : world.rig.bodies) {
        if (body.sleeps()) continue;
        waiting.push_back(&body);
        const float moved = travel_between(*body.form, body.resting, body.pose);
        body.still = moved > stillness ? 0 : body.still + 1;
        if (body.still == 0) body.resting = body.pose;
        body.unwatched = true;
        world.activity.keep_simmering(body.bounds.middle());
    }
    // The lowest first, as they mostly fall. One that finds another in its way waits for that to move.
    const Vec down = Vec::of(world.frame().down);
    std::ranges::stable_sort(waiting, std::greater{},
                             [&](const Body* body) { return dot(Vec::of(body->bounds.middle()), down); });
    const auto place = [&](Body& body, bool insists) {
        return placer_.place(
            world, body,
            {insists, parts_[static_cast<std::size_t>(&body - world.rig.bodies.data())].near_terrain});
    };
    std::erase_if(waiting, [&](Body* body) { return place(*body, false); });
    std::ranges::reverse(waiting);
    for (Body* const next : waiting) {
        Body& body = *next;
        if (place(body, true)) continue;
        // Its cells are what the player sees, so it may not wander off without them.
        constexpr float furthest_lead = 3;  // cells
        const float lead = travel_between(*body.form, body.drawn, body.pose);
        if (lead <= furthest_lead + 2 * pace_of(body)) continue;
        body.pose = body.drawn;
        stop(body);
    }
}

}  // namespace scree
