#include "transfer.hpp"

#include <fmt/format.h>

#include "membership.hpp"

namespace scree {
namespace {

template <class Visit>
void for_each_tie(Rig& rig, Visit visit) {
    for (Joint& joint : rig.joints) {
        visit(joint.first);
        visit(joint.second);
    }
    if (rig.hand) visit(rig.hand->grip);
}

// Moves it, and keeps what is then on an accepted cell.
Rig shifted(Rig rig, Point by, const std::function<bool(Point)>& accepts) {
    for (Body& body : rig.bodies) {
        for (Member& each : body.members) each.at = each.at + by;
        if (std::erase_if(body.members, [&](const Member& each) { return !accepts(each.at); }) > 0)
            body.wake();
        body.remeasure();
        if (by == Point{}) continue;
        for (Pose* pose : {&body.pose, &body.drawn, &body.resting}) pose->origin = pose->origin + Vec::of(by);
        body.touches.clear();
    }
    if (by != Point{}) rig.hand.reset();
    for_each_tie(rig, [&](Tie& tie) {
        if (tie.body != no_body || by == Point{}) return;
        tie.cell = tie.cell + by;
        tie.anchor = tie.anchor + Vec::of(by);
    });
    return rig;
}

void keep_joints_within(Rig& rig, Size size) {
    std::erase_if(rig.joints, [&](const Joint& joint) {
        return joint.second.body == no_body && !size.contains(joint.second.cell);
    });
    rig.tidy();
}

}  // namespace

Rig rig_within(const World& world, Rect area) {
    Rig rig = shifted(world.rig, Point{} - area.first(), [&](Point at) { return area.size().contains(at); });
    if (area.size() != world.size()) rig.hand.reset();
    keep_joints_within(rig, area.size());
    return rig;
}

void put_rig(const Rig& rig, World& world, Point corner, const std::function<bool(Point)>& arrived) {
    if (rig.bodies.empty()) return;
    // Taken as they come, so that a damaged file cannot put one cell in two bodies.
    Rig added = shifted(rig, corner, [&](Point at) {
        if (!world.size().contains(at) || !arrived(at) || world.body_cells.contains(at)) return false;
        world.body_cells.insert(at);
        return true;
    });
    keep_joints_within(added, world.size());
    const int first = world.rig.count();
    const auto renumber = [&](int& index) { index += index == no_body ? 0 : first; };
    for (Body& body : added.bodies) {
        for (const Member& each : body.members) world.body_cells.erase(each.at);
        for (Touch& touch : body.touches) renumber(touch.other);
        if (!add_body(world, std::move(body))) world.rig.bodies.emplace_back();  // keeps the numbers
    }
    for_each_tie(added, [&](Tie& tie) { renumber(tie.body); });
    for (const Joint& joint : added.joints) {
        if (world.rig.joints.size() < limits::joints) world.rig.joints.push_back(joint);
    }
    if (first == 0) world.rig.hand = added.hand;
    world.rig.tidy();
}

Rig turned(Rig rig, const std::function<Point(Point)>& place) {
    const Point shift = place({});
    const Vec right = Vec::of(place({1, 0}) - shift);
    const Vec down = Vec::of(place({0, 1}) - shift);
    const auto turn = [&](Vec step) { return right * step.x + down * step.y; };
    const float sense = cross(right, down);
    // Each body's own frame is turned in the same way, which leaves its angle as it was, or mirrored.
    for (Body& body : rig.bodies) {
        for (Member& each : body.members) each = {place(each.own) - shift, place(each.at)};
        std::ranges::sort(body.members, comes_before, &Member::own);
        for (Pose* pose : {&body.pose, &body.drawn, &body.resting})
            *pose = {turn(pose->origin) + Vec::of(shift), pose->angle * sense};
        body.velocity = turn(body.velocity);
        body.spin *= sense;
        body.touches.clear();
        body.wake();
        body.remeasure();
    }
    rig.hand.reset();
    for (Joint& joint : rig.joints) {
        joint.spin *= sense;
        joint.impulse = turn(joint.impulse);
    }
    for_each_tie(rig, [&](Tie& tie) {
        const Point origin = tie.body == no_body ? Point{} : shift;
        tie.cell = place(tie.cell) - origin;
        tie.anchor = turn(tie.anchor) + Vec::of(shift - origin);
    });
    return rig;
}

Rig halved(const Rig& rig, const std::function<bool(Point)>& is_kept) {
    const auto half = [](Point at) { return Point{at.x / 2, at.y / 2}; };
    const auto half_place = [](Vec at) { return (at - Vec{0.5F, 0.5F}) * 0.5F; };
    Rig made;
    for (const Body& old : rig.bodies) {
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
    made.joints = rig.joints;
    for (Joint& joint : made.joints) {
        joint.length /= 2;
        joint.impulse = {};
    }
    for_each_tie(made, [&](Tie& tie) {
        const Point cell = half(rig.cell_of(tie).value_or(Point{}));
        const Vec anchor = half_place(rig.anchor_of(tie));
        if (tie.body == no_body) {
            tie = {no_body, cell, anchor, tie.on_terrain};
            return;
        }
        const Body& body = made[tie.body];
        const auto distance = [&](const Member& each) { return Vec::of(each.at - cell).length(); };
        if (!body.members.empty()) tie.cell = std::ranges::min(body.members, {}, distance).own;
        tie.anchor = body.pose.to_own(anchor);
    });
    made.tidy();
    return made;
}

std::string text_of(const Rig& rig) {
    std::string text;
    // Adding zero turns -0 into 0.
    const auto add = [&](const char* /*name*/, auto number, auto /*most*/) {
        fmt::format_to(std::back_inserter(text), "{} ", number + 0);
    };
    for (const Body& body : rig.bodies) {
        text += fmt::format("\nbody {} {} ", body.members.size(), body.touches.size());
        for_each_number_of_body(body, add);
        for (const Touch& touch : body.touches) for_each_number_of_touch(touch, add);
        text.append(reinterpret_cast<const char*>(body.members.data()), body.members.size() * sizeof(Member));
    }
    for (const Joint& joint : rig.joints) {
        text += fmt::format("\njoint {} ", static_cast<int>(joint.kind));
        for_each_number_of_joint(joint, add);
        for (const Tie& tie : {joint.first, joint.second}) for_each_number_of_tie(tie, add);
    }
    if (rig.hand) {
        for_each_number_of_hand(*rig.hand, add);
        for_each_number_of_tie(rig.hand->grip, add);
    }
    return text;
}

}  // namespace scree
