#include "joints.hpp"

#include <fmt/core.h>

#include "names.hpp"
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

float rope_length(double cells) {
    return static_cast<float>(std::clamp(cells, limits::rope.least, limits::rope.most));
}

// An end that is on terrain stays there, however near a body is.
BodyPoint end_at(const World& world, Point cell) {
    const bool solid =
        world.size().contains(cell) && world.materials().rigid().contains(world.material_at(cell));
    BodyPoint body_point = world.body_set.point_at(cell, solid ? 0 : joint_reach);
    body_point.on_terrain = solid && body_point.body == no_body;
    return body_point;
}

// A pulley's wheel hangs under the first solid above its load, or else a good way up.
Vec wheel_over(const World& world, const BodyPoint& end) {
    constexpr int highest = 80;  // cells
    Point at = world.body_set.anchor_of(end).cell();
    const Point up = Point{} - world.frame().down;
    for (int height = 0; height < highest && world.size().contains(at + up * 4); ++height, at = at + up) {
        if (world.materials().rigid().contains(world.material_at(at + up * 4)) &&
            !world.body_cells.contains(at + up * 4))
            break;
    }
    return Vec::of(at);
}

// Returns how far the body's cells reach from the point.
float reach_from(const BodySet& body_set, const BodyPoint& body_point) {
    float reach = 1;
    for (const Member& each : body_set[body_point.body].members)
        reach = std::max(reach, (Vec::of(each.own) - body_point.anchor).length());
    return reach;
}

// Returns why the gear cannot be made, if it cannot.
std::optional<std::string> mesh(const BodySet& body_set, Joint& gear) {
    const Joint* const first = axle_of(body_set, gear.first.body);
    const Joint* const second = axle_of(body_set, gear.second.body);
    if (first == nullptr || second == nullptr) return gear_needs_axles;
    gear.first = first->first;
    gear.second = second->first;
    const double ratio = reach_from(body_set, gear.second) / reach_from(body_set, gear.first);
    gear.ratio = static_cast<float>(std::clamp(ratio, 1 / limits::gearing.most, limits::gearing.most));
    return std::nullopt;
}

Joint spanning_joint(const World& world, const Join& command) {
    constexpr float usual_stiffness = 2;  // swings a second
    const Point to = command.to.value_or(command.at);
    Joint joint{command.kind, end_at(world, command.at), end_at(world, to),
                rope_length(Vec::of(to - command.at).length())};
    const bool swaps = joint.first.body == no_body;
    if (swaps) std::swap(joint.first, joint.second);
    if (command.kind == JointKind::Spring) joint.stiffness = usual_stiffness;
    if (command.kind != JointKind::Pulley) return joint;
    joint.wheels =
        command.over.empty()
            ? std::array{wheel_over(world, joint.first), wheel_over(world, joint.second)}
            : std::array{Vec::of(command.over[swaps ? 1 : 0]), Vec::of(command.over[swaps ? 0 : 1])};
    joint.length = rope_length((world.body_set.anchor_of(joint.first) - joint.wheels[0]).length() +
                               (world.body_set.anchor_of(joint.second) - joint.wheels[1]).length());
    return joint;
}

Joint pivoting_joint(const World& world, const Join& command) {
    const BodySet& body_set = world.body_set;
    const Point to = command.kind == JointKind::Pin ? command.at : command.to.value_or(command.at);
    Joint joint{
        command.kind, body_set.point_at(command.at, joint_reach), {.cell = to, .anchor = Vec::of(to)}};
    if (joint.first.body != no_body && command.kind != JointKind::Pin) {
        const bool is_forgiving = command.kind == JointKind::Hinge || command.kind == JointKind::Weld;
        joint.second = body_set.point_at(to, is_forgiving ? joint_reach : 0, joint.first.body);
    }
    const Vec pivot = body_set.anchor_of(joint.first);
    joint.second.anchor =
        joint.second.body == no_body ? pivot : body_set[joint.second.body].pose.to_own(pivot);
    if (command.kind == JointKind::Motor)
        joint.spin = static_cast<float>(usual_motor_spin) * one_turn_a_second;
    if (command.kind == JointKind::Weld || command.kind == JointKind::Slider)
        joint.angle = body_set.angle_across(joint);
    if (command.kind == JointKind::Slider) {
        const Vec track = to == command.at ? Vec{1, 0} : Vec::of(to - command.at);
        joint.axis = rotated(track * (1 / track.length()), -body_set.angle_of(joint.second));
        joint.length = rope_length(track.length());
    }
    return joint;
}

