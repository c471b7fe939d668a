#include "wire_route.hpp"

#include <queue>

namespace scree {
namespace {

// Searches by A* over cells and headings.
class Router {
public:
    Router(const World& world, Point from, Point to)
        : world_(world),
          to_(to),
          area_(Rect::between(from, to).grown(margin).clipped(Rect::of(world.size()))),
          ends_(world.size()) {
        // A wire that is dragged out of a gate is its output, unless it starts at the very back.
        if (const Pin pin = mark_end(from); pin.front != Point{} && !pin.is_at_the_back) start_ = pin;
        if (const Pin pin = mark_end(to); !pin.is_at_the_front) goal_ = pin;
        for (std::size_t heading = 0; heading < straight_steps.size(); ++heading)
            reach({from, heading}, 0, {from, heading});
    }

    std::optional<std::vector<WireStep>> route() {
        constexpr int most_visits = 150'000;
        for (int visits = 0; !queue_.empty() && visits < most_visits; ++visits) {
            const auto [estimate, minus_cost, key] = queue_.top();
            queue_.pop();
            const Visit here = visited_.at(key);
            if (-minus_cost != here.cost) continue;
            if (here.state.at == to_) return steps_to(here);
            for (std::size_t heading = 0; heading < straight_steps.size(); ++heading) go_on(here, heading);
        }
        return std::nullopt;
    }

private:
    static constexpr int margin = 48;  // cells
    static constexpr int cost_of_a_bend = 12;
    static constexpr int cost_of_a_crossing = 4;
    static constexpr int longest_bridge = 96;  // cells

    struct Heading {
        Point at;
        std::size_t way;
    };
    // Describes an end that is on a gate. Any other has no front.
    struct Pin {
        Rect gate;
        Point front;
        bool is_at_the_back = false;
        bool is_at_the_front = false;
    };
    struct Visit {
        Heading state;
        int cost;
        Heading before;
    };

    static std::int64_t key_of(Heading state) {
        return (std::int64_t{state.at.y} * limits::world_side + state.at.x) * 4 +
               static_cast<std::int64_t>(state.way);
    }
    [[nodiscard]] Role role(Point at) const {
        return world_.size().contains(at) ? world_.materials().wiring().roles[world_.material_at(at)]
                                          : Role::None;
    }
    [[nodiscard]] bool is_open(Point at) const {
        return world_.material_at(at) < world_.materials().first_solid();
    }
    [[nodiscard]] bool is_end(Point at) const { return world_.size().contains(at) && ends_.contains(at); }
    [[nodiscard]] bool is_foreign(Point at) const { return role(at) >= Role::Crossing && !is_end(at); }
    [[nodiscard]] bool is_clear(Point at) const {
        return is_end(at) || (is_open(at) && std::ranges::none_of(facing_steps, [&](Point step) {
                                  return is_foreign(at + step);
                              }));
    }

    // An end is the whole patch of the part or the wire that it is on.
    Pin mark_end(Point end) {
        Rect patch = Rect::of(end);
        ends_.insert(end);
        for (std::vector<Point> unread{end}; !unread.empty() && role(end) >= Role::Gate;) {
            const Point at = unread.back();
            unread.pop_back();
            patch = patch.joined(Rect::of(at));
            for (const Point step : straight_steps) {
                if (area_.contains(at + step) && !ends_.contains(at + step) &&
                    world_.material_at(at + step) == world_.material_at(end))
                    ends_.insert(unread.emplace_back(at + step));
            }
        }
        if (role(end) != Role::Gate) return {};
        const std::uint8_t part = world_.grid.uses(PartPlane) ? world_.grid.row(PartPlane, end.y)[end.x] : 0;
        const Point front = world_.materials().wiring().kinds[world_.material_at(end)].step_of(part);
        const bool is_behind = !patch.contains(end - front);
        const bool is_ahead = !patch.contains(end + front);
        return {patch, front, is_behind && !is_ahead, is_ahead && !is_behind};
    }

    void reach(Heading state, int cost, Heading before) {
        const auto [known, is_new] = visited_.try_emplace(key_of(state), Visit{state, cost, before});
        if (!is_new && known->second.cost <= cost) return;
        known->second = {state, cost, before};
        const Point left = to_ - state.at;
        queue_.emplace(
            cost + std::abs(left.x) + std::abs(left.y) + (left.x != 0 && left.y != 0 ? cost_of_a_bend : 0),
            -cost, known->first);
    }

