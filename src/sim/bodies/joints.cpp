#include "joints.hpp"

#include <fmt/core.h>

#include "outline.hpp"

namespace scree {
namespace {

constexpr double usual_motor_spin = 0.5;  // turns a second
// At a quarter of a turn a second or more, a generator's pulses come often enough to be steady power.
constexpr float pulses_a_turn = 32;

void wake_ends(World& world, const Joint& joint) {
    for (const BodyPoint& body_point : {joint.first, joint.second}) {
        if (body_point.body != no_body) world.body_set[body_point.body].wake();
    }
}

template <class Test>
void remove_joints(World& world, Test test) {
    std::erase_if(world.body_set.joints, [&](const Joint& joint) {
        if (!test(joint)) return false;
        wake_ends(world, joint);
        return true;
    });
}

}  // namespace

void join(World& world, const Join& command) {
    BodySet& body_set = world.body_set;
    if (command.kind == JointKind::None) {
        return remove_joints(world, [&](const Joint& joint) {
            return distance_to_line(Vec::of(command.at), body_set.anchor_of(joint.first),
                                    Vec::of(far_cell(body_set, joint))) <= joint_reach;
        });
    }
    if (body_set.joints.size() == limits::joints)
        return world.notify(fmt::format("a world holds {} joints at most", limits::joints));
    const Point to = command.kind == JointKind::Pin ? command.at : command.to.value_or(command.at);
    Joint joint{
        command.kind, body_set.point_at(command.at, joint_reach), {.cell = to, .anchor = Vec::of(to)}};
    if (command.kind == JointKind::Rope) {
        // An end that is on terrain stays there, however near a body is.
        const auto end_at = [&](Point cell) {
            const bool solid =
                world.size().contains(cell) && world.materials().rigid().contains(world.material_at(cell));
            BodyPoint body_point = body_set.point_at(cell, solid ? 0 : joint_reach);
            body_point.on_terrain = solid && body_point.body == no_body;
            return body_point;
        };
        joint.first = end_at(command.at);
        joint.second = end_at(to);
        if (joint.first.body == no_body) std::swap(joint.first, joint.second);
        joint.length =
            static_cast<float>(std::clamp<double>(command.length.value_or(Vec::of(to - command.at).length()),
                                                  limits::rope.least, limits::rope.most));
    } else if (joint.first.body != no_body && command.kind != JointKind::Pin) {
        joint.second =
            body_set.point_at(to, command.kind == JointKind::Hinge ? joint_reach : 0, joint.first.body);
        const Vec pivot = body_set.anchor_of(joint.first);
        joint.second.anchor =
            joint.second.body == no_body ? pivot : body_set[joint.second.body].pose.to_own(pivot);
    } else {
        joint.second.anchor = body_set.anchor_of(joint.first);
    }
    if (command.kind == JointKind::Motor)
        joint.spin = static_cast<float>(command.spin.value_or(usual_motor_spin)) * one_turn_a_second;
    if (joint.first.body == no_body || joint.first.body == joint.second.body ||
        !world.size().contains(command.at) || !world.size().contains(to))
        return world.notify("a joint needs a body, and something else in the world to fasten it to");
    wake_ends(world, joint);
    body_set.joints.push_back(joint);
}

void tug(World& world, const Tug& command) {
    BodySet& body_set = world.body_set;
    if (command.from) body_set.mouse_joint = MouseJoint{body_set.point_at(*command.from, joint_reach), {}};
    if (body_set.mouse_joint && body_set.mouse_joint->grip.body == no_body) body_set.mouse_joint.reset();
    if (!body_set.mouse_joint) return;
    const Rect bounds = Rect::of(world.size()).grown(limits::body_side);
    body_set.mouse_joint->target = {std::clamp(command.to.x, bounds.left, bounds.right),
                                    std::clamp(command.to.y, bounds.top, bounds.bottom)};
    body_set.mouse_joint->ticks_left = 2;
}

Point far_cell(const BodySet& body_set, const Joint& joint) {
    return body_set.cell_of(joint.second).value_or(joint.second.cell);
}

bool is_powered(const World& world, const Joint& motor) {
    return world.grid.uses(ChargePlane) && world.is_live(far_cell(world.body_set, motor));
}

void check_joints(World& world) {
    remove_joints(world, [&](const Joint& joint) {
        const BodyPoint& end = joint.second;
        return end.body == no_body && end.on_terrain &&
               !world.materials().rigid().contains(world.material_at(end.cell));
    });
    for (Joint& joint : world.body_set.joints) {
        // The terrain that a rope hangs from has come loose.
        if (BodyPoint& end = joint.second;
            end.body == no_body && end.on_terrain && world.body_cells.contains(end.cell))
            end = world.body_set.point_at(end.cell);
        if (joint.kind == JointKind::Motor && is_powered(world, joint)) wake_ends(world, joint);
    }
    world.body_set.tidy();
    if (world.body_set.mouse_joint) world.body_set[world.body_set.mouse_joint->grip.body].still = 0;
}

void work_joints(World& world) {
    BodySet& body_set = world.body_set;
    for (Joint& joint : body_set.joints) {
        if (joint.kind != JointKind::Generator) continue;
        const float spin = body_set[joint.first.body].spin -
                           (joint.second.body == no_body ? 0 : body_set[joint.second.body].spin);
        joint.phase += std::abs(spin) * pulses_a_turn / full_turn;
        if (joint.phase < 1) continue;
        joint.phase -= std::floor(joint.phase);
        world.grid.use(PartPlane);
        world.spark(far_cell(body_set, joint));
    }
    if (body_set.mouse_joint && --body_set.mouse_joint->ticks_left <= 0) body_set.mouse_joint.reset();
}

}  // namespace scree