void set_up(Joint& joint, const Join& command) {
    const auto key_of = [](const std::string& word) { return word.empty() ? 0 : 1 + key_number(word); };
    if (command.length && needs_two_ends(joint.kind)) joint.length = rope_length(*command.length);
    if (command.overlap) joint.overlaps = *command.overlap;
    if (command.stiffness && joint.kind == JointKind::Spring)
        joint.stiffness = static_cast<float>(*command.stiffness);
    if (command.ratio && joint.kind == JointKind::Gear) joint.ratio = static_cast<float>(*command.ratio);
    if (joint.kind != JointKind::Motor) return;
    if (command.spin) joint.spin = static_cast<float>(*command.spin) * one_turn_a_second;
    if (command.key) joint.key = key_of(*command.key);
    if (command.reverse_key) joint.reverse_key = key_of(*command.reverse_key);
}

float distance_from(const BodySet& body_set, const Joint& joint, Point cell) {
    return distance_to_line(Vec::of(cell), body_set.anchor_of(joint.first),
                            Vec::of(far_cell(body_set, joint)));
}

void edit_joint(World& world, const Join& command) {
    BodySet& body_set = world.body_set;
    const auto remoteness = [&](const Joint& joint) {
        return std::tuple{joint.kind != command.kind,
                          distance_from(body_set, joint, command.at) > joint_reach,
                          (body_set.anchor_of(joint.first) - Vec::of(command.at)).length()};
    };
    const auto nearest = std::ranges::min_element(body_set.joints, {}, remoteness);
    if (nearest == body_set.joints.end() || std::get<0>(remoteness(*nearest)) ||
        std::get<1>(remoteness(*nearest)))
        return world.notify(fmt::format("there is no {} there to change", joint_names.of(command.kind)));
    set_up(*nearest, command);
    wake_ends(world, *nearest);
}

}  // namespace

const Joint* axle_of(const BodySet& body_set, int body) {
    const auto found = std::ranges::find_if(body_set.joints, [&](const Joint& joint) {
        return is_an_axle(joint.kind) && joint.first.body == body;
    });
    return found == body_set.joints.end() ? nullptr : &*found;
}

void join(World& world, const Join& command) {
    BodySet& body_set = world.body_set;
    if (command.kind == JointKind::None)
        return remove_joints(world, [&](const Joint& joint) {
            return distance_from(body_set, joint, command.at) <= joint_reach;
        });
    if (command.edit) return edit_joint(world, command);
    if (body_set.joints.size() == limits::joints)
        return world.notify(fmt::format("a world holds {} joints at most", limits::joints));
    Joint joint = spans_a_gap(command.kind) ? spanning_joint(world, command) : pivoting_joint(world, command);
    const auto is_outside = [&](Point at) { return !world.size().contains(at); };
    if (joint.first.body == no_body || joint.first.body == joint.second.body || is_outside(command.at) ||
        (command.kind != JointKind::Pin && is_outside(command.to.value_or(command.at))) ||
        std::ranges::any_of(command.over, is_outside))
        return world.notify("a joint needs a body, and something else in the world to fasten it to");
    if (const auto objection = command.kind == JointKind::Gear ? mesh(body_set, joint) : std::nullopt)
        return world.notify(*objection);
    joint.overlaps = command.kind == JointKind::Hinge || command.kind == JointKind::Weld ||
                     command.kind == JointKind::Slider || command.kind == JointKind::Gear;
    if (command.kind == JointKind::Hinge && joint.second.body == no_body &&
        command.to.value_or(command.at) != command.at &&
        body_set.point_at(command.to.value_or(command.at)).body == joint.first.body)
        world.notify(
            "both ends of the hinge are on one body, so it is pinned; bodies that are painted over each "
            "other become one");
    set_up(joint, command);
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

int drive_of(const World& world, const Joint& motor) {
    if (motor.kind != JointKind::Motor) return 0;
    const auto is_down = [&](int key) { return key != 0 && world.input.is_down(key - 1); };
    if (is_down(motor.key) != is_down(motor.reverse_key)) return is_down(motor.key) ? 1 : -1;
    return is_powered(world, motor) ? 1 : 0;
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
        if (drive_of(world, joint) != 0) wake_ends(world, joint);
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
