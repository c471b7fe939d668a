#include "membership.hpp"

#include <fmt/core.h>

#include "cell_maker.hpp"
#include "disjoint_sets.hpp"
#include "grid/speed.hpp"
#include "stretches.hpp"

namespace scree {
namespace {

// Carries joints over to whichever bodies hold their cells after a change.
class MovedPoints {
public:
    MovedPoints(BodySet& body_set, std::span<const int> changing) {
        const auto note = [&](BodyPoint& body_point) {
            if (std::ranges::count(changing, body_point.body) > 0)
                ends_.push_back({&body_point, body_set.cell_of(body_point), body_set.anchor_of(body_point)});
        };
        for (Joint& joint : body_set.joints) {
            const std::size_t before = ends_.size();
            note(joint.first);
            note(joint.second);
            if (ends_.size() == before) continue;
            joint.impulse = {};
            joints_.push_back({&joint, body_set.angle_across(joint), body_set.angle_of(joint.second)});
        }
        if (body_set.mouse_joint) note(body_set.mouse_joint->grip);
    }

    // An end whose cell is in no body stays with the old one, which is empty, and so is tidied away.
    void finish(const BodySet& body_set) const {
        for (const End& end : ends_) {
            BodyPoint body_point = end.cell ? body_set.point_at(*end.cell) : BodyPoint{};
            if (body_point.body == no_body) continue;
            body_point.anchor = body_set[body_point.body].pose.to_own(end.anchor);
            *end.body_point = body_point;
        }
        // A new body has a frame of its own.
        for (const auto& [joint, across, second] : joints_) {
            if (joint->kind != JointKind::Weld && joint->kind != JointKind::Slider) continue;
            joint->angle = std::remainder(joint->angle + body_set.angle_across(*joint) - across, full_turn);
            joint->axis = rotated(joint->axis, second - body_set.angle_of(joint->second));
        }
    }

private:
    struct End {
        BodyPoint* body_point;
        std::optional<Point> cell;
        Vec anchor;
    };
    struct Angles {
        Joint* joint;
        float across;
        float second;
    };
    std::vector<End> ends_;
    std::vector<Angles> joints_;
};

std::vector<Member> take_members(World& world, Body& body) {
    for (const Member& each : body.members) world.body_cells.erase(each.at);
    world.activity.wake_motion(body.bounds);
    return std::exchange(body.members, {});
}

}  // namespace

std::vector<std::vector<Member>> pieces_of(std::span<const Member> members, std::span<const int> labels) {
    const std::vector<RowStretch> stretches = stretches_of(members, labels);
    std::vector<std::size_t> starts{0};  // the index of each stretch's first member
    for (const RowStretch each : stretches)
        starts.push_back(starts.back() + static_cast<std::size_t>(each.length()));
    DisjointSets sets(stretches.size());
    for_each_touching(stretches, [&](std::size_t upper, std::size_t lower) {
        if (labels.empty() || labels[starts[upper]] == labels[starts[lower]]) sets.unite(upper, lower);
    });
    std::vector<std::size_t> sizes;
    std::vector<std::size_t> piece_of(stretches.size());
    for (std::size_t index = 0; index < stretches.size(); ++index) {
        const std::size_t first = sets.first_with(index);
        piece_of[index] = first == index ? sizes.size() : piece_of[first];
        if (first == index) sizes.push_back(0);
        sizes[piece_of[index]] += starts[index + 1] - starts[index];
    }
    std::vector<std::vector<Member>> pieces(sizes.size());
    for (std::size_t first = 0, end = 0; first < stretches.size(); first = end) {
        while (end < stretches.size() && piece_of[end] == piece_of[first]) ++end;
        std::vector<Member>& piece = pieces[piece_of[first]];
        piece.reserve(sizes[piece_of[first]]);
        piece.insert(piece.end(), members.data() + starts[first], members.data() + starts[end]);
    }
    return pieces;
}

bool is_full_of_bodies(const World& world) {
    return world.body_set.bodies.size() >= limits::bodies &&
           std::cmp_greater_equal(
               std::ranges::count_if(world.body_set.bodies,
                                     [](const Body& body) { return !body.members.empty(); }),
               limits::bodies);
}

bool has_room_for(World& world, std::size_t cells, Size extent) {
    if (cells > limits::body_cells || std::max(extent.width, extent.height) > limits::body_side) {
        world.notify(fmt::format("a piece stays fixed: a body has {} cells at most, and {} on a side",
                                 limits::body_cells, limits::body_side));
        return false;
    }
    if (is_full_of_bodies(world) || world.body_set.cells() + cells > limits::cells_in_bodies) {
        world.notify(fmt::format("a piece stays fixed: a world holds {} bodies at most, with {} cells in all",
                                 limits::bodies, limits::cells_in_bodies));
        return false;
    }
    return true;
}

bool add_body(World& world, Body body) {
    Rect extent = Rect::of(body.members.front().own);
    for (const Member& each : body.members) extent = extent.joined(Rect::of(each.own));
    if (!has_room_for(world, body.members.size(), extent.size())) return false;
    for (const Member& each : body.members) world.body_cells.insert(each.at);
    body.remeasure();
    body.unwatched = true;
    world.activity.wake_motion(body.bounds);
    world.body_set.bodies.push_back(std::move(body));
    return true;
}

void make_bodies(World& world, std::vector<Point> cells, std::span<const int> absorbed) {
    const MovedPoints moved_points(world.body_set, absorbed);
    for (const int index : absorbed) {
        for (const Member& each : take_members(world, world.body_set[index])) cells.push_back(each.at);
    }
    std::vector<Member> members(cells.size());
    if (!std::ranges::is_sorted(cells, comes_before)) std::ranges::sort(cells, comes_before);
    std::ranges::transform(cells, members.begin(), [](Point at) { return Member{at, at}; });
    for (std::vector<Member>& piece : pieces_of(members)) {
        Body body;
        body.members = std::move(piece);
        body.remeasure();
        const Point middle = body.bounds.middle();
        for (Member& each : body.members) each.own = each.at - middle;
        body.pose = body.drawn = body.resting = {Vec::of(middle), 0};
        if (!add_body(world, std::move(body)) && is_full_of_bodies(world)) break;
    }
    moved_points.finish(world.body_set);
    if (!absorbed.empty()) world.body_set.tidy();
}

void break_up(World& world, int index, std::vector<std::vector<Member>> pieces) {
    const MovedPoints moved_points(world.body_set, std::span(&index, 1));
    take_members(world, world.body_set[index]);
    Body whole = world.body_set[index];
    whole.still = 0;
    // The largest pieces go first, in case there is not room for all.
    std::ranges::stable_sort(pieces, std::greater{}, &std::vector<Member>::size);
    for (std::vector<Member>& piece : pieces) {
        if (piece.size() < least_piece) {
            for (const Member& each : piece)
                crumble_cell(world, each.at, whole.velocity_at(Vec::of(each.at)));
            continue;
        }
        Body part = whole;
        part.members = std::move(piece);
        add_body(world, std::move(part));
    }
    moved_points.finish(world.body_set);
}

void drop_released_members(World& world, Rect area) {
    for (Body& body : world.body_set.bodies) {
        const auto is_released = [&](const Member& each) { return !world.body_cells.contains(each.at); };
        if (body.bounds.clipped(area).empty() || std::erase_if(body.members, is_released) == 0) continue;
        body.remeasure();
        body.wake();
    }
    world.body_set.tidy();
}

void crumble_cell(World& world, Point at, Vec velocity) {
    const std::uint64_t roll = world.dice(Purpose::Breaking).roll(at);
    if (!CellMaker(world).crumble(world, at, static_cast<std::uint8_t>(roll >> 8U))) return;
    const Point stray{static_cast<int>(roll >> 16U & 15U) - 8, static_cast<int>(roll >> 20U & 15U) - 8};
    push_cell(world, at, (velocity * one_cell).cell() + stray);
}

}  // namespace scree
