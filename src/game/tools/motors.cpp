#include "motors.hpp"

#include <fmt/core.h>

#include "bodies/joints.hpp"
#include "joining.hpp"
#include "names.hpp"

namespace scree {
namespace {

constexpr int hub_reach = 2 * joint_reach;  // A click may miss a hub by so many cells.

bool takes_a_pulse(Point cell, const World& world) {
    return world.size().contains(cell) &&
           world.materials().wiring().roles[world.material_at(cell)] >= Role::Gate;
}

// Returns the body's pin or hinge that has an end nearest to the cell, if one is near.
const Joint* plain_axle_near(Point cell, int body, const BodySet& body_set) {
    const Joint* nearest = nullptr;
    float least = hub_reach;
    for (const Joint& joint : body_set.joints) {
        if ((joint.kind != JointKind::Hinge && joint.kind != JointKind::Pin) ||
            (joint.first.body != body && joint.second.body != body))
            continue;
        for (const Vec end : {body_set.anchor_of(joint.first), Vec::of(far_cell(body_set, joint))}) {
            if (const float distance = (end - Vec::of(cell)).length(); distance <= least)
                std::tie(nearest, least) = std::pair{&joint, distance};
        }
    }
    return nearest;
}

// A removal takes every joint near its cell, so this looks along the axle's line for a cell that has no
// other.
std::optional<Join> lone_removal_of(const Joint& axle, const BodySet& body_set) {
    const auto line_of = [&](const Joint& joint) {
        return std::pair{body_set.anchor_of(joint.first), Vec::of(far_cell(body_set, joint))};
    };
    const std::pair line = line_of(axle);
    for (const float share : {0.F, 0.5F, 1.F}) {
        const Point cell = (line.first + (line.second - line.first) * share).cell();
        const auto is_hit = [&](const Joint& joint) {
            const std::pair other = line_of(joint);
            return (nearest_between(other.first, other.second, Vec::of(cell)) - Vec::of(cell)).length() <=
                   joint_reach;
        };
        if (std::ranges::count_if(body_set.joints, is_hit) == 1) return Join{JointKind::None, cell};
    }
    return std::nullopt;
}

}  // namespace

MotorPlan plan_motor(Join motor, const World& world) {
    const BodySet& body_set = world.body_set;
    const int wheel = body_set.point_at(motor.at, joint_reach).body;
    if (wheel == no_body) return {std::move(motor)};
    const bool is_click = !motor.to;
    const Joint* const axle = plain_axle_near(motor.at, wheel, body_set);
    std::optional<Join> removal;
    if (axle != nullptr) {
        const BodyPoint& carrier = axle->first.body == wheel ? axle->second : axle->first;
        if (is_click && carrier.body != no_body) motor.to = body_set.cell_of(carrier);
        const Point pivot = body_set.anchor_of(axle->first).cell();
        if (Vec::of(pivot - motor.at).length() <= hub_reach &&
            body_set.point_at(pivot, joint_reach).body == wheel)
            motor.at = pivot;
        if (body_set.point_at(motor.to.value_or(motor.at), 0, wheel).body == carrier.body)
            removal = lone_removal_of(*axle, body_set);
    } else if (const BodyPoint behind = body_set.point_at(motor.at, hub_reach, wheel);
               is_click && behind.body != no_body) {
        motor.to = body_set.cell_of(behind);
    }
    if (!motor.to || body_set.point_at(*motor.to, 0, wheel).body == no_body)
        return {std::move(motor), removal};
    // As on a hinge, the wheel passes through what carries it. A rim that rubbed would stall the motor.
    motor.overlap = !removal || axle->overlaps;
    if (is_click || !takes_a_pulse(*motor.to, world)) {
        motor.key = "right";
        motor.reverse_key = "left";
    }
    return {std::move(motor), removal};
}

const Joint* motor_at(Point cell, const World& world) {
    const auto found = std::ranges::find_if(world.body_set.joints, [&](const Joint& joint) {
        return joint.kind == JointKind::Motor &&
               (world.body_set.anchor_of(joint.first) - Vec::of(cell)).length() <= joint_reach;
    });
    return found == world.body_set.joints.end() ? nullptr : &*found;
}

std::string motor_advice(const Joint& motor, const World& world) {
    if (drive_of(world, motor) != 0) return {};
    std::string keys;
    for (const int key : {motor.key, motor.reverse_key}) {
        if (key != 0)
            keys += (keys.empty() ? "" : " or ") + capitalised(key_words[static_cast<std::size_t>(key - 1)]);
    }
    if (!keys.empty()) return fmt::format("Hold the {} key to drive", keys);
    return takes_a_pulse(far_cell(world.body_set, motor), world)
               ? "No power: put a battery on its wire"
               : "No power: click it to give it a key, or wire its terminal";
}

}  // namespace scree
