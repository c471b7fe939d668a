#include "joining.hpp"

#include "bodies/joints.hpp"
#include "joint_marks.hpp"
#include "names.hpp"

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
    const int second = world.body_set.point_at(to, joint_reach).body;
    if (!spans_a_gap(join.kind)) {
        if (first == no_body) return "a joint goes on a body: paint a loose solid, or make a selection loose";
        if (join.kind == JointKind::Slider && !join.to)
            return "drag from the body along the way that it is to slide";
    } else if (first == second) {
        return "drag a " + std::string(joint_names.of(join.kind)) + " between a body and something else";
    } else if (join.kind == JointKind::Gear &&
               (axle_of(world.body_set, first) == nullptr || axle_of(world.body_set, second) == nullptr)) {
        return gear_needs_axles;
    }
    return std::nullopt;
}

const Joint* joint_drawn_at(Point cell, const World& world) {
    const Joint* nearest = nullptr;
    float least = joint_reach + 0.01F;
    for (const Joint& joint : world.body_set.joints) {
        Joint bare = joint;
        bare.overlaps = false;  // The cells of its bodies are no part of it.
        for (const JointMark& mark : marks_of(bare, world)) {
            if (const float distance = Vec::of(mark.at - cell).length(); distance < least)
                std::tie(nearest, least) = std::pair{&joint, distance};
        }
    }
    return nearest;
}

std::optional<Join> removal_at(Point cell, const World& world) {
    const Joint* const joint = joint_drawn_at(cell, world);
    if (joint == nullptr) return std::nullopt;
    // The command goes by the straight line between the ends, from which a slack rope hangs away.
    const Vec from = world.body_set.anchor_of(joint->first);
    const Vec to = Vec::of(far_cell(world.body_set, *joint));
    return Join{JointKind::None, nearest_between(from, to, Vec::of(cell)).cell()};
}

}  // namespace scree
