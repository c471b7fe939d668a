#include "transfer.hpp"

#include <fmt/format.h>

#include "membership.hpp"

namespace scree {
namespace {

template <class Visit>
void for_each_body_point(BodySet& body_set, Visit visit) {
    for (Joint& joint : body_set.joints) {
        visit(joint.first);
        visit(joint.second);
    }
    if (body_set.mouse_joint) visit(body_set.mouse_joint->grip);
}

template <class Move>
void move_wheels(Joint& joint, Move move) {
    if (joint.kind == JointKind::Pulley) std::ranges::transform(joint.wheels, joint.wheels.begin(), move);
}

// Moves the bodies, and keeps only the members that land on an accepted cell.
BodySet shifted(BodySet body_set, Point by, const std::function<bool(Point)>& accepts) {
    for (Body& body : body_set.bodies) {
        for (Member& each : body.members) each.at = each.at + by;
        if (std::erase_if(body.members, [&](const Member& each) { return !accepts(each.at); }) > 0)
            body.wake();
        body.remeasure();
        if (by == Point{}) continue;
        for (Pose* pose : {&body.pose, &body.drawn, &body.resting}) pose->origin = pose->origin + Vec::of(by);
        body.contacts.clear();
    }
    if (by != Point{}) body_set.mouse_joint.reset();
    for (Joint& joint : body_set.joints) move_wheels(joint, [&](Vec wheel) { return wheel + Vec::of(by); });
    for_each_body_point(body_set, [&](BodyPoint& body_point) {
        if (body_point.body != no_body || by == Point{}) return;
        body_point.cell = body_point.cell + by;
        body_point.anchor = body_point.anchor + Vec::of(by);
    });
    return body_set;
}

void keep_joints_within(BodySet& body_set, Size size) {
    std::erase_if(body_set.joints, [&](const Joint& joint) {
        return joint.second.body == no_body && !size.contains(joint.second.cell);
    });
    body_set.tidy();
}

}  // namespace

BodySet bodies_within(const World& world, Rect area) {
    BodySet body_set =
        shifted(world.body_set, Point{} - area.first(), [&](Point at) { return area.size().contains(at); });
    if (area.size() != world.size()) body_set.mouse_joint.reset();
    keep_joints_within(body_set, area.size());
    return body_set;
}

void put_bodies(const BodySet& body_set, World& world, Point corner,
                const std::function<bool(Point)>& arrived) {
    if (body_set.bodies.empty()) return;
    // Each cell is claimed as it comes, so that a damaged file cannot put one cell in two bodies.
    BodySet added = shifted(body_set, corner, [&](Point at) {
        if (!world.size().contains(at) || !arrived(at) || world.body_cells.contains(at)) return false;
        world.body_cells.insert(at);
        return true;
    });
    keep_joints_within(added, world.size());
    const int first = world.body_set.count();
    const auto renumber = [&](int& index) { index += index == no_body ? 0 : first; };
    for (Body& body : added.bodies) {
        for (const Member& each : body.members) world.body_cells.erase(each.at);
        for (Contact& contact : body.contacts) renumber(contact.other);
        // keeps later indices valid
        if (!add_body(world, std::move(body))) world.body_set.bodies.emplace_back();
    }
    for_each_body_point(added, [&](BodyPoint& body_point) { renumber(body_point.body); });
    for (const Joint& joint : added.joints) {
        if (world.body_set.joints.size() < limits::joints) world.body_set.joints.push_back(joint);
    }
    if (first == 0) world.body_set.mouse_joint = added.mouse_joint;
    world.body_set.tidy();
}

BodySet turned(BodySet body_set, const std::function<Point(Point)>& place) {
    const Point shift = place({});
    const Vec right = Vec::of(place({1, 0}) - shift);
    const Vec down = Vec::of(place({0, 1}) - shift);
    const auto turn = [&](Vec step) { return right * step.x + down * step.y; };
    const float sense = cross(right, down);
    // Each body's own frame is turned in the same way, which leaves its angle as it was, or mirrored.
    for (Body& body : body_set.bodies) {
        for (Member& each : body.members) each = {place(each.own) - shift, place(each.at)};
        std::ranges::sort(body.members, comes_before, &Member::own);
        for (Pose* pose : {&body.pose, &body.drawn, &body.resting})
            *pose = {turn(pose->origin) + Vec::of(shift), pose->angle * sense};
        body.velocity = turn(body.velocity);
        body.spin *= sense;
        body.contacts.clear();
        body.immersion.reset();
        body.wake();
        body.remeasure();
    }
    body_set.mouse_joint.reset();
    for (Joint& joint : body_set.joints) {
        joint.spin *= sense;
        joint.impulse = turn(joint.impulse);
        joint.angle *= sense;
        joint.axis = turn(joint.axis);
        move_wheels(joint, [&](Vec wheel) { return turn(wheel) + Vec::of(shift); });
    }
    for_each_body_point(body_set, [&](BodyPoint& body_point) {
        const Point origin = body_point.body == no_body ? Point{} : shift;
        body_point.cell = place(body_point.cell) - origin;
        body_point.anchor = turn(body_point.anchor) + Vec::of(shift - origin);
    });
    return body_set;
}

BodySet halved(const BodySet& body_set, const std::function<bool(Point)>& is_kept) {
    const auto half = [](Point at) { return Point{at.x / 2, at.y / 2}; };
    const auto half_place = [](Vec at) { return (at - Vec{0.5F, 0.5F}) * 0.5F; };
    BodySet made;
    for (const Body& old : body_set.bodies) {
        Body& body = made.bodies.emplace_back();
        const Point middle = half(old.bounds.middle());
        for (const Member& each : old.members) {
            if (is_kept(each.at)) body.members.push_back({half(each.at) - middle, half(each.at)});
        }
        std::ranges::sort(body.members, comes_before, &Member::own);
        body.pose = body.drawn = body.resting = {Vec::of(middle), 0};
        body.velocity = old.velocity_at(Vec::of(old.bounds.middle())) * 0.5F;
        body.spin = old.spin;
        body.remeasure();
    }
    made.joints = body_set.joints;
    for (Joint& joint : made.joints) {
        joint.length /= 2;
        joint.angle = 0;
        joint.axis = rotated(joint.axis, body_set.angle_of(joint.second));
        move_wheels(joint, half_place);
        joint.impulse = {};
    }
    for_each_body_point(made, [&](BodyPoint& body_point) {
        const Point cell = half(body_set.cell_of(body_point).value_or(Point{}));
        const Vec anchor = half_place(body_set.anchor_of(body_point));
        if (body_point.body == no_body) {
            body_point = {no_body, cell, anchor, body_point.on_terrain};
            return;
        }
        const Body& body = made[body_point.body];
        const auto distance = [&](const Member& each) { return Vec::of(each.at - cell).length(); };
        if (!body.members.empty()) body_point.cell = std::ranges::min(body.members, {}, distance).own;
        body_point.anchor = body.pose.to_own(anchor);
    });
    made.tidy();
    return made;
}

std::string text_of(const BodySet& body_set) {
    std::string text;
    // Adding zero turns -0 into 0.
    const auto add = [&](const char* /*name*/, auto number, auto /*most*/) {
        fmt::format_to(std::back_inserter(text), "{} ", number + 0);
    };
    for (const Body& body : body_set.bodies) {
        text += fmt::format("\nbody {} {} ", body.members.size(), body.contacts.size());
        for_each_number_of_body(body, add);
        for (const Contact& contact : body.contacts) for_each_number_of_contact(contact, add);
        if (body.immersion) for_each_number_of_immersion(*body.immersion, add);
        text.append(reinterpret_cast<const char*>(body.members.data()), body.members.size() * sizeof(Member));
    }
    for (const Joint& joint : body_set.joints) {
        text += fmt::format("\njoint {} ", static_cast<int>(joint.kind));
        for_each_number_of_joint(joint, add);
        for (const BodyPoint& body_point : {joint.first, joint.second})
            for_each_number_of_point(body_point, add);
    }
    if (body_set.mouse_joint) {
        for_each_number_of_mouse_joint(*body_set.mouse_joint, add);
        for_each_number_of_point(body_set.mouse_joint->grip, add);
    }
    return text;
}

}  // namespace scree
