// A piston grows an arm, which pushes what is before it. Nothing but the arm is ever made or lost.
#include "circuits/machines.hpp"

namespace scree {
namespace {

constexpr int heaviest_load = 160;  // cells in a line

// A lane is one line of a piston, along its facing.
struct Lane {
    Point base;  // The arm grows from this cell of the piston.
    int arm = 0;
    // These count the cells past the arm that come before the first open one, and before the first loose one
    // that is pressed against something. Each is missing if there is no such cell.
    std::optional<int> to_opening{};
    std::optional<int> to_squeezed{};
};

// A stroke is one step of one piston.
class Stroke {
public:
    Stroke(const CircuitContext& circuit, std::span<const Point> piston)
        : circuit_(circuit), materials_(circuit.world.materials()), way_(circuit.facing(piston.front())) {
        for (const Point at : piston) {
            if (circuit.is_same_machine(at, at + way_)) continue;
            Lane& lane = lanes_.emplace_back(Lane{at});
            for (Point next = at + way_;
                 circuit.has(next) && circuit.id(next) == circuit.id(at) &&
                 (circuit.part(next) & part_bits::arm) != 0 && circuit.facing(next) == way_;
                 next = next + way_)
                ++lane.arm;
            work_ += lane.arm;
        }
    }

    // The arm moves only if every line can, so that what is pushed stays in one piece. Loose cells give way
    // to the side if they can, and only otherwise pass the push on.
    void extend() {
        if (!std::ranges::all_of(lanes_, [&](Lane& lane) { return measure(lane); })) return;
        if (!push(true) &&
            std::ranges::any_of(lanes_, [](const Lane& lane) { return lane.to_squeezed.has_value(); }))
            push(false);
    }

    void retract() {
        for (const Lane& lane : lanes_) {
            if (lane.arm == 0) continue;
            const Point gap = lane.base + way_ * lane.arm;
            circuit_.cells.put(circuit_.cells.at(gap), blank_cell);
            circuit_.world.activity.wake_motion(Rect::of(gap));
            work_ += trade_work;
            if ((circuit_.part(lane.base) & part_bits::on) != 0) pull(gap, circuit_.id(lane.base));
        }
    }

    [[nodiscard]] std::int64_t work() const { return work_; }

private:
    [[nodiscard]] Point tip_of(const Lane& lane) const { return lane.base + way_ * (lane.arm + 1); }
    [[nodiscard]] bool is_immovable(Point at) const {
        return !circuit_.has(at) || circuit_.world.body_cells.contains(at) ||
               materials_[circuit_.id(at)].strength >= limits::strength.most;
    }

    // Returns whether the lane might move.
    bool measure(Lane& lane) {
        if (lane.arm >= circuit_.dial(lane.base)) return false;
        std::optional<int> to_loose;
        for (int load = 0; load <= heaviest_load; ++load, ++work_) {
            const Point at = tip_of(lane) + way_ * load;
            if (circuit_.has(at) && circuit_.world.body_cells.contains(at)) {
                shove(at);
                return false;
            }
            if (is_immovable(at) || circuit_.id(at) == circuit_.id(lane.base)) break;
            if (circuit_.id(at) < materials_.first_heavy()) {
                lane.to_opening = load;
                return true;
            }
            if (circuit_.id(at) >= materials_.first_solid()) {
                lane.to_squeezed = to_loose;
            } else if (!to_loose) {
                to_loose = load;
            }
        }
        lane.to_squeezed = to_loose;
        return to_loose.has_value();
    }

    // A body moves by itself, and the arm follows when there is room.
    void shove(Point at) const {
        constexpr float pace = 0.7F;  // cells a tick
        World& world = circuit_.world;
        Body& body = world.body_set[world.body_set.point_at(at).body];
        const Vec way = Vec::of(way_);
        body.velocity = body.velocity + way * std::max(pace - dot(body.velocity_at(Vec::of(at)), way), 0.F);
        body.still = 0;
    }

    // Returns whether the arm has moved.
    bool push(bool squeezing) {
        std::vector<Point> ends;  // Each lane's cells move up as far as this one.
        for (const Lane& lane : lanes_) {
            const std::optional<int> load =
                squeezing && lane.to_squeezed ? lane.to_squeezed : lane.to_opening;
            if (!load) return false;
            ends.push_back(tip_of(lane) + way_ * *load);
        }
        if (!clear_out(ends)) return false;
        for (auto end = ends.begin(); const Lane& lane : lanes_) {
            const Point tip = tip_of(lane);
            for (Point at = *end++; at != tip; at = at - way_, work_ += trade_work)
                circuit_.world.trade(at, at - way_);
            Cell arm;
            arm.bytes[MaterialPlane] = circuit_.id(lane.base);
            arm.bytes[ShadePlane] = 248;
            arm.part = circuit_.part(lane.base) | part_bits::arm;
            circuit_.cells.put(circuit_.cells.at(tip), arm);
            circuit_.world.activity.wake_motion(Rect::of(tip));
            work_ += trade_work;
        }
        return true;
    }

