#include "placer.hpp"

#include "threads/slices.hpp"

namespace scree {
namespace {

constexpr int team_width = 4 * tile_width;  // cells

// Returns how far the body's pose has run ahead of its drawn cells, in cells.
float lead_of(const Body& body) {
    return body.shape ? travel_between(*body.shape, body.drawn, body.pose) : 0;
}

// Returns the strip whose team can place the body, if any can. Half the way to the next team is its own.
std::optional<int> strip_of(const World& world, const Body& body) {
    constexpr int leeway = team_width / 2 - 48;  // The rest is for stray cells, searches and wide reads.
    Rect way = body.bounds;
    const Rect own = body.shape->filled.area();
    for (const Point corner :
         {own.first(), own.last(), Point{own.left, own.bottom}, Point{own.right, own.top}})
        way = way.joined(Rect::of(body.drawn.to_world(Vec::of(corner)).cell()));
    way = way.grown(static_cast<int>(lead_of(body)) + 1);
    const int strip = body.bounds.middle().x / team_width;
    const auto index = static_cast<int>(&body - world.body_set.bodies.data());
    // It would look at a partner's cells, which may be another team's.
    const bool has_partner = std::ranges::any_of(
        world.body_set.joints, [&](const Joint& joint) { return joint.overlaps && joint.holds(index); });
    const bool fits =
        way.left >= strip * team_width - leeway && way.right <= (strip + 1) * team_width + leeway;
    return fits && !has_partner ? std::optional(strip) : std::nullopt;
}

}  // namespace

struct BodyPlacer::Team {
    BodyRasteriser* rasteriser;
    Rect territory;
    std::vector<Body*> waiting{};
    Work first_tries = 0;
    WorkBudget budget{0};
    // Bodies that are far from their cells get further tries.
    WorkBudget tries{0};
    std::vector<StoredLiquid> store{};

    bool may_try_again(const Body& body) {
        return lead_of(body) > 1 && tries.try_spend(work_of_step(body)) &&
               budget.try_spend(work_of_step(body));
    }
};

// The last team has the whole world, and the bodies that are in no strip's.
std::vector<BodyPlacer::Team> BodyPlacer::form_teams(const World& world, std::span<Body* const> bodies,
                                                     Work budget) {
    constexpr std::size_t least_bodies = 16;
    const Rect whole = Rect::of(world.size());
    const int strips = bodies.size() < least_bodies ? 0 : (whole.right - 1) / team_width + 1;
    while (2 * std::ssize(rasterisers_) < std::max(strips, 1))
        rasterisers_.push_back(std::make_unique<BodyRasteriser>(world.size()));
    std::vector<Team> teams;
    for (int strip = 0; strip < strips; ++strip) {
        const Rect own{strip * team_width, 0, (strip + 1) * team_width, whole.bottom};
        teams.push_back({rasterisers_[teams.size() / 2].get(), own.grown(team_width / 2 - 2).clipped(whole)});
    }
    teams.push_back({rasterisers_.front().get(), whole});
    Work first_tries = 0;
    for (Body* const body : bodies) {
        Team& team =
            teams[static_cast<std::size_t>(strips == 0 ? 0 : strip_of(world, *body).value_or(strips))];
        team.waiting.push_back(body);
        team.first_tries += work_of_step(*body);
        first_tries += work_of_step(*body);
    }
    // Even in a large world, a heap's tries may cost only in proportion to the heap.
    const Work tries = std::max(work_limits::placing, first_tries / 4);
    for (Team& team : teams) {
        team.budget = WorkBudget(budget * team.first_tries / first_tries);
        team.tries = WorkBudget(tries * team.first_tries / first_tries);
    }
    return teams;
}

void BodyPlacer::run(const Tick& tick, std::span<const SolverBody> parts, std::vector<Body*> bodies,
                     Work budget) {
    World& world = tick.world;
    if (bodies.empty()) return;
    world.find_extras(tick.pool);
    // The lowest bodies go first, since most are falling. A blocked body waits for the other to move.
    const Vec down = Vec::of(world.frame().down);
    std::ranges::stable_sort(bodies, std::greater{},
                             [&](const Body* body) { return dot(Vec::of(body->bounds.middle()), down); });
    std::vector<Team> teams = form_teams(world, bodies, budget);
    std::array<std::vector<Team*>, 3> shifts;
    for (std::size_t index = 0; index < teams.size(); ++index) {
        if (!teams[index].waiting.empty())
            shifts[index + 1 == teams.size() ? 2 : index % 2].push_back(&teams[index]);
    }
    const auto in_shifts = [&](auto work) {
        for (const std::vector<Team*>& shift : shifts)
            sliced(tick.pool, shift, 1).for_each([&](Team* team) { work(*team); });
    };
    const auto terms = [&](Team& team, const Body* body, bool insists) {
        const SolverBody& part = parts[static_cast<std::size_t>(body - world.body_set.bodies.data())];
        return BodyRasteriser::Terms{insists,           !part.moves || !part.edges.empty(),
                                     tick.moving_pools, team.store,
                                     team.territory,    team.budget};
    };
    // Returns whether the body is done with for this tick.
    const auto place = [&](Team& team, Body* body, bool insists) {
        const BodyRasteriser::Outcome outcome =
            team.rasteriser->place(world, *body, terms(team, body, insists));
        body->behind = outcome == BodyRasteriser::Outcome::Behind;
        if (body->behind) body->still = 0;
        return outcome != BodyRasteriser::Outcome::Blocked;
    };
    in_shifts([&](Team& team) {
        std::erase_if(team.waiting, [&](Body* body) { return place(team, body, false); });
    });
    // A chain, such as a weight on a lever under a crate, comes undone from its free end, wherever that is.
    in_shifts([&](Team& team) {
        const auto try_again = [&](Body* body) {
            return team.may_try_again(*body) && place(team, body, false);
        };
        do {
            std::ranges::reverse(team.waiting);
        } while (std::erase_if(team.waiting, try_again) > 0);
    });
    in_shifts([&](Team& team) {
        std::erase_if(team.waiting, [&](Body* body) {
            team.budget.spend(work_of_step(*body) / 2);
            return place(team, body, true);
        });
    });
    // A ring, such as a crate in a falling box, has no free end. Its bodies take turns to go a cell.
    constexpr int most_rounds = 24;
    bool any_moved = true;
    for (int round = 0; round < most_rounds && std::exchange(any_moved, false); ++round) {
        for (Team& team : teams) {
            for (Body* const body : team.waiting)
                any_moved = (team.may_try_again(*body) &&
                             team.rasteriser->edge_on(world, *body, terms(team, body, true))) ||
                            any_moved;
        }
    }
    for (const Team& team : teams) {
        for (const StoredLiquid& change : team.store) add_to_store(world.flow.store, change);
        for (Body* const body : team.waiting) {
            // The player sees a body's cells, so its pose may not wander off without them.
            constexpr float furthest_lead = 3;  // cells
            if (!body->shape || lead_of(*body) <= furthest_lead + 2 * pace_of(*body)) continue;
            body->pose = body->drawn;
            body->stop();
        }
    }
}

}  // namespace scree
