#include "rasteriser.hpp"

#include <numeric>

#include "fluid_forces.hpp"
#include "lean_cells.hpp"
#include "nearest_steps.hpp"
#include "wake.hpp"

namespace scree {
namespace {

constexpr int furthest_stray = 5;  // cells

// Angles are rounded to notches, each of which moves the furthest cell by about half a cell.
int notches_to_a_quarter(const BodyShape& shape) {
    return std::max(6, static_cast<int>(shape.radius * 3));
}

int notch_of(const BodyShape& shape, float angle) {
    return static_cast<int>(
        std::lround(angle / full_turn * 4 * static_cast<float>(notches_to_a_quarter(shape))));
}

Vec pivot_at(const BodyShape& shape, const Pose& pose) {
    return pose.to_world(Vec::of(shape.pivot));
}

bool is_nonzero(const std::array<std::uint8_t, lane_count>& lanes) {
    return lanes != std::array<std::uint8_t, lane_count>{};
}

bool may_hold_any(const Grid& grid, std::size_t plane, Rect area) {
    const int bytes = plane_list[plane].bytes;
    const std::ptrdiff_t stride = grid.row(plane, 1) - grid.row(plane, 0);
    const std::uint8_t* row = grid.row(plane, area.top) + area.left * bytes;
    std::array<std::uint8_t, lane_count> any{};
    for (int y = area.top; y < area.bottom; ++y, row += stride) {
        for (int x = 0; x < area.width() * bytes; x += lane_count) {
            for (std::size_t lane = 0; lane < lane_count; ++lane) any[lane] |= (row + x)[lane];
        }
    }
    return is_nonzero(any);
}

template <class Value>
bool lift_plane(const Value* plane, std::span<const std::ptrdiff_t> from,
                std::vector<std::uint32_t>& carried) {
    carried.resize(from.size());
    std::uint32_t any = 0;
    for (std::size_t index = 0; index < from.size(); ++index) any |= carried[index] = plane[from[index]];
    return any != 0;
}

template <class Value>
void lay_plane(Value* plane, std::span<const std::ptrdiff_t> to, const std::uint32_t* carried) {
    for (const std::ptrdiff_t offset : to) plane[offset] = static_cast<Value>(*carried++);
}

// Calls `visit` with a pointer to the plane's cell (0, 0), typed as a byte or a word.
template <class Visit>
auto with_plane(const Cells& cells, std::size_t plane, Visit visit) {
    std::uint8_t* const origin = cells.bytes_in(plane, cells.origin);
    return plane_list[plane].bytes == 1 ? visit(origin) : visit(reinterpret_cast<std::uint32_t*>(origin));
}

// Orders the cells by a counting sort. They must all lie within `area`.
void sort_lowest_first(std::vector<Point>& cells, const Frame& frame, Rect area) {
    const Rect lines = frame.turned(area);
    const auto height_of = [&](Point at) {
        const int line = frame.line_of(at);
        return static_cast<std::size_t>(frame.sign() > 0 ? lines.bottom - 1 - line : line - lines.top);
    };
    std::vector<std::size_t> starts(static_cast<std::size_t>(lines.height()) + 1);
    for (const Point at : cells) ++starts[height_of(at) + 1];
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    std::vector<Point> sorted(cells.size());
    for (const Point at : cells) sorted[starts[height_of(at)]++] = at;
    cells = std::move(sorted);
}

// Gases and creatures count as loose here.
bool any_loose_in(const World& world, Rect cells) {
    const IdSet& rigid = world.materials().rigid();
    for (int y = cells.top; y < cells.bottom; ++y) {
        const MaterialId* const ids = world.grid.row(MaterialPlane, y);
        if (std::any_of(ids + cells.left, ids + cells.right,
                        [&](MaterialId id) { return id != empty_id && !rigid.contains(id); }))
            return true;
    }
    return false;
}

// Returns the number of steps for a move. A hull that jumped further than its thickness would let in what it
// passed, and leave behind what it held.
int steps_for(const World& world, const Body& body, float travel) {
    constexpr int most_steps = 24;
    const BodyShape& shape = *body.shape;
    if (travel <= 0.8F || shape.is_porous || (shape.is_convex() && !shape.is_hollow)) return 1;
    const Rect way = body.bounds.grown(static_cast<int>(travel) + 1).clipped(Rect::of(world.size()));
    const bool wades = shape.is_hollow ? any_loose_in(world, way) : any_heavy_loose_in(world, way);
    return wades ? std::min(static_cast<int>(std::ceil(travel * 1.3F)), most_steps) : 1;
}

}  // namespace

Work work_of_step(const Body& body) {
    // A hollow body may need a flood fill of its whole bounds to tell its inside from its outside.
    const Work work_of_area = body.shape->is_hollow && !body.shape->is_porous ? 5 : 1;
    return 1000 + work_of_area * body.bounds.size().area() + 22 * std::ssize(body.members) +
           45 * std::ssize(body.shape->rim);
}

BodyRasteriser::Outcome BodyRasteriser::place(World& world, Body& body, Terms terms) {
    // cells; without it, a body at rest between two cells would flicker
    constexpr float least_travel = 0.15F;
    const BodyShape& shape = *body.shape;
    const float travel = travel_between(shape, body.drawn, body.pose);
    const bool looks_the_same = pivot_at(shape, body.drawn).cell() == pivot_at(shape, body.pose).cell() &&
                                notch_of(shape, body.drawn.angle) == notch_of(shape, body.pose.angle);
    if (!body.misplaced && (looks_the_same || travel < least_travel)) return Outcome::Placed;
    int steps = steps_for(world, body, travel);
    // A body that loses cells has no shape for a further step, so it crosses an open edge in one.
    if (steps > 1 && world.settings().edges == Edges::Open) {
        aim(body, body.pose);
        if (target_bounds_.clipped(Rect::of(world.size())) != target_bounds_) steps = 1;
    }
    const Pose start = body.drawn;
    for (int step = 1; step < steps; ++step) {
        const float share = static_cast<float>(step) / static_cast<float>(steps);
        if (!step_to(world, body, pose_between(start, body.pose, Vec::of(shape.pivot), share), terms))
            return Outcome::Blocked;
        if (!body.shape) return Outcome::Placed;  // part of it has left the world
        if (!terms.budget.try_spend(work_of_step(body))) return Outcome::Behind;
    }
    return step_to(world, body, body.pose, terms) ? Outcome::Placed : Outcome::Blocked;
}

bool BodyRasteriser::edge_on(World& world, Body& body, Terms terms) {
    const float steps = std::ceil(travel_between(*body.shape, body.drawn, body.pose) * 1.3F);
    return step_to(
        world, body,
        steps > 1 ? pose_between(body.drawn, body.pose, Vec::of(body.shape->pivot), 1 / steps) : body.pose,
        terms);
}

void BodyRasteriser::aim(const Body& body, const Pose& pose) {
    const BodyShape& shape = *body.shape;
    const int notches = notches_to_a_quarter(shape);
    const int notch = notch_of(shape, pose.angle) + 8 * notches;
    const int quarters = (notch + notches / 2) / notches;
    const float rest =
        static_cast<float>(notch - quarters * notches) / static_cast<float>(notches) * full_turn / 4;
    constexpr int bits = 16;
    const auto across = static_cast<int>(std::lround(-tangent(rest / 2) * (1 << bits)));
    const auto down = static_cast<int>(std::lround(sine_cosine(rest).sine * (1 << bits)));
    const auto shear = [](int slope, int by) { return (slope * by + (1 << (bits - 1))) >> bits; };
    const Point right = straight_steps[static_cast<std::size_t>(quarters % 4)];
    const Point origin = origin_ = pivot_at(shape, pose).cell();
    turn_ = down == 0 ? Vec{} : rotated(Vec::of(right), rest);
    targets_.resize(body.members.size());
    Point least{std::numeric_limits<int>::max(), std::numeric_limits<int>::max()};
    Point most = Point{} - least;
    for (std::size_t index = 0; index < targets_.size(); ++index) {
        const Point own = body.members[index].own - shape.pivot;
        Point at{own.x * right.x - own.y * right.y, own.x * right.y + own.y * right.x};
        if (down != 0) {
            at.x += shear(across, at.y);
            at.y += shear(down, at.x);
            at.x += shear(across, at.y);
        }
        targets_[index] = origin + at;
        least = {std::min(least.x, at.x), std::min(least.y, at.y)};
        most = {std::max(most.x, at.x), std::max(most.y, at.y)};
    }
    target_bounds_ = Rect::between(origin + least, origin + most);
}

// Shears leave teeth along an edge. Each cell that is outside the true shape moves to a gap inside it.
void BodyRasteriser::smooth(const Body& body) {
    constexpr std::size_t steps_tried = 20;  // too near to be on the other side of a hull
    const BodyShape& shape = *body.shape;
    const Patch::View flags = patch_.view();
    const auto is_inside = [&, turn = turn_, origin = origin_](Point at) {
        constexpr int bias = 4 * limits::body_side;  // so that a cast rounds down
        const Vec step = Vec::of(at - origin);
        const Point own{static_cast<int>(dot(step, turn) + (bias + 0.5F)),
                        static_cast<int>(cross(turn, step) + (bias + 0.5F))};
        return shape.filled.flags_at(own + shape.pivot - Point{bias, bias}) != 0;
    };
    for (const std::uint32_t index : shape.rim) {
        Point& target = targets_[index];
        if (is_inside(target)) continue;
        for (const Point step : nearest_steps<furthest_stray>().subspan(1, steps_tried)) {
            const Point gap = target + step;
            if ((flags[gap] & Aimed) != 0 || !is_inside(gap)) continue;
            flags[target] &= Was;
            flags[target = gap] |= Aimed;
            target_bounds_ = target_bounds_.joined(Rect::of(gap));
            break;
        }
    }
}

bool BodyRasteriser::is_blocked(const World& world, Point at) {
    if ((patch_[at] & Was) != 0 || is_partner(at)) return false;
    return world.size().contains(at) ? world.materials().rigid().contains(world.material_at(at))
                                     : world.settings().edges == Edges::Solid;
}

// Lists the solids in `area` that are not the body's own. A solid edge of the world counts.
void BodyRasteriser::list_solids_in(const World& world, Rect area) {
    near_solids_.clear();
    const Rect inland = area.clipped(Rect::of(world.size()));
    const MaterialId first_solid = world.materials().first_solid();
    for (int y = inland.top; y < inland.bottom && !inland.empty(); ++y) {
        const MaterialId* const ids = world.grid.row(MaterialPlane, y) + inland.left;
        const std::uint8_t* const row = &patch_[{inland.left, y}];
        for (int x = 0; x < inland.width(); x += lane_count) {
            std::array<std::uint8_t, lane_count> solid;
            for (std::size_t lane = 0; lane < lane_count; ++lane)
                solid[lane] =
                    static_cast<std::uint8_t>(((ids + x)[lane] >= first_solid ? Was : 0) & ~(row + x)[lane]);
            if (!is_nonzero(solid)) continue;
            for (int lane = 0; lane < std::min(lane_count, inland.width() - x); ++lane) {
                if (solid[static_cast<std::size_t>(lane)] != 0 &&
                    world.materials().rigid().contains(ids[x + lane]) &&
                    !is_partner({inland.left + x + lane, y}))
                    near_solids_.push_back({inland.left + x + lane, y});
            }
        }
    }
    if (inland == area || world.settings().edges != Edges::Solid) return;
    for (Point at = area.first(); at.y < area.bottom; ++at.y) {
        for (at.x = area.left; at.x < area.right; at.x = inland.contains(at) ? inland.right : at.x + 1) {
            if (!inland.contains(at)) near_solids_.push_back(at);
        }
    }
}

// Returns the one-cell shift with the fewest conflicts. Outlines and cells differ by up to a cell, so a
// neighbouring place may fit better.
Point BodyRasteriser::best_nudge(const World& world, Vec error, std::size_t& conflicts) {
    // The other solids in a body's bounds are usually far fewer than its cells, so the search goes over those
    // solids. A sparse body, such as a ring or a slanted plank, checks its own cells instead.
    const bool is_sparse = target_bounds_.size().area() > 4 * std::ssize(targets_);
    if (!is_sparse) list_solids_in(world, target_bounds_.grown(1));
    conflicts = 0;
    if (!is_sparse && near_solids_.empty()) return {};
    const Patch::View flags = patch_.view();
    const auto count = [&](Point nudge, std::size_t enough) {
        std::size_t blocked = 0;
        if (is_sparse) {
            for (auto at = targets_.begin(); at != targets_.end() && blocked < enough; ++at)
                blocked += is_blocked(world, *at + nudge) ? 1U : 0U;
        } else {
            for (const Point at : near_solids_) blocked += (flags[at - nudge] & Aimed) != 0 ? 1U : 0U;
        }
        return blocked;
    };
    conflicts = count({}, targets_.size());
    Point best;
    const auto distance = [&](Point nudge) { return dot(Vec::of(nudge) - error, Vec::of(nudge) - error); };
    for (const Point nudge : facing_steps) {
        if (conflicts == 0 && best == Point{}) break;
        const std::size_t blocked = count(nudge, conflicts + 1);
        if (blocked < conflicts || (blocked == conflicts && distance(nudge) < distance(best)))
            std::tie(best, conflicts) = std::pair{nudge, blocked};
    }
    return best;
}

// Moves each blocked target to the nearest free cell that touches the body. Returns false if one finds none.
bool BodyRasteriser::find_places_for_strays(const World& world) {
    const std::span<const Point> steps = nearest_steps<furthest_stray>();
    for (Point& target : targets_) {
        if (!is_blocked(world, target)) continue;
        const auto found = std::ranges::find_if(steps, [&](Point step) {
            const Point at = target + step;
            return world.size().contains(at) && (patch_[at] & WillBe) == 0 && !is_blocked(world, at) &&
                   std::ranges::any_of(straight_steps,
                                       [&](Point side) { return (patch_[at + side] & WillBe) != 0; });
        });
        if (found == steps.end()) return false;
        target = target + *found;
        patch_[target] |= WillBe;
    }
    return true;
}

void BodyRasteriser::mark_partners(const World& world, const Body& body) {
    has_partners_ = false;
    const auto own = static_cast<int>(&body - world.body_set.bodies.data());
    for (const Joint& joint : world.body_set.joints) {
        if (!joint.overlaps || !joint.holds(own)) continue;
        const int other = joint.first.body == own ? joint.second.body : joint.first.body;
        if (other == no_body || world.body_set[other].bounds.clipped(patch_.area()).empty()) continue;
        if (!std::exchange(has_partners_, true)) partners_.reset(patch_.area());
        for (const Member& each : world.body_set[other].members) {
            if (patch_.area().contains(each.at)) partners_[each.at] = 1;
        }
    }
}

// Two cells cannot share a place. So those that would lie on a partner line the rest of the body instead, in
// rings, and failing that take the places that it has left. Returns false if one would be left too far
// behind.
bool BodyRasteriser::make_way_for_partners(const World& world, const Body& body) {
    constexpr int most_rings = 3;
    constexpr float furthest = 64;  // cells
    std::vector<Point*> hidden;
    std::vector<Point> places;
    for (Point& target : targets_) {
        if (!is_partner(target)) {
            places.push_back(target);
            continue;
        }
        hidden.push_back(&target);
        patch_[target] &= Was;
    }
    const std::size_t shown = places.size();
    const auto offer = [&](Point at) {
        if (places.size() - shown == hidden.size() || !world.size().contains(at) ||
            (patch_[at] & WillBe) != 0 || is_partner(at) || is_blocked(world, at))
            return;
        patch_[places.emplace_back(at)] |= WillBe;
    };
    for (std::size_t next = 0, ring = 0; ring < most_rings; ++ring) {
        const std::size_t end = places.size();
        for (const Point step : straight_steps) {
            for (std::size_t index = next; index < end; ++index) {
                if (patch_.area().grown(-3).contains(places[index]) &&
                    Vec::of(places[index] - *hidden.front()).length() < furthest / 2)
                    offer(places[index] + step);
            }
        }
        next = end;
    }
    for (const Member& each : body.members) offer(each.at);
    if (places.size() - shown < hidden.size()) return false;
    for (auto place = places.begin() + static_cast<std::ptrdiff_t>(shown); Point* const target : hidden) {
        if (Vec::of(*place - *target).length() > furthest) return false;
        *target = *place++;
    }
    return true;
}

bool BodyRasteriser::step_to(World& world, Body& body, const Pose& pose, Terms terms) {
    // Prefetching now lets the cells load while the targets are worked out.
    const Cells cells = LeanCells(world).in(body.bounds);
    for (int y = body.bounds.top; y < body.bounds.bottom; ++y) {
        for (const int x : {body.bounds.left, body.bounds.right}) {
            for (std::size_t plane = ShadePlane; plane <= HeatPlane && cells.has(plane); ++plane)
                __builtin_prefetch(cells.bytes_in(plane, cells.at({x, y})));
        }
    }
    aim(body, pose);
    patch_.reset(body.bounds.joined(target_bounds_).grown(furthest_stray + 6));
    const Patch::View flags = patch_.view();
    for (const Member& each : body.members) flags[each.at] = Was;
    for (const Point at : targets_) flags[at] |= Aimed;
    mark_partners(world, body);
    // The eye cannot follow the edge of a fast body, so that needs no smoothing, but a hull needs its even
    // thickness.
    constexpr float blurring_pace = 2;
    const bool is_hull = !body.shape->is_convex() || body.shape->is_hollow;
    if (turn_ != Vec{} && !body.shape->is_porous && (is_hull || pace_of(body) < blurring_pace)) smooth(body);
    const Vec pivot = pivot_at(*body.shape, pose);
    std::size_t conflicts = 0;
    const Point nudge = best_nudge(world, pivot - Vec::of(pivot.cell()), conflicts);
    if (conflicts > (terms.insists ? 3 + targets_.size() / 4 : 0)) return false;
    if (conflicts == 0 && nudge == Point{}) {
        patch_.change_each(
            [](std::uint8_t both) { return (both & Was) | (both & Aimed) / (Aimed / WillBe); });
    } else {
        patch_.change_each([](std::uint8_t both) { return both & Was; });
        for (Point& target : targets_) {
            target = target + nudge;
            if (conflicts == 0 || !is_blocked(world, target)) flags[target] |= WillBe;
        }
    }
    if (conflicts > 0 && !find_places_for_strays(world)) return false;
    const bool overlaps =
        has_partners_ && std::ranges::any_of(targets_, [&](Point at) { return is_partner(at); });
    if (overlaps && !make_way_for_partners(world, body)) return false;
    body.drawn = pose;
    body.misplaced = overlaps || conflicts > 0 || nudge != Point{};
    if (!std::ranges::equal(targets_, body.members, {}, {}, &Member::at)) move_cells(world, body, terms);
    return true;
}

void BodyRasteriser::list_moves(const Cells& cells, Size world, Body& body) {
    const std::size_t count = body.members.size();
    for (auto* list : {&from_, &to_}) list->resize(count);
    for (auto* list : {&covered_, &vacated_}) list->resize(count);
    const Patch::View flags = patch_.view();
    const std::ptrdiff_t stride = cells.row_stride;
    Member* const members = body.members.data();
    std::size_t kept = 0;
    std::size_t covered = 0;
    std::size_t vacated = 0;
    Rect bounds{world.width, world.height, 0, 0};
    // The loop avoids branches, because they would often be mispredicted.
    for (std::size_t index = 0; index < count; ++index) {
        const Member each = members[index];
        const Point target = targets_[index];
        vacated_[vacated] = each.at;
        vacated += flags[each.at] == Was ? 1U : 0U;
        if (!world.contains(target)) continue;  // the cell leaves through an open edge
        covered_[covered] = target;
        covered += flags[target] == WillBe ? 1U : 0U;
        from_[kept] = each.at.y * stride + each.at.x;
        to_[kept] = target.y * stride + target.x;
        bounds = bounds.joined(Rect::of(target));
        members[kept++] = {each.own, target};
    }
    for (auto* list : {&from_, &to_}) list->resize(kept);
    covered_.resize(covered);
    vacated_.resize(vacated);
    body.members.resize(kept);
    body.bounds = bounds;
    if (kept < count) body.remeasure();
}

void BodyRasteriser::move_cells(World& world, Body& body, Terms terms) {
    const LeanCells lean(world);
    const Cells cells = lean.in(patch_.area());
    const Vec centre = centre_of(body);
    const bool is_convex = body.shape->is_convex() && !body.shape->is_hollow;
    const bool is_porous = body.shape->is_porous;
    const bool is_free = is_porous || (is_convex && !terms.near_terrain);
    Rect area = body.bounds;
    list_moves(cells, world.size(), body);
    if (!body.members.empty()) area = area.joined(body.bounds);
    lean.wake(area, !cells.has(HeatPlane));
    // What was in a porous body's pores runs down to the lowest of them.
    if (is_porous) sort_lowest_first(vacated_, world.frame(), area);
    // The store needs an entry for each liquid of each pool, so it keeps some in hand.
    const bool is_immersed = body.immersion && terms.pools.any() && !is_porous &&
                             2 * world.flow.store.size() + 64 * terms.store.size() < most_stores;
    const bool paired = !is_immersed && Displacer::pair_off(world, covered_, vacated_, is_free);
    for (std::size_t index = 0; index < covered_.size() && paired; ++index) {
        from_.push_back(cells.offset(covered_[index]));
        to_.push_back(cells.offset(vacated_[index]));
    }

    // Most planes are blank around most bodies, and need no copying.
    std::array<bool, plane_count> laden{};
    for (std::size_t plane = 0; cells.has(plane); ++plane) {
        laden[plane] = (plane <= ShadePlane || may_hold_any(world.grid, plane, area)) &&
                       with_plane(cells, plane,
                                  [&](auto* values) { return lift_plane(values, from_, carried_[plane]); });
    }
    for (const Point at : vacated_) world.body_cells.erase(at);
    for (const Point at : covered_) world.body_cells.insert(at);
    if (!paired) {
        for (const Point at : vacated_) cells.put(cells.at(at), blank_cell);
        // A splash goes by the speed that the body had before the pool stopped it.
        const float lost = is_immersed ? Vec{body.immersion->push[0], body.immersion->push[1]}.length() : 0;
        const Displacer::Move move{
            patch_,
            covered_,
            vacated_,
            is_convex || is_porous,
            is_free,
            centre,
            body.velocity_at(centre).length() + 2 * std::max(lost - 2 * body_gravity, 0.F),
            terms.territory};
        if (is_immersed) store_covered(world, terms.pools, move, terms.store);
        displacer_.clear_the_way(world, move, terms.budget);
        // What has come in exchange may have brought extras.
        const Cells planes = lean.in(area);
        for (const Point at : covered_) planes.put(planes.at(at), blank_cell);
        if (is_immersed) fill_wake(world, terms.pools, move, terms.store);
    }
    for (std::size_t plane = 0; plane < plane_count; ++plane) {
        if (laden[plane])
            with_plane(cells, plane, [&](auto* values) { lay_plane(values, to_, carried_[plane].data()); });
    }
}

}  // namespace scree
