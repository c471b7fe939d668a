#include "blast_pass.hpp"

#include "actors/handling.hpp"
#include "bodies/work.hpp"
#include "crater.hpp"
#include "fireball.hpp"

namespace scree {

void BlastPass::run(const Tick& tick) {
    // What is over the limit stays alight, and goes off on a later tick.
    constexpr Work most_work = 6'000'000;
    constexpr Work work_of_a_crossing = 5;
    constexpr Work work_of_a_hit = 100;
    constexpr Work work_of_a_charge = 3000;
    constexpr Work most_cells = 8000;
    World& world = tick.world;
    std::vector<Point> asked = world.detonations.take();
    if (asked.empty()) return;
    std::ranges::sort(asked, comes_before);
    WorkBudget budget(scaled_to(world.size(), most_work));
    std::uint64_t count = 0;
    for (auto start = asked.begin(); start != asked.end() && budget.left() > 0; ++start) {
        const auto cells = static_cast<std::size_t>(scaled_to(world.size(), most_cells));
        for (const Charge& charge : finder_.take(world, *start, cells)) {
            const Dice dice = world.dice(Purpose::Blast).turn(count++);
            budget.spend(work_of_a_charge + work_of_a_crossing * rays_.cast(world, charge, dice) +
                         work_of_a_hit * std::ssize(rays_.dug) + work_of_a_hit * std::ssize(rays_.open));
            dig_crater(world, charge, rays_, dice.turn(0));
            light_fireball(world, charge, rays_, dice.turn(1));
            blast_actors(world, charge.centre, rays_.fireball);
            const double loudness = charge.blast * (charge.is_nuclear ? 3.F : 1.F);
            world.events.push_back({Event::Blast, charge.centre, std::llround(loudness)});
        }
    }
    finder_.forget();
    world.activity.catch_up();
}

}  // namespace scree
