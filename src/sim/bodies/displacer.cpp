#include "displacer.hpp"

#include "motion/push.hpp"

namespace scree {
namespace {

// Creatures are shoved aside as grains are.
State state_at(const World& world, Point at) {
    const MaterialId id = world.material_at(at);
    const State state = world.materials().physics(id).state;
    return state == State::Solid && !world.materials().rigid().contains(id) ? State::Powder : state;
}

bool is_beside_body(const Patch& patch, Point at) {
    return patch.area().grown(-1).contains(at) && std::ranges::any_of(facing_steps, [&](Point step) {
               return (patch.flags_at(at + step) & (Was | WillBe)) != 0;
           });
}

void splash(World& world, const Displacer::Move& move, Point at, State state) {
    constexpr float least_speed = 1;  // cells a tick
    const Point up = Point{} - world.frame().down;
    if (move.speed < least_speed || state == State::Gas || world.frame().strength == 0 ||
        world.material_at(at) >= world.materials().first_solid() ||
        world.material_at(at + up) >= world.materials().first_heavy())
        return;
    const std::uint64_t roll = world.dice(Purpose::Bodies).roll(at);
    const float size = move.speed * (state == State::Liquid ? one_cell : one_cell / 2);
    const Vec across = Vec::of(world.frame().across);
    const float side = dot(Vec::of(at) - move.centre, across) < 0 ? -1 : 1;
    push_cell(world, at,
              (Vec::of(up) * (size * (0.25F + static_cast<float>(roll & 63U) / 128)) +
               across * (side * size * static_cast<float>(4 + (roll >> 8U & 31U)) / 100))
                  .cell());
}

}  // namespace

void Displacer::clear_the_way(World& world, const Move& move) {
    for (const Point first : move.covered) {
        if ((move.patch[first] & Grouped) != 0 || world.material_at(first) == empty_id) continue;
        gather_group(move, first);
        find_shore(world, move);
        // A grain may take the place of a liquid, which then has its own turn.
        for (const State state : {State::Powder, State::Liquid, State::Gas}) {
            cargo_.clear();
            std::ranges::copy_if(group_, std::back_inserter(cargo_), [&](Point at) { return state_at(world, at) == state; });
            if (state != State::Powder) ship_cargo(world, move, state, true);
            ship_cargo(world, move, state, false);
        }
    }
    // What was shut in has only one way out. As many cells were vacated as were covered, so there is room.
    auto room = move.vacated.begin();
    for (const Point at : move.covered) {
        if (world.material_at(at) == empty_id) continue;
        while (world.material_at(*room) != empty_id) ++room;
        world.trade(at, *room);
    }
}

void Displacer::gather_group(const Move& move, Point first) {
    group_.assign(1, first);
    move.patch[first] |= Grouped;
    for (std::size_t index = 0; index < group_.size(); ++index) {
        for (const Point step : facing_steps) {
            const Point at = group_[index] + step;
            if (move.patch[at] != WillBe) continue;
            move.patch[at] |= Grouped;
            group_.push_back(at);
        }
    }
}

// Never straight into a vacated cell, which may be on the other side of a hull.
void Displacer::find_shore(const World& world, const Move& move) {
    shore_.clear();
    for (const Point from : group_) {
        for (const Point step : straight_steps) {
            const Point at = from + step;
            if (move.patch[at] == 0 && world.size().contains(at) && state_at(world, at) != State::Solid)
                shore_.push_back(at);
        }
    }
}

void Displacer::ship_cargo(World& world, const Move& move, State state, bool hugging) {
    if (cargo_.empty()) return;
    const std::size_t longest_search = 2000 + 64 * cargo_.size();
    queue_.clear();
    filled_.clear();
    const auto visit = [&](Point at) {
        if (!world.size().contains(at) || seen_.contains(at) || (move.patch.flags_at(at) & WillBe) != 0 ||
            state_at(world, at) > state || (hugging && !is_beside_body(move.patch, at)))
            return;
        seen_.insert(at);
        queue_.push_back(at);
    };
    const auto go_on_from = [&](Point at) {
        for (const Point step : straight_steps) visit(at + step);
    };
    for (const Point at : shore_) visit(at);
    for (std::size_t index = 0; !cargo_.empty() && index < longest_search; ++index) {
        if (index == queue_.size() && !hugging) {
            for (const Point at : std::exchange(filled_, {})) go_on_from(at);
        }
        if (index == queue_.size()) break;
        const Point at = queue_[index];
        if (state_at(world, at) < state) {
            world.trade(cargo_.back(), at);
            cargo_.pop_back();
            if (move.patch.flags_at(at) != Was) {
                splash(world, move, at, state);
                // Liquid spreads before it heaps up, or it would climb into a boat.
                if (hugging || (state == State::Liquid && !move.is_convex)) {
                    filled_.push_back(at);
                    continue;
                }
            }
        }
        go_on_from(at);
    }
    for (const Point at : queue_) seen_.lanes(at) = 0;
}

}  // namespace scree