    // Moves the contents of `ends` to the nearest empty cells that they can reach without passing a solid.
    // Moves nothing, and returns false, unless there is room for all.
    bool clear_out(std::span<const Point> ends) {
        std::vector<Point> full;
        std::ranges::copy_if(ends, std::back_inserter(full),
                             [&](Point at) { return circuit_.id(at) != empty_id; });
        if (full.empty()) return true;
        for (const Point at : ends) circuit_.chosen.set(at);
        const Machines groups = circuit_.groups_among(full, [&](Point /*from*/, Point to) {
            return circuit_.chosen.has(to) && circuit_.id(to) != empty_id;
        });
        std::vector<Point> leaving;
        std::vector<Point> rooms;
        for (std::size_t index = 0; index < groups.size() && rooms.size() == leaving.size(); ++index) {
            std::vector<Point> searched(groups[index].begin(), groups[index].end());
            leaving.insert(leaving.end(), searched.begin(), searched.end());
            circuit_.flood(
                searched,
                [&](Point /*from*/, Point to) { return circuit_.id(to) < materials_.first_solid(); },
                [&](Point at) {
                    if (circuit_.id(at) == empty_id && !circuit_.chosen.has(at))
                        circuit_.chosen.set(rooms.emplace_back(at));
                    return rooms.size() == leaving.size() || ++work_ > circuit_.work_limit();
                });
        }
        CircuitContext::unmark(circuit_.chosen, ends);
        CircuitContext::unmark(circuit_.chosen, rooms);
        if (rooms.size() < full.size()) return false;
        for (auto room = rooms.begin(); const Point at : leaving) circuit_.world.trade(at, *room++);
        return true;
    }

    // The arm pulls only one material, or it would tear out whatever that material has come to rest against.
    void pull(Point gap, MaterialId own) {
        const MaterialId held = circuit_.id(gap + way_);
        if (held < materials_.first_solid() || held == own) return;
        for (int cells = 0;
             cells < heaviest_load && circuit_.id(gap + way_) == held && !is_immovable(gap + way_);
             ++cells, gap = gap + way_, work_ += trade_work)
            circuit_.world.trade(gap, gap + way_);
    }

    const CircuitContext& circuit_;
    const MaterialTable& materials_;
    Point way_;
    std::vector<Lane> lanes_;
    std::int64_t work_ = 0;
};

// An arm that has been cut off from its piston, or whose piston has been turned, dwindles from the cut.
void shed_loose_arms(const CircuitContext& circuit, std::span<const Point> places) {
    std::vector<Point> loose;
    std::ranges::copy_if(places, std::back_inserter(loose), [&](Point at) {
        if ((circuit.part(at) & part_bits::arm) == 0 || circuit.world.body_cells.contains(at)) return false;
        const Point behind = at - circuit.facing(at);
        return !circuit.has(behind) || circuit.id(behind) != circuit.id(at) ||
               circuit.facing(behind) != circuit.facing(at);
    });
    for (const Point at : loose) {
        circuit.cells.put(circuit.cells.at(at), blank_cell);
        circuit.world.activity.wake_motion(Rect::of(at));
    }
}

}  // namespace

void run_pistons(const CircuitContext& circuit, std::span<const Point> places) {
    circuit.take_turns(circuit.machines_among(places), [&](std::span<const Point> piston) -> std::int64_t {
        const Point first = piston.front();
        // Another piston may have moved this one since it was found.
        if (circuit.behaviour(first) != Behaviour::Piston || (circuit.part(first) & part_bits::arm) != 0 ||
            !std::ranges::all_of(piston, [&](Point at) { return circuit.is_same_machine(first, at); }))
            return 0;
        // A piston in a body would leave its arm behind.
        if (circuit.world.body_cells.contains(first)) return 0;
        Stroke stroke(circuit, piston);
        if (std::ranges::any_of(piston, [&](Point at) { return circuit.charge(at) != 0; })) {
            stroke.extend();
        } else {
            stroke.retract();
        }
        return stroke.work();
    });
    shed_loose_arms(circuit, places);
}

}  // namespace scree
