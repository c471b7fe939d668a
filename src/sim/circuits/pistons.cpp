// A piston grows an arm, which pushes what is before it. Nothing but the arm is ever made or lost.
#include "machines.hpp"

namespace scree {
namespace {

constexpr int heaviest_load = 160;  // cells in a line

// This is one line of a piston.
struct Lane {
    Point base;  // The arm grows from this cell of the piston.
    int arm = 0;
    // These count the cells past the arm that come before the first open one, and before the first loose one
    // that is pressed against something. Each is missing if there is no such cell.
    std::optional<int> to_opening{};
    std::optional<int> to_squeezed{};
};

// This is one step of one piston.
class Stroke {
public:
    Stroke(const Board& board, std::span<const Point> piston)
        : board_(board), materials_(board.world.materials()), way_(board.facing(piston.front())) {
        for (const Point at : piston) {
            if (board.is_same_machine(at, at + way_)) continue;
            Lane& lane = lanes_.emplace_back(Lane{at});
            for (Point next = at + way_;
                 board.has(next) && board.id(next) == board.id(at) &&
                 (board.part(next) & part_bits::arm) != 0 && board.facing(next) == way_;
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
            board_.cells.put(board_.cells.at(gap), blank_cell);
            board_.world.activity.stir(Rect::of(gap));
            work_ += trade_work;
            if ((board_.part(lane.base) & part_bits::on) != 0) pull(gap, board_.id(lane.base));
        }
    }

    [[nodiscard]] std::int64_t work() const { return work_; }

private:
    [[nodiscard]] Point tip_of(const Lane& lane) const { return lane.base + way_ * (lane.arm + 1); }
    [[nodiscard]] bool is_immovable(Point at) const {
        return !board_.has(at) || board_.world.body_cells.contains(at) ||
               materials_[board_.id(at)].strength >= limits::strength.most;
    }

    // Returns whether the lane might move.
    bool measure(Lane& lane) {
        if (lane.arm >= board_.dial(lane.base)) return false;
        std::optional<int> to_loose;
        for (int load = 0; load <= heaviest_load; ++load, ++work_) {
            const Point at = tip_of(lane) + way_ * load;
            if (board_.has(at) && board_.world.body_cells.contains(at)) {
                shove(at);
                return false;
            }
            if (is_immovable(at) || board_.id(at) == board_.id(lane.base)) break;
            if (board_.id(at) < materials_.first_heavy()) {
                lane.to_opening = load;
                return true;
            }
            if (board_.id(at) >= materials_.first_solid()) {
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
        World& world = board_.world;
        Body& body = world.rig[world.rig.tie_at(at).body];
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
                board_.world.trade(at, at - way_);
            Cell arm;
            arm.bytes[MaterialPlane] = board_.id(lane.base);
            arm.bytes[ShadePlane] = 248;
            arm.part = board_.part(lane.base) | part_bits::arm;
            board_.cells.put(board_.cells.at(tip), arm);
            board_.world.activity.stir(Rect::of(tip));
            work_ += trade_work;
        }
        return true;
    }

    // Moves what is in those cells to the nearest empty ones that it can reach without passing a solid.
    // Moves nothing, and returns false, unless there is room for all of it.
    bool clear_out(std::span<const Point> ends) {
        std::vector<Point> full;
        std::ranges::copy_if(ends, std::back_inserter(full),
                             [&](Point at) { return board_.id(at) != empty_id; });
        if (full.empty()) return true;
        for (const Point at : ends) board_.chosen.set(at);
        const Machines groups = board_.groups_among(full, [&](Point /*from*/, Point to) {
            return board_.chosen.has(to) && board_.id(to) != empty_id;
        });
        std::vector<Point> leaving;
        std::vector<Point> rooms;
        for (std::size_t index = 0; index < groups.size() && rooms.size() == leaving.size(); ++index) {
            std::vector<Point> searched(groups[index].begin(), groups[index].end());
            leaving.insert(leaving.end(), searched.begin(), searched.end());
            board_.flood(
                searched, [&](Point /*from*/, Point to) { return board_.id(to) < materials_.first_solid(); },
                [&](Point at) {
                    if (board_.id(at) == empty_id && !board_.chosen.has(at))
                        board_.chosen.set(rooms.emplace_back(at));
                    return rooms.size() == leaving.size() || ++work_ > board_.work_limit();
                });
        }
        Board::unmark(board_.chosen, ends);
        Board::unmark(board_.chosen, rooms);
        if (rooms.size() < full.size()) return false;
        for (auto room = rooms.begin(); const Point at : leaving) board_.world.trade(at, *room++);
        return true;
    }

    // It pulls one material, or it would tear out whatever that has come to rest against.
    void pull(Point gap, MaterialId own) {
        const MaterialId held = board_.id(gap + way_);
        if (held < materials_.first_solid() || held == own) return;
        for (int cells = 0;
             cells < heaviest_load && board_.id(gap + way_) == held && !is_immovable(gap + way_);
             ++cells, gap = gap + way_, work_ += trade_work)
            board_.world.trade(gap, gap + way_);
    }

    const Board& board_;
    const MaterialTable& materials_;
    Point way_;
    std::vector<Lane> lanes_;
    std::int64_t work_ = 0;
};

// An arm that has been cut off from its piston, or whose piston has been turned, dwindles from the cut.
void shed_loose_arms(const Board& board, std::span<const Point> places) {
    std::vector<Point> loose;
    std::ranges::copy_if(places, std::back_inserter(loose), [&](Point at) {
        if ((board.part(at) & part_bits::arm) == 0 || board.world.body_cells.contains(at)) return false;
        const Point behind = at - board.facing(at);
        return !board.has(behind) || board.id(behind) != board.id(at) ||
               board.facing(behind) != board.facing(at);
    });
    for (const Point at : loose) {
        board.cells.put(board.cells.at(at), blank_cell);
        board.world.activity.stir(Rect::of(at));
    }
}

}  // namespace

void run_pistons(const Board& board, std::span<const Point> places) {
    board.take_turns(board.machines_among(places), [&](std::span<const Point> piston) -> std::int64_t {
        const Point first = piston.front();
        // Another piston may have moved it since it was found.
        if (board.behaviour(first) != Behaviour::Piston || (board.part(first) & part_bits::arm) != 0 ||
            !std::ranges::all_of(piston, [&](Point at) { return board.is_same_machine(first, at); }))
            return 0;
        // A piston in a body would leave its arm behind.
        if (board.world.body_cells.contains(first)) return 0;
        Stroke stroke(board, piston);
        if (std::ranges::any_of(piston, [&](Point at) { return board.charge(at) != 0; })) {
            stroke.extend();
        } else {
            stroke.retract();
        }
        return stroke.work();
    });
    shed_loose_arms(board, places);
}

}  // namespace scree
