#include "scheduler.hpp"

#include "rasteriser.hpp"

namespace scree {
namespace {

constexpr Work work_of_a_shape = 3000;
constexpr Work work_of_a_contact = 1000;  // for each of its two bodies
// One body may spend this much on the terrain around it, and as much again on other bodies.
constexpr Work most_work_of_surroundings = 2'500'000;

// Returns whether the body has moved lately, and so may move others.
bool is_in_motion(const Body& body) {
    return body.still == 0 || pace_of(body) > 0.1F;
}

Work work_of_shapes(const Body& body) {
    return work_of_a_shape * body.shape->shapes();
}

// Estimates a turn's work before the body's surroundings are known. Its last contacts stand in for them.
Work likely_work_of_turn(const Body& body) {
    if (body.behind) return work_of_step(body);
    return work_of_forces(body) + work_of_step(body) + work_of_shapes(body) +
           work_of_a_contact * std::ssize(body.contacts);
}

int margin_of(const SolverBody& part, const Body& body) {
    return body.bounds.left - part.range.left;
}

}  // namespace

void BodyScheduler::plan(World& world, Ground& ground, ThreadPool& pool, WorkBudget& budget) {
    constexpr std::size_t bodies_worth_sharing = 8;
    BodySet& body_set = world.body_set;
    parts_.resize(body_set.bodies.size());
    for (int index = 0; index < body_set.count(); ++index) part(index).reset(body_set[index].bounds);
    WorkBudget guess = budget;
    queue_up(world, guess);
    const auto feel_share = [&](int share) {
        const auto first = [&](int each) {
            return queue_.size() * static_cast<std::size_t>(each) / rooms_.size();
        };
        for (std::size_t place = first(share); place < first(share + 1); ++place)
            feel(world, queue_[place], rooms_[static_cast<std::size_t>(share)]);
    };
    pool.run(static_cast<int>(rooms_.size()), std::ref(feel_share), queue_.size() >= bodies_worth_sharing);

    std::vector<int> sleepers;
    for (int index = 0; index < body_set.count(); ++index) {
        if (body_set[index].sleeps()) sleepers.push_back(index);
    }
    find_pairs(body_set);
    bool has_grown = pass_on_knocks(body_set);
    for (const int index : sleepers) {
        if (body_set[index].sleeps() || !guess.try_spend(likely_work_of_turn(body_set[index]))) continue;
        queue_.push_back(index);
        feel(world, index, rooms_.front());
        has_grown = true;
    }
    if (has_grown) find_pairs(body_set);
    list_neighbours();

    terrain_.begin_tick();
    is_paid_for_.assign(parts_.size(), false);
    for (const int index : queue_) budget.spend(part(index).moves ? work_of_forces(body_set[index]) : 0);
    bool has_room = true;
    for (const int index : queue_) {
        has_room = has_room && admit(world, ground, index, budget);
        part(index).has_turn = has_room;
        part(index).moves = part(index).moves && has_room;
    }
    for (int index = 0; index < body_set.count(); ++index) {
        Body& body = body_set[index];
        body.waited = part(index).has_turn || body.sleeps() ? 0 : std::min(body.waited + 1, longest_wait);
    }
}

// Queues the bodies that have waited longest first. Ties are ordered across gravity, so that bodies which lie
// on one another tend to move together.
void BodyScheduler::queue_up(const World& world, WorkBudget& guess) {
    const BodySet& body_set = world.body_set;
    std::vector<std::tuple<int, int, int>> awake;
    for (int index = 0; index < body_set.count(); ++index) {
        const Body& body = body_set[index];
        const bool is_held = body_set.mouse_joint && body_set.mouse_joint->grip.body == index;
        if (!body.sleeps()) {
            awake.emplace_back(is_held ? -longest_wait - 1 : -body.waited,
                               world.frame().turned(body.bounds).middle().x, index);
        }
    }
    std::ranges::sort(awake);
    queue_.clear();
    for (const auto& [wait, place, index] : awake) {
        const Work work = likely_work_of_turn(body_set[index]);
        // The first body goes even if it is over budget, though not on every tick if other work came before
        // it.
        constexpr int patience = 3;  // ticks
        const bool is_owed = queue_.empty() && (-wait >= patience || 2 * guess.left() > work_limits::turns);
        if (!is_owed && work > guess.left()) continue;
        guess.spend(work);
        queue_.push_back(index);
    }
}

void BodyScheduler::feel(World& world, int index, ForceScratch& room) {
    const BodySet& body_set = world.body_set;
    const Body& body = body_set[index];
    if (body.behind) return;
    Vec pull;
    if (body_set.mouse_joint && body_set.mouse_joint->grip.body == index)
        pull = (Vec::of(body_set.mouse_joint->target) - body_set.anchor_of(body_set.mouse_joint->grip))
                   .no_longer_than(strongest_pull);
    SolverBody& own = part(index);
    own.moves = true;
    own.forces = forces_on(world, body, pull, room);
    const float gain = own.forces.wrench.force.length() / body.shape->mass + pull.length();
    own.range = own.range.joined(
        body.bounds.grown(static_cast<int>(std::min(pace_of(body) + gain, 3 * fastest_body)) + 3));
}

// Runs the broad phase, by sweep and prune.
void BodyScheduler::find_pairs(const BodySet& body_set) {
    std::vector<std::pair<Rect, int>> order;
    order.reserve(parts_.size());
    for (int index = 0; index < body_set.count(); ++index) order.emplace_back(part(index).range, index);
    std::ranges::sort(order, {}, [](const auto& each) { return std::pair{each.first.left, each.second}; });
    pairs_.clear();
    for (auto first = order.begin(); first != order.end(); ++first) {
        const Rect range = first->first.grown(2);
        for (auto second = first + 1; second != order.end() && second->first.left < range.right; ++second) {
            if (std::max(range.top, second->first.top) < std::min(range.bottom, second->first.bottom))
                pairs_.emplace_back(first->second, second->second);
        }
    }
    for (const Joint& joint : body_set.joints) {
        if (joint.second.body != no_body) pairs_.emplace_back(joint.first.body, joint.second.body);
    }
}

// Wakes the sleepers that a moving body may reach, and widens the range of each body that may be struck.
// Returns whether any range has grown.
bool BodyScheduler::pass_on_knocks(BodySet& body_set) {
    constexpr int furthest_knock = 3;  // bodies
    constexpr float hard_pace = 0.7F;
    // Each entry is the pace that a body may pass on, or -1 if it has none.
    std::vector<float> paces(parts_.size(), -1);
    for (const int index : queue_) {
        if (part(index).moves && is_in_motion(body_set[index]))
            paces[static_cast<std::size_t>(index)] = pace_of(body_set[index]);
    }
    for (int knock = 0; knock < furthest_knock; ++knock) {
        std::vector<float> next = paces;
        const auto pass_on = [&](int from, int to) {
            const float pace = paces[static_cast<std::size_t>(from)];
            if (pace < 0) return;
            if (body_set[to].sleeps()) body_set[to].wake();
            float& taken = next[static_cast<std::size_t>(to)];
            if (pace > hard_pace) taken = std::max(taken, pace);
        };
        for (const auto& [a, b] : pairs_) {
            pass_on(a, b);
            pass_on(b, a);
        }
        if (next == paces) break;
        paces = std::move(next);
    }
    bool has_grown = false;
    for (int index = 0; index < body_set.count(); ++index) {
        const float pace = std::min(paces[static_cast<std::size_t>(index)], 3 * fastest_body);
        if (pace <= 0) continue;
        const Rect range = part(index).range.joined(body_set[index].bounds.grown(static_cast<int>(pace) + 3));
        has_grown = std::exchange(part(index).range, range) != range || has_grown;
    }
    return has_grown;
}

void BodyScheduler::list_neighbours() {
    for (const auto& [a, b] : pairs_) {
        if (part(a).moves) part(a).neighbours.push_back(b);
        if (part(b).moves) part(b).neighbours.push_back(a);
    }
}

// Returns the work that a body's neighbours add. A body with too many keeps only the largest, though its
// cells still cannot pass through the others'.
Work BodyScheduler::price_neighbours(const BodySet& body_set, int index) {
    constexpr std::size_t few = 32;
    constexpr Work work_of_passing_a_contact = 5;
    const Body& body = body_set[index];
    std::vector<int>& neighbours = part(index).neighbours;
    if (neighbours.size() > few) {
        std::ranges::sort(neighbours, {}, [&](int other) {
            return std::pair{-std::ssize(body_set[other].members), other};
        });
    }
    Work work = 0;
    Work contacts = 0;
    std::size_t kept = 0;
    for (; kept < neighbours.size() && work < most_work_of_surroundings; ++kept) {
        const int other = neighbours[kept];
        if (!is_paid_for_[static_cast<std::size_t>(other)]) work += work_of_shapes(body_set[other]);
        is_paid_for_[static_cast<std::size_t>(other)] = true;
        if (body.bounds.grown(1).clipped(body_set[other].bounds).empty()) continue;
        // For each new contact, Box2D looks through those that the body has.
        const Work more = std::min(body.shape->shapes(), body_set[other].shape->shapes());
        contacts += more;
        work +=
            more * (work_of_a_contact + work_of_passing_a_contact * std::min<Work>(contacts, most_contacts));
    }
    neighbours.resize(kept);
    return work;
}

// Pays for a body's turn, or returns false if the budget has no room. The first body always has room.
bool BodyScheduler::admit(World& world, Ground& ground, int index, WorkBudget& budget) {
    constexpr int creeping_margin = 2;     // cells
    constexpr float creeping_pace = 0.8F;  // cells a tick
    Body& body = world.body_set[index];
    SolverBody& own = part(index);
    const bool is_first = index == queue_.front();
    const auto has_room_for = [&](Work work) { return is_first || work <= budget.left(); };
    Work work = work_of_step(body);
    if (own.moves) {
        if (!is_paid_for_[static_cast<std::size_t>(index)]) work += work_of_shapes(body);
        is_paid_for_[static_cast<std::size_t>(index)] = true;
        work += price_neighbours(world.body_set, index);
    }
    if (!has_room_for(work)) return false;
    const auto find_terrain = [&](int margin) {
        return terrain_.find(world, ground, body, margin, most_work_of_surroundings, own.edges);
    };
    // In very rough terrain a body creeps, so that it needs fewer edges. If those are still too many, it is
    // stuck.
    Work rough = own.moves ? find_terrain(margin_of(own, body)) : 0;
    if (rough > most_work_of_surroundings) {
        if (!is_first) return false;
        own.most_travel = creeping_pace;
        rough = find_terrain(creeping_margin);
    }
    if (rough > most_work_of_surroundings) {
        own.moves = false;
        body.stop();
    }
    if (!has_room_for(work + rough)) return false;
    own.work = work + rough;
    budget.spend(own.work);
    return true;
}

}  // namespace scree