    // Goes one cell, or else straight over the wires that lie square across the way.
    void go_on(const Visit& from, std::size_t heading) {
        const Point way = straight_steps[heading];
        const Point aside{way.y, way.x};
        const bool is_inside = is_end(from.state.at) && is_end(from.state.at + way);
        const auto is_on = [&](const Pin& pin, Point cell) {
            return pin.gate.contains(cell) && is_end(cell);
        };
        if (is_on(start_, from.state.at) && !is_inside && way != start_.front) return;
        if (is_on(goal_, from.state.at + way) && !is_inside && way + goal_.front == Point{}) return;
        int cost = from.cost + (heading == from.state.way || is_inside ? 0 : cost_of_a_bend);
        Point at = from.state.at + way;
        for (int cells = 0; cells < longest_bridge && area_.contains(at); ++cells, at = at + way) {
            // A wire that ran along a gate would be several of its inputs.
            const bool hugs = !is_end(at) && (is_end(at + aside) || is_end(at - aside));
            cost += hugs ? cost_of_a_bend : 1;
            if (is_clear(at)) return reach({at, heading}, cost, from.state);
            const bool is_wire = (role(at) == Role::Wire || role(at) == Role::Link) && !is_open(at) &&
                                 !world_.body_cells.contains(at);
            const int flanks = (is_foreign(at + aside) ? 1 : 0) + (is_foreign(at - aside) ? 1 : 0);
            if (is_wire ? flanks != 2 || runs_along(at, way, aside)
                        : !is_open(at) || flanks != 0 || is_cornered(at, way, aside))
                return;
            cost += is_wire ? cost_of_a_crossing : 0;
        }
    }
    // A crossing here would cut a wire that branches or bends.
    [[nodiscard]] bool runs_along(Point at, Point way, Point aside) const {
        return std::ranges::any_of(std::array{at + way, at - way}, [&](Point next) {
            return is_foreign(next) && !(is_foreign(next + aside) && is_foreign(next - aside));
        });
    }
    // Only a crossing keeps a pulse from cutting the corner to a wire.
    [[nodiscard]] bool is_cornered(Point at, Point way, Point aside) const {
        return std::ranges::any_of(std::array{at + way, at - way}, [&](Point next) {
            return !is_foreign(next) && (is_foreign(next + aside) || is_foreign(next - aside));
        });
    }

    [[nodiscard]] std::vector<WireStep> steps_to(Visit visit) const {
        std::vector<WireStep> steps;
        const auto add = [&](Point at) {
            if (is_open(at) || !is_end(at)) steps.push_back({at, !is_open(at)});
        };
        for (; visit.cost > 0; visit = visited_.at(key_of(visit.before))) {
            for (Point at = visit.state.at; at != visit.before.at; at = at - straight_steps[visit.state.way])
                add(at);
        }
        add(visit.state.at);
        return steps;
    }

    using Queued = std::tuple<int, int, std::int64_t>;

    const World& world_;
    Point to_;
    Rect area_;
    CellSet ends_;
    Pin start_;  // The wire leaves this gate by its front,
    Pin goal_;   // and enters this one by any other side.
    std::unordered_map<std::int64_t, Visit> visited_;
    std::priority_queue<Queued, std::vector<Queued>, std::greater<>> queue_;
};

}  // namespace

std::optional<std::vector<WireStep>> route_wire(const World& world, Point from, Point to) {
    if (!world.size().contains(from) || !world.size().contains(to)) return std::nullopt;
    return Router(world, from, to).route();
}

std::vector<Paint> paints_for(std::span<const WireStep> route, const Ink& wire) {
    std::vector<Paint> paints;
    for (std::size_t first = 0, end = 0; first < route.size(); first = end) {
        const auto is_straight_on = [&](const WireStep& next) {
            const Point gone = next.at - route[first].at;
            return next.crosses == route[first].crosses && (gone.x == 0 || gone.y == 0) &&
                   std::cmp_equal(std::abs(gone.x + gone.y), end - first);
        };
        for (end = first + 1; end < route.size() && is_straight_on(route[end]);) ++end;
        paints.push_back({Box{route[first].at, route[end - 1].at},
                          route[first].crosses ? Ink{.material = "crossing"} : wire});
    }
    return paints;
}

}  // namespace scree
