#include "turns.hpp"

#include "placer.hpp"

namespace scree {
namespace {

constexpr Work work_of_a_shape = 3000;
constexpr Work work_of_a_contact = 1000;  // for each of its two bodies
// One body may take this much for the terrain about it, and as much again for other bodies.
constexpr Work most_work_of_surroundings = 2'500'000;

// It has lately moved, and so may move others.
bool is_astir(const Body& body) {
    return body.still == 0 || pace_of(body) > 0.1F;
}

Work work_of_shapes(const Body& body) {
    return work_of_a_shape * body.form->shapes();
}

// Before its surroundings have been looked at. Its last contacts stand for them.
Work likely_work_of_turn(const Body& body) {
    if (body.behind) return work_of_step(body);
    return work_of_feeling(body) + work_of_step(body) + work_of_shapes(body) +
           work_of_a_contact * std::ssize(body.touches);
}

int margin_of(const Part& part, const Body& body) {
    return body.bounds.left - part.range.left;
}

}  // namespace

void Turns::plan(World& world, Ground& ground, ThreadPool& pool, Allowance& allowance) {
    constexpr std::size_t bodies_worth_sharing = 24;
    Rig& rig = world.rig;
    parts_.resize(rig.bodies.size());
    for (int index = 0; index < rig.count(); ++index) part(index).reset(rig[index].bounds);
    Allowance guess = allowance;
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
    for (int index = 0; index < rig.count(); ++index) {
        if (rig[index].sleeps()) sleepers.push_back(index);
    }
    find_pairs(rig);
    bool has_grown = pass_on_knocks(rig);
    for (const int index : sleepers) {
        if (rig[index].sleeps() || !guess.try_spend(likely_work_of_turn(rig[index]))) continue;
        queue_.push_back(index);
        feel(world, index, rooms_.front());
        has_grown = true;
    }
    if (has_grown) find_pairs(rig);
    list_neighbours();

    terrain_.begin_tick();
    is_paid_for_.assign(parts_.size(), false);
    for (const int index : queue_) allowance.spend(part(index).moves ? work_of_feeling(rig[index]) : 0);
    bool has_room = true;
    for (const int index : queue_) {
        has_room = has_room && admit(world, ground, index, allowance);
        part(index).has_turn = has_room;
        part(index).moves = part(index).moves && has_room;
    }
    for (int index = 0; index < rig.count(); ++index) {
        Body& body = rig[index];
        body.waited = part(index).has_turn || body.sleeps() ? 0 : std::min(body.waited + 1, longest_wait);
    }
}

// Among equals the order is across gravity, so that those which lie on one another tend to move together.
void Turns::queue_up(const World& world, Allowance& guess) {
    const Rig& rig = world.rig;
    std::vector<std::tuple<int, int, int>> awake;
    for (int index = 0; index < rig.count(); ++index) {
        const Body& body = rig[index];
        const bool is_held = rig.hand && rig.hand->grip.body == index;
        if (!body.sleeps()) {
            awake.emplace_back(is_held ? -longest_wait - 1 : -body.waited,
                               world.frame().turned(body.bounds).middle().x, index);
        }
    }
    std::ranges::sort(awake);
    queue_.clear();
    for (const auto& [wait, place, index] : awake) {
        const Work work = likely_work_of_turn(rig[index]);
        // The first goes even if it is too much, though not on every tick if other work has come before it.
        constexpr int patience = 3;  // ticks
        const bool is_owed = queue_.empty() && (-wait >= patience || 2 * guess.left() > work_limits::turns);
        if (!is_owed && work > guess.left()) continue;
        guess.spend(work);
        queue_.push_back(index);
    }
}

void Turns::feel(World& world, int index, FeelingRoom& room) {
    const Rig& rig = world.rig;
    const Body& body = rig[index];
    if (body.behind) return;
    Vec pull;
    if (rig.hand && rig.hand->grip.body == index)
        pull = (Vec::of(rig.hand->target) - rig.anchor_of(rig.hand->grip)).no_longer_than(strongest_pull);
    Part& own = part(index);
    own.moves = true;
    own.forces = forces_on(world, body, pull, room);
    const float gain = own.forces.wrench.force.length() / body.form->mass + pull.length();
    own.range = own.range.joined(
        body.bounds.grown(static_cast<int>(std::min(pace_of(body) + gain, 3 * fastest_body)) + 3));
}

// The broad phase, by sweep and prune.
void Turns::find_pairs(const Rig& rig) {
    std::vector<std::pair<Rect, int>> order;
    order.reserve(parts_.size());
    for (int index = 0; index < rig.count(); ++index) order.emplace_back(part(index).range, index);
    std::ranges::sort(order, {}, [](const auto& each) { return std::pair{each.first.left, each.second}; });
    pairs_.clear();
    for (auto first = order.begin(); first != order.end(); ++first) {
        const Rect range = first->first.grown(2);
        for (auto second = first + 1; second != order.end() && second->first.left < range.right; ++second) {
            if (std::max(range.top, second->first.top) < std::min(range.bottom, second->first.bottom))
                pairs_.emplace_back(first->second, second->second);
        }
    }
    for (const Joint& joint : rig.joints) {
        if (joint.second.body != no_body) pairs_.emplace_back(joint.first.body, joint.second.body);
    }
}

// Wakes the sleepers that something astir may reach, and gives what may be struck the reach of the blow.
// Returns whether any range has grown.
bool Turns::pass_on_knocks(Rig& rig) {
    constexpr int furthest_knock = 3;  // bodies
    constexpr float hard_pace = 0.7F;
    // The pace that each may pass on; none is less than zero.
    std::vector<float> paces(parts_.size(), -1);
    for (const int index : queue_) {
        if (part(index).moves && is_astir(rig[index]))
            paces[static_cast<std::size_t>(index)] = pace_of(rig[index]);
    }
    for (int knock = 0; knock < furthest_knock; ++knock) {
        std::vector<float> next = paces;
        const auto pass_on = [&](int from, int to) {
            const float pace = paces[static_cast<std::size_t>(from)];
            if (pace < 0) return;
            if (rig[to].sleeps()) rig[to].wake();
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
    for (int index = 0; index < rig.count(); ++index) {
        const float pace = std::min(paces[static_cast<std::size_t>(index)], 3 * fastest_body);
        if (pace <= 0) continue;
        const Rect range = part(index).range.joined(rig[index].bounds.grown(static_cast<int>(pace) + 3));
        has_grown = std::exchange(part(index).range, range) != range || has_grown;
    }
    return has_grown;
}

void Turns::list_neighbours() {
    for (const auto& [a, b] : pairs_) {
        if (part(a).moves) part(a).neighbours.push_back(b);
        if (part(b).moves) part(b).neighbours.push_back(a);
    }
}

// One that has too many keeps the largest. Its cells still cannot pass through the others'.
Work Turns::price_neighbours(const Rig& rig, int index) {
    constexpr std::size_t few = 32;
    constexpr Work work_of_passing_a_contact = 5;
    const Body& body = rig[index];
    std::vector<int>& neighbours = part(index).neighbours;
    if (neighbours.size() > few) {
        std::ranges::sort(neighbours, {}, [&](int other) {
            return std::pair{-std::ssize(rig[other].members), other};
        });
    }
    Work work = 0;
    Work contacts = 0;
    std::size_t kept = 0;
    for (; kept < neighbours.size() && work < most_work_of_surroundings; ++kept) {
        const int other = neighbours[kept];
        if (!is_paid_for_[static_cast<std::size_t>(other)]) work += work_of_shapes(rig[other]);
        is_paid_for_[static_cast<std::size_t>(other)] = true;
        if (body.bounds.grown(1).clipped(rig[other].bounds).empty()) continue;
        // For each new contact, Box2D looks through those that the body has.
        const Work more = std::min(body.form->shapes(), rig[other].form->shapes());
        contacts += more;
        work +=
            more * (work_of_a_contact + work_of_passing_a_contact * std::min<Work>(contacts, most_contacts));
    }
    neighbours.resize(kept);
    return work;
}

// Returns false if there is no room for its turn. There always is for the first.
bool Turns::admit(World& world, Ground& ground, int index, Allowance& allowance) {
    constexpr int creeping_margin = 2;     // cells
    constexpr float creeping_pace = 0.8F;  // cells a tick
    Body& body = world.rig[index];
    Part& own = part(index);
    const bool is_first = index == queue_.front();
    const auto has_room_for = [&](Work work) { return is_first || work <= allowance.left(); };
    Work work = work_of_step(body);
    if (own.moves) {
        if (!is_paid_for_[static_cast<std::size_t>(index)]) work += work_of_shapes(body);
        is_paid_for_[static_cast<std::size_t>(index)] = true;
        work += price_neighbours(world.rig, index);
    }
    if (!has_room_for(work)) return false;
    const auto find_terrain = [&](int margin) {
        return terrain_.find(world, ground, body, margin, most_work_of_surroundings, own.edges);
    };
    // Among very rough terrain a body creeps, so that it needs less of it. If that is still too much, it is
    // caught fast.
    Work rough = own.moves ? find_terrain(margin_of(own, body)) : 0;
    if (rough > most_work_of_surroundings) {
        if (!is_first) return false;
        own.most_travel = creeping_pace;
        rough = find_terrain(creeping_margin);
    }
    if (rough > most_work_of_surroundings) {
        own.moves = false;
        body.velocity = {};
        body.spin = 0;
    }
    if (!has_room_for(work + rough)) return false;
    own.work = work + rough;
    allowance.spend(own.work);
    return true;
}

}  // namespace scree
