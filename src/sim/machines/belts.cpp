// A belt carries the loose cells, bodies and actors that lie on it.
#include "circuits/machines.hpp"

namespace scree {
namespace {

constexpr int tallest_stack = 32;  // cells

// Returns cells a tick.
float belt_speed(const CircuitContext& circuit, Point at) {
    return circuit.has_power(at) ? static_cast<float>(circuit.dial(at)) : 0;
}

// Returns the move that takes a cell along the belt. Where the belt climbs, the move goes up the step and
// past its edge, from which a grain would roll back.
Point stride_from(const CircuitContext& circuit, Point at, Point out, Point way) {
    constexpr int furthest = 6;  // cells
    const auto is_belt = [&](Point cell) {
        return circuit.has(cell) && circuit.behaviour(cell) == Behaviour::Belt;
    };
    if (!is_belt(at + way)) return way;
    Point reached = at;
    Point stride = way;
    for (int cells = 0; cells < furthest; ++cells) {
        reached = reached + (is_belt(reached + way) ? out : way);
        if (!circuit.is_open(reached) && !circuit.is_loose(reached)) break;
        if (!circuit.is_open(reached) || !is_belt(reached - out)) continue;
        stride = reached - at;
    }
    return stride;
}

// The stack moves from the bottom up, and ends at the first cell that is held back.
void carry_stack(const CircuitContext& circuit, Point first, Point out, Point way,
                 std::vector<Point>& moved) {
    for (int height = 0; height < tallest_stack; ++height) {
        const Point at = first + out * height;
        if (!circuit.is_loose(at) || circuit.is_open(at) || circuit.chosen.has(at) ||
            !circuit.is_open(at + way))
            return;
        circuit.world.trade(at, at + way);
        circuit.chosen.set(moved.emplace_back(at + way));
    }
}

void carry_bodies(const CircuitContext& circuit, const Marks::View& belts) {
    constexpr float friction = 0.1F;  // The ground takes this much speed from a sliding body in each tick.
    for (Body& body : circuit.world.body_set.bodies) {
        const Point down = circuit.world.frame_at(body.bounds.middle()).down;
        for (const Member& each : body.members) {
            const Point under = circuit.has(each.at + down) && belts.has(each.at + down) ? each.at + down
                                                                                         : each.at + down * 2;
            if (!circuit.has(under) || !belts.has(under) || circuit.world.body_cells.contains(under))
                continue;
            const Vec way = Vec::of(circuit.facing(under));
            const float lack = belt_speed(circuit, under) + friction - dot(body.velocity, way);
            body.velocity = body.velocity + way * std::clamp(lack, 0.F, 3 * friction);
            body.still = 0;
            break;
        }
    }
}

}  // namespace

void run_belts(const CircuitContext& circuit, std::span<const Point> places) {
    World& world = circuit.world;
    std::vector<Point> running;
    std::ranges::copy_if(places, std::back_inserter(running),
                         [&](Point at) { return belt_speed(circuit, at) > 0; });
    if (running.empty()) return;
    // The foremost cells go first, to make room for those behind.
    std::ranges::stable_sort(running, std::greater{}, [&](Point at) {
        return at.x * circuit.facing(at).x + at.y * circuit.facing(at).y;
    });
    std::vector<Point> moved;
    const auto now = static_cast<double>(world.counters.tick);
    for (const Point at : running) {
        circuit.visited.set(at);
        circuit.note_charge(Tile::of(at));
        const double speed = belt_speed(circuit, at);
        if (std::floor(now * speed) == std::floor((now + 1) * speed)) continue;
        const Point way = circuit.facing(at);
        for (const Point out : {Point{way.y, way.x}, Point{-way.y, -way.x}}) {
            if (out != world.frame_at(at).down)
                carry_stack(circuit, at + out, out, stride_from(circuit, at + out, out, way), moved);
        }
    }
    carry_bodies(circuit, circuit.visited);
    for (Actor& actor : world.actors) {
        const Frame frame = world.stance_at(actor.feet());
        const Point under = actor.feet() + frame.down;
        if (!circuit.has(under) || !circuit.visited.has(under) ||
            !circuit.is_open(actor.feet() + circuit.facing(under)))
            continue;
        actor.place =
            actor.place + circuit.facing(under) * static_cast<int>(belt_speed(circuit, under) * Actor::unit);
    }
    CircuitContext::unmark(circuit.chosen, moved);
    CircuitContext::unmark(circuit.visited, running);
}

}  // namespace scree
