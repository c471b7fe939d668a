#include "joining.hpp"

#include "bodies/joints.hpp"
#include "joint_marks.hpp"

namespace scree {

Vec nearest_between(Vec from, Vec to, Vec place) {
    const Vec way = to - from;
    return from + way * std::clamp(dot(place - from, way) / std::max(dot(way, way), 1.F), 0.F, 1.F);
}

Point terminal_near(Point cell, const World& world) {
    const Rect around = Rect::of(cell).grown(2).clipped(Rect::of(world.size()));
    std::optional<Point> nearest;
    const auto distance = [&](Point to) { return Vec::of(to - cell).length(); };
    for (Point at = around.first(); at.y < around.bottom; ++at.y) {
        for (at.x = around.left; at.x < around.right; ++at.x) {
            if (world.materials().wiring().roles[world.material_at(at)] >= Role::Gate &&
                (!nearest || distance(at) < distance(*nearest)))
                nearest = at;
        }
    }
    return nearest.value_or(cell);
}

std::optional<std::string> objection_to(const Join& join, const World& world) {
    const Point to = join.to.value_or(join.at);
    if (!world.size().contains(join.at) || !world.size().contains(to))
        return "both ends of a joint must be in the world";
    const int first = world.body_set.point_at(join.at, joint_reach).body;
    if (join.kind != JointKind::Rope) {
        if (first == no_body) return "a joint goes on a body: paint a loose solid, or make a selection loose";
    } else if (first == world.body_set.point_at(to, joint_reach).body) {
        return "drag a rope between a body and something else";
    }
    return std::nullopt;
}

std::optional<Join> removal_at(Point cell, const World& world) {
    const auto is_near = [&](const JointMark& mark) {
        return Vec::of(mark.at - cell).length() <= joint_reach;
    };
    for (const Joint& joint : world.body_set.joints) {
        if (std::ranges::none_of(marks_of(joint, world), is_near)) continue;
        // The command goes by the straight line between the ends, from which a slack rope hangs away.
        const Vec from = world.body_set.anchor_of(joint.first);
        const Vec to = Vec::of(far_cell(world.body_set, joint));
        return Join{JointKind::None, nearest_between(from, to, Vec::of(cell)).cell()};
    }
    return std::nullopt;
}

}  // namespace scree
