#include "displacer.hpp"

#include <cstring>

#include "grid/speed.hpp"
#include "lean_cells.hpp"

namespace scree {
namespace {

// Creatures are shoved aside as grains are.
State state_at(const World& world, Point at) {
    const MaterialId id = world.material_at(at);
    const State state = world.materials().physics(id).state;
    return state == State::Solid && !world.materials().rigid().contains(id) ? State::Powder : state;
}

bool is_beside_body(Patch& patch, Point at) {
    if (!patch.area().grown(-1).contains(at)) return false;
    const std::uint8_t* const middle = &patch[at];
    const auto any_about = [](const std::uint8_t* cell) { return cell[-1] | cell[0] | cell[1]; };
    const std::ptrdiff_t row = patch.offset({0, 1});
    return (any_about(middle - row) | middle[-1] | middle[1] | any_about(middle + row)) != 0;
}

void splash(World& world, const Displacer::Move& move, Point at, State state) {
    constexpr float least_speed = 1;  // cells a tick
    const Point up = Point{} - world.frame().down;
    if (move.speed < least_speed || state == State::Gas || world.frame().strength == 0 ||
        world.material_at(at) >= world.materials().first_solid() ||
        world.material_at(at + up) >= world.materials().first_heavy())
        return;
    const std::uint64_t roll = world.dice(Purpose::Bodies).roll(at);
    const float size = move.speed * one_cell / (state == State::Liquid ? 1.F : 2.F);
    const Vec across = Vec::of(world.frame().across);
    const float side = dot(Vec::of(at) - move.centre, across) < 0 ? -1 : 1;
    push_cell(world, at,
              (Vec::of(up) * (size * (0.25F + static_cast<float>(roll & 63U) / 128)) +
               across * (side * size * static_cast<float>(4 + (roll >> 8U & 31U)) / 100))
                  .cell());
}

int depth_at(const World& world, Point at) {
    return world.frame().line_of(at) * world.frame().sign();
}

// Returns the depth of the highest liquid that is in a body's way, or beside its wake.
int surface_about(const World& world, std::span<const Point> covered, std::span<const Point> vacated) {
    const IdSet& liquids = world.materials().liquids();
    int surface = std::numeric_limits<int>::max();
    for (const Point at : covered) {
        if (liquids.contains(world.material_at(at))) surface = std::min(surface, depth_at(world, at));
    }
    for (const Point at : vacated) {
        if (depth_at(world, at) < surface && std::ranges::any_of(straight_steps, [&](Point step) {
                return liquids.contains(world.material_at(at + step));
            }))
            surface = depth_at(world, at);
    }
    return surface;
}

}  // namespace

bool Displacer::pair_off(const World& world, std::span<Point> covered, std::span<Point> vacated,
                         bool is_free) {
    if (covered.size() != vacated.size()) return false;
    const MaterialTable& materials = world.materials();
    std::size_t wet = 0;
    for (Point& at : covered) {
        const MaterialId id = world.material_at(at);
        if (id == empty_id) continue;
        if (!is_free || (id >= materials.first_heavy() && !materials.liquids().contains(id))) return false;
        if (id >= materials.first_heavy()) std::swap(at, covered[wet++]);
    }
    if (wet == 0) return true;
    const int surface = surface_about(world, covered, vacated);
    std::size_t room = 0;
    for (Point& at : vacated) {
        if (depth_at(world, at) >= surface) std::swap(at, vacated[room++]);
    }
    return room >= wet;
}

void Displacer::clear_the_way(World& world, const Move& move, WorkBudget& budget) {
    constexpr Work work_of_a_visit = 80;
    constexpr Work visits_a_group = 8;
    // The price of the step itself covers this many visits.
    const Work free_visits = 200 + std::ssize(move.covered);
    const Work paid_visits = std::min(budget.left(), 3 * work_limits::placing) / work_of_a_visit;
    visits_left_ = free_visits + paid_visits;
    if (move.is_free) {
        const int surface = surface_about(world, move.covered, move.vacated);
        const Cells cells = LeanCells(world).in(move.patch.area());
        auto room = move.vacated.begin();
        for (const Point at : move.covered) {
            if (state_at(world, at) != State::Liquid) continue;
            while (room != move.vacated.end() && depth_at(world, *room) < surface) ++room;
            if (room == move.vacated.end()) break;
            cells.swap_with_empty(cells.at(at), cells.at(*room++));
        }
    }
    for (const Point first : move.covered) {
        if ((move.patch[first] & Grouped) != 0 || world.material_at(first) == empty_id) continue;
        if (visits_left_ <= 0) break;
        gather_group(move, world.size(), first);
        visits_left_ -= visits_a_group + std::ssize(group_);
        // A grain may take the place of a liquid, which then has its own turn.
        for (const State state : {State::Powder, State::Liquid, State::Gas}) {
            cargo_.clear();
            std::ranges::copy_if(group_, std::back_inserter(cargo_),
                                 [&](Point at) { return state_at(world, at) == state; });
            if (cargo_.empty()) continue;
            // The search starts where the cargo lies, since the group may also reach up a hull's dry side.
            find_shore(world, move, cargo_);
            if (state != State::Powder) ship_cargo(world, move, state, true);
            if (state == State::Liquid) spread_cargo(world, move);
            ship_cargo(world, move, state, false);
            if (cargo_.empty()) continue;
            find_shore(world, move, group_);
            ship_cargo(world, move, state, false);
        }
    }
    budget.spend(std::max<Work>(paid_visits - visits_left_, 0) * work_of_a_visit);
    free_the_trapped(world, move);
}

// Moves trapped cells into vacated ones. As many cells were vacated as were covered, so there is room.
void Displacer::free_the_trapped(World& world, const Move& move) {
    const auto is_empty = [&](Point at) { return world.material_at(at) == empty_id; };
    if (std::ranges::all_of(move.covered, is_empty)) return;
    if (!move.is_convex) {
        flag_outside(move.patch, Was, WasOutside);
        flag_outside(move.patch, WillBe, WillBeOutside);
    }
    for (std::vector<Point>& side : rooms_) side.clear();
    for (const Point at : move.vacated) {
        if (is_empty(at)) rooms_[(move.patch[at] & WillBeOutside) != 0 ? 1 : 0].push_back(at);
    }
    // Each list is scanned once for any room, and once for each material, as far as `looks_left` allows.
    std::array<std::size_t, 2> next_room{};
    std::array<std::array<std::uint32_t, 256>, 2> next_beside{};
    std::size_t looks_left = 1000 + 2 * move.vacated.size();
    const auto any_room = [&](std::size_t side) -> std::optional<Point> {
        while (next_room[side] < rooms_[side].size()) {
            if (const Point place = rooms_[side][next_room[side]++]; is_empty(place)) return place;
        }
        return std::nullopt;
    };
    // An open hull has no inside, but a place beside the same material is likely to be on the correct side.
    const auto room_beside_kin = [&](std::size_t side, MaterialId id) -> std::optional<Point> {
        for (std::uint32_t& next = next_beside[side][id]; next < rooms_[side].size() && looks_left > 0;
             --looks_left) {
            const Point place = rooms_[side][next++];
            if (is_empty(place) && std::ranges::any_of(straight_steps, [&](Point step) {
                    return world.material_at(place + step) == id && (move.patch[place + step] & WillBe) == 0;
                }))
                return place;
        }
        return std::nullopt;
    };
    // The move's whole area is already awake, so these swaps need wake nothing.
    const Cells cells = LeanCells(world).in(move.patch.area());
    for (const Point at : move.covered) {
        if (is_empty(at)) continue;
        const std::size_t side = (move.patch[at] & WasOutside) != 0 ? 1 : 0;
        std::optional<Point> room = room_beside_kin(side, world.material_at(at));
        if (!room) room = any_room(side);
        if (!room) room = any_room(1 - side);
        if (room) cells.swap(cells.at(at), cells.at(*room));
    }
}

// Flags the cells outside the hull, by a scanline flood fill from a corner of the patch.
void Displacer::flag_outside(Patch& patch, MoveFlag hull, MoveFlag outside) {
    const Rect area = patch.area();
    const Patch::View flags = patch.view();
    const auto is_open = [&](int x, int y) { return (flags[{x, y}] & (hull | outside)) == 0; };
    // Returns where the run of open or shut cells from `x` ends, looking at eight cells at a time.
    const auto end_of_run = [&](int x, int y, int end, bool open) {
        constexpr Lanes each_byte = 0x0101'0101'0101'0101;
        for (Lanes word = 0; x + int{sizeof(word)} <= end; x += int{sizeof(word)}) {
            std::memcpy(&word, &flags[{x, y}], sizeof(word));
            if (open ? (word & each_byte * (hull | outside)) != 0
                     : (word & each_byte * outside) != each_byte * outside)
                break;
        }
        while (x < end && is_open(x, y) == open) ++x;
        return x;
    };
    queue_.assign(1, area.first());
    while (!queue_.empty()) {
        const auto [x, y] = queue_.back();
        queue_.pop_back();
        if (!is_open(x, y)) continue;
        int left = x;
        while (left > area.left && is_open(left - 1, y)) --left;
        const int right = end_of_run(x, y, area.right, true);
        for (std::uint8_t& each : std::span(&flags[{left, y}], static_cast<std::size_t>(right - left)))
            each |= outside;
        for (const int next : {y - 1, y + 1}) {
            if (next < area.top || next >= area.bottom) continue;
            for (int place = left; (place = end_of_run(place, next, right, false)) < right;
                 place = end_of_run(place, next, right, true))
                queue_.push_back({place, next});
        }
    }
}

void Displacer::gather_group(const Move& move, Size world, Point first) {
    group_.assign(1, first);
    move.patch[first] |= Grouped;
    for (std::size_t index = 0; index < group_.size(); ++index) {
        for (const Point step : facing_steps) {
            const Point at = group_[index] + step;
            if (move.patch[at] != WillBe || !world.contains(at)) continue;
            move.patch[at] |= Grouped;
            group_.push_back(at);
        }
    }
}

// Lists the cells where a search may start. It skips vacated cells, which may be across a hull.
void Displacer::find_shore(const World& world, const Move& move, std::span<const Point> cells) {
    shore_.clear();
    for (const Point from : cells) {
        for (const Point step : straight_steps) {
            const Point at = from + step;
            if (move.patch[at] == 0 && world.size().contains(at) && state_at(world, at) != State::Solid)
                shore_.push_back(at);
        }
    }
}

void Displacer::deliver(World& world, const Move& move, Point to) {
    const State state = state_at(world, cargo_.back());
    LeanCells(world).trade(cargo_.back(), to);
    cargo_.pop_back();
    if (move.patch.flags_at(to) != Was) splash(world, move, to, state);
}

// Spreads liquid cargo along the surface, outward from where the search reached it. The surface is only a
// line to search, whereas the pool is an area.
void Displacer::spread_cargo(World& world, const Move& move) {
    constexpr int steepest = 3;  // cells up or down for one across
    if (cargo_.empty()) return;
    const Frame& frame = world.frame();
    const auto state_of = [&](Point at) {
        const bool is_free = move.territory.contains(at) && (move.patch.flags_at(at) & WillBe) == 0;
        return is_free ? state_at(world, at) : State::Solid;
    };
    const int depth = 1 + static_cast<int>(move.is_convex ? move.speed : 0);
    // Moves a front one cell along the surface, and returns whether it could.
    const auto advance = [&](std::pair<Point, Point>& front) {
        auto& [at, way] = front;
        at = at + way;
        for (int up = 0; up < steepest + depth && state_of(at) == State::Liquid; ++up) at = at - frame.down;
        for (int down = 0; down < steepest + depth && state_of(at) < State::Liquid &&
                           state_of(at + frame.down) < State::Liquid;
             ++down)
            at = at + frame.down;
        if (state_of(at) >= State::Liquid || state_of(at + frame.down) != State::Liquid) return false;
        Point to = at;
        for (int layer = 0; layer < depth && !cargo_.empty() && state_of(to) < State::Liquid;
             ++layer, to = to - frame.down)
            deliver(world, move, to);
        return true;
    };
    std::vector<std::pair<Point, Point>> fronts;
    for (const Point at : filled_) {
        const int side = dot(Vec::of(at) - move.centre, Vec::of(frame.across)) < 0 ? -1 : 1;
        fronts.emplace_back(at, frame.across * side);
    }
    for (std::size_t turn = 0; !cargo_.empty() && !fronts.empty() && visits_left_ > 0;
         ++turn, --visits_left_) {
        const auto front = fronts.begin() + static_cast<std::ptrdiff_t>(turn % fronts.size());
        if (!advance(*front)) fronts.erase(front);
    }
}

void Displacer::ship_cargo(World& world, const Move& move, State state, bool hugging) {
    if (cargo_.empty() || visits_left_ <= 0) return;
    const std::size_t longest_search = move.is_convex ? 200 + 32 * cargo_.size() : 4000 + 256 * cargo_.size();
    queue_.clear();
    filled_.clear();
    const auto visit = [&](Point at) {
        if (!move.territory.contains(at) || seen_.contains(at) || (move.patch.flags_at(at) & WillBe) != 0 ||
            state_at(world, at) > state || (hugging && !is_beside_body(move.patch, at)))
            return;
        seen_.insert(at);
        queue_.push_back(at);
    };
    const auto go_on_from = [&](Point at, bool upward_too = true) {
        for (const Point step : straight_steps) {
            if (upward_too || step + world.frame().down != Point{}) visit(at + step);
        }
    };
    for (const Point at : shore_) visit(at);
    for (std::size_t index = 0; !cargo_.empty() && index < longest_search && visits_left_ > 0;
         ++index, --visits_left_) {
        if (index == queue_.size() && !hugging) {
            for (const Point at : std::exchange(filled_, {})) go_on_from(at);
        }
        if (index == queue_.size()) break;
        const Point at = queue_[index];
        if (state_at(world, at) == state) {
            go_on_from(at);
            continue;
        }
        deliver(world, move, at);
        // Liquid spreads before it heaps up, or it would climb into a boat.
        if (state == State::Powder || move.patch.flags_at(at) == Was) {
            go_on_from(at, state != State::Liquid);
            if (state == State::Liquid && !hugging) filled_.push_back(at);
        } else {
            filled_.push_back(at);
        }
    }
    for (const Point at : queue_) seen_.lanes(at) = 0;
}

}  // namespace scree
