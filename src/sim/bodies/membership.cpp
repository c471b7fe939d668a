#include "membership.hpp"

#include <fmt/core.h>

#include "cell_maker.hpp"
#include "disjoint_sets.hpp"
#include "motion/push.hpp"
#include "stretches.hpp"

namespace scree {
namespace {

// Carries joints over to whichever bodies hold their cells after a change.
class Reties {
public:
    Reties(Rig& rig, std::span<const int> changing) {
        const auto note = [&](Tie& tie) {
            if (std::ranges::count(changing, tie.body) > 0)
                ends_.push_back({&tie, rig.cell_of(tie), rig.anchor_of(tie)});
        };
        for (Joint& joint : rig.joints) {
            const std::size_t before = ends_.size();
            note(joint.first);
            note(joint.second);
            if (ends_.size() > before) joint.impulse = {};
        }
        if (rig.hand) note(rig.hand->grip);
    }

    // An end whose cell is in no body stays with the old one, which is empty, and so is tidied away.
    void finish(const Rig& rig) const {
        for (const End& end : ends_) {
            Tie tie = end.cell ? rig.tie_at(*end.cell) : Tie{};
            if (tie.body == no_body) continue;
            tie.anchor = rig[tie.body].pose.to_own(end.anchor);
            *end.tie = tie;
        }
    }

private:
    struct End {
        Tie* tie;
        std::optional<Point> cell;
        Vec anchor;
    };
    std::vector<End> ends_;
};

std::vector<Member> take_members(World& world, Body& body) {
    for (const Member& each : body.members) world.body_cells.erase(each.at);
    world.activity.stir(body.bounds);
    return std::exchange(body.members, {});
}

}  // namespace

std::vector<std::vector<Member>> pieces_of(std::span<const Member> members, std::span<const int> labels) {
    const std::vector<RowStretch> stretches = stretches_of(members, labels);
    std::vector<std::size_t> starts{0};  // of each stretch, among the members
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
    return world.rig.bodies.size() >= limits::bodies &&
           std::cmp_greater_equal(
               std::ranges::count_if(world.rig.bodies,
                                     [](const Body& body) { return !body.members.empty(); }),
               limits::bodies);
}

bool has_room_for(World& world, std::size_t cells, Size extent) {
    if (cells > limits::body_cells || std::max(extent.width, extent.height) > limits::body_side) {
        world.notify(fmt::format("a piece stays fixed: a body has {} cells at most, and {} on a side",
                                 limits::body_cells, limits::body_side));
        return false;
    }
    if (is_full_of_bodies(world) || world.rig.cells() + cells > limits::cells_in_bodies) {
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
    world.activity.stir(body.bounds);
    world.rig.bodies.push_back(std::move(body));
    return true;
}

void make_bodies(World& world, std::vector<Point> cells, std::span<const int> absorbed) {
    const Reties reties(world.rig, absorbed);
    for (const int index : absorbed) {
        for (const Member& each : take_members(world, world.rig[index])) cells.push_back(each.at);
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
    reties.finish(world.rig);
    if (!absorbed.empty()) world.rig.tidy();
}

void break_up(World& world, int index, std::vector<std::vector<Member>> pieces) {
    const Reties reties(world.rig, std::span(&index, 1));
    take_members(world, world.rig[index]);
    Body whole = world.rig[index];
    whole.still = 0;
    // The largest first, in case there is not room for all.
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
    reties.finish(world.rig);
}

void drop_released_members(World& world, Rect area) {
    for (Body& body : world.rig.bodies) {
        const auto is_released = [&](const Member& each) { return !world.body_cells.contains(each.at); };
        if (body.bounds.clipped(area).empty() || std::erase_if(body.members, is_released) == 0) continue;
        body.remeasure();
        body.wake();
    }
    world.rig.tidy();
}

void crumble_cell(World& world, Point at, Vec velocity) {
    const std::uint64_t roll = world.dice(Purpose::Breaking).roll(at);
    if (!CellMaker(world).crumble(world, at, static_cast<std::uint8_t>(roll >> 8U))) return;
    const Point stray{static_cast<int>(roll >> 16U & 15U) - 8, static_cast<int>(roll >> 20U & 15U) - 8};
    push_cell(world, at, (velocity * one_cell).cell() + stray);
}

}  // namespace scree
