#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "limits.hpp"
#include "parts.hpp"
#include "pose.hpp"
#include "rect.hpp"
#include "scree/command.hpp"

// This file holds the state of a world's rigid bodies. Their cells are in the grid, like any others.
namespace scree {

// This index stands for no body.
inline constexpr int no_body = -1;

inline constexpr float fastest_body = 16;    // cells a tick
inline constexpr float fastest_spin = 0.5F;  // radians a tick
// A body that has kept its place for this many ticks sleeps.
inline constexpr int ticks_to_sleep = 30;
// A body's wait for its turn is counted up to this many ticks.
inline constexpr int longest_wait = 2 * limits::bodies;

struct Member {
    Point own;  // in the body's frame
    Point at;

    friend bool operator==(const Member&, const Member&) = default;
};

constexpr bool comes_before(Point a, Point b) {
    return a.y != b.y ? a.y < b.y : a.x < b.x;
}

// A contact keeps its point and impulses for warm starting the next tick's solver.
struct Contact {
    int other = no_body;
    Vec at;
    float push = 0;
    float friction = 0;

    friend bool operator==(const Contact&, const Contact&) = default;
};

// A wrench is a force and a torque about the centre of mass. Its unit of mass is density times cells.
struct Wrench {
    Vec force;
    float torque = 0;

    void add(Vec more, Vec arm) {
        force = force + more;
        torque += cross(arm, more);
    }
    friend bool operator==(const Wrench&, const Wrench&) = default;
};

// A twist is a body's velocity at its centre of mass and its spin, or a tick's change in them.
using Twist = std::array<float, 3>;

// Holds what the flow last worked out for a body in a moving pool.
struct Immersion {
    Twist push{};  // The pool adds this to the body's twist in a tick.
    Twist
        expected{};  // The body would then have this twist, if nothing but the pool and gravity acted on it.

    friend bool operator==(const Immersion&, const Immersion&) = default;
};

struct BodyState {
    std::vector<Member> members;  // sorted by `own`, from the top down and then from the left
    Pose pose;
    Pose drawn;    // the pose when its cells were last placed
    Vec velocity;  // measured at the origin of the body's frame
    float spin = 0;
    bool misplaced = false;  // something was in the way of its cells

    // When there is more work than a tick allows, bodies take turns.
    int waited = 0;       // ticks since its last turn
    bool behind = false;  // its cells have yet to catch up with its pose, which waits for them

    Pose resting;  // The body has been near this pose for `still` ticks.
    int still = 0;
    // A sleeping body remembers the forces on it, and a digest of its surroundings, from when it fell asleep.
    Wrench burden;
    std::uint32_t neighbours = 0;
    std::vector<Contact> contacts;
    std::optional<Immersion> immersion;

    [[nodiscard]] bool sleeps() const { return still > ticks_to_sleep; }
    [[nodiscard]] Vec velocity_at(Vec place) const {
        return velocity + (place - pose.origin).turned() * spin;
    }
    friend bool operator==(const BodyState&, const BodyState&) = default;
};

struct BodyShape;

// A body adds to its state the caches that follow from that state and its cells.
struct Body : BodyState {
    Rect bounds;
    std::shared_ptr<const BodyShape> shape;  // null until the body pass has seen the current cells
    bool unwatched = true;                   // its surroundings may have changed since they were looked at

    // Wakes the body, which soon sleeps again if it finds nothing to do.
    void wake() { still = std::min(still, ticks_to_sleep * 2 / 3); }
    void stop() {
        velocity = {};
        spin = 0;
    }
    [[nodiscard]] const Member* member(Point own) const;
    // Updates the bounds and drops the cached shape. Call it after the members have changed.
    void remeasure();
};

// A BodyPoint is one end of a joint. Its coordinates are in the body's frame, or in the world's if it has no
// body.
struct BodyPoint {
    int body = no_body;
    Point cell;  // The joint lasts as long as this cell does.
    Vec anchor;
    bool on_terrain = false;  // If false, an end with no body is on the backdrop, which never gives way.

    friend bool operator==(const BodyPoint&, const BodyPoint&) = default;
};

// A joint's first end is always on a body.
struct Joint {
    JointKind kind = JointKind::Pin;
    BodyPoint first;
    BodyPoint second;
    float length =
        0;  // of a rope, a rod, a pulley's rope, a spring at rest, or a slider's travel each way; in cells
    float spin = 0;               // a motor's speed, in radians a tick
    float phase = 0;              // a generator's progress toward its next pulse, from 0 to 1
    Vec impulse{};                // what an axle gave its first body in the last tick
    bool overlaps = false;        // The two bodies pass through each other.
    float angle = 0;              // A weld or a slider keeps its first body at this angle to its second.
    Vec axis{};                   // a slider's, in the second body's frame
    float stiffness = 0;          // a spring's swings a second
    float ratio = 0;              // a gear's
    std::array<Vec, 2> wheels{};  // a pulley's, on the backdrop
    // A motor runs forward or back while these are down. Each is 0, or 1 more than the key's number.
    int key = 0;
    int reverse_key = 0;

    [[nodiscard]] bool holds(int body) const { return first.body == body || second.body == body; }
    friend bool operator==(const Joint&, const Joint&) = default;
};

struct MouseJoint {
    BodyPoint grip;
    Point target;
    int ticks_left = 0;

    friend bool operator==(const MouseJoint&, const MouseJoint&) = default;
};

struct BodySet {
    std::vector<Body> bodies;
    std::vector<Joint> joints;
    std::optional<MouseJoint> mouse_joint;

    [[nodiscard]] Body& operator[](int index) { return bodies[static_cast<std::size_t>(index)]; }
    [[nodiscard]] const Body& operator[](int index) const { return bodies[static_cast<std::size_t>(index)]; }
    [[nodiscard]] int count() const { return static_cast<int>(bodies.size()); }
    [[nodiscard]] std::size_t cells() const;

    // These two return where a joint's end is in the world.
    [[nodiscard]] Vec anchor_of(const BodyPoint& body_point) const {
        return body_point.body == no_body ? body_point.anchor
                                          : (*this)[body_point.body].pose.to_world(body_point.anchor);
    }
    [[nodiscard]] float angle_of(const BodyPoint& body_point) const {
        return body_point.body == no_body ? 0 : (*this)[body_point.body].pose.angle;
    }
    // Returns the angle of a joint's first body to its second.
    [[nodiscard]] float angle_across(const Joint& joint) const {
        return std::remainder(angle_of(joint.first) - angle_of(joint.second), full_turn);
    }
    [[nodiscard]] std::optional<Point> cell_of(const BodyPoint& body_point) const;
    // Returns a point on the body that has the nearest cell, if one is no more than `within` cells away, or
    // else on the backdrop.
    [[nodiscard]] BodyPoint point_at(Point cell, int within = 0, int except = no_body) const;

    // Drops the bodies that have no cells, and the joints that have lost one. Indices change.
    void tidy();

    friend bool operator==(const BodySet&, const BodySet&) = default;
};

// Calls visit(name, number, most) for each number of the state, which lies within ±most. Hashes and files
// both read these lists, so neither can forget one.
template <class State, class Visit>
void for_each_number_of_body(State& body, Visit visit) {
    constexpr float far = 4 * limits::world_side;
    const auto visit_pose = [&](auto& pose, const char* x, const char* y, const char* angle) {
        visit(x, pose.origin.x, far);
        visit(y, pose.origin.y, far);
        visit(angle, pose.angle, full_turn);
    };
    visit_pose(body.pose, "x", "y", "angle");
    visit_pose(body.drawn, "drawn x", "drawn y", "drawn angle");
    visit_pose(body.resting, "resting x", "resting y", "resting angle");
    visit("velocity x", body.velocity.x, far);
    visit("velocity y", body.velocity.y, far);
    visit("spin", body.spin, fastest_spin);
    visit("misplaced", body.misplaced, true);
    visit("waited", body.waited, longest_wait);
    visit("behind", body.behind, true);
    visit("still", body.still, ticks_to_sleep + 1);
    visit("force x", body.burden.force.x, 1e20F);
    visit("force y", body.burden.force.y, 1e20F);
    visit("torque", body.burden.torque, 1e20F);
    visit("neighbours", body.neighbours, ~std::uint32_t{0});
}

inline constexpr float strongest_twist = 4 * fastest_body;

template <class State, class Visit>
void for_each_number_of_immersion(State& immersion, Visit visit) {
    visit("push x", immersion.push[0], strongest_twist);
    visit("push y", immersion.push[1], strongest_twist);
    visit("push turn", immersion.push[2], strongest_twist);
    visit("expected x", immersion.expected[0], strongest_twist);
    visit("expected y", immersion.expected[1], strongest_twist);
    visit("expected turn", immersion.expected[2], strongest_twist);
}

inline constexpr float hardest_contact = 1e7F;

template <class State, class Visit>
void for_each_number_of_contact(State& contact, Visit visit) {
    visit("body", contact.other, int{limits::bodies});
    visit("x", contact.at.x, 4.F * limits::world_side);
    visit("y", contact.at.y, 4.F * limits::world_side);
    visit("push", contact.push, hardest_contact);
    visit("friction", contact.friction, hardest_contact);
}

template <class State, class Visit>
void for_each_number_of_point(State& body_point, Visit visit) {
    visit("body", body_point.body, int{limits::bodies});
    visit("cell x", body_point.cell.x, limits::world_side);
    visit("cell y", body_point.cell.y, limits::world_side);
    visit("x", body_point.anchor.x, 4.F * limits::world_side);
    visit("y", body_point.anchor.y, 4.F * limits::world_side);
    visit("on terrain", body_point.on_terrain, true);
}

template <class State, class Visit>
void for_each_number_of_joint(State& joint, Visit visit) {
    visit("length", joint.length, static_cast<float>(limits::rope.most));
    visit("spin", joint.spin, fastest_spin);
    visit("phase", joint.phase, 1.F);
    visit("impulse x", joint.impulse.x, hardest_contact);
    visit("impulse y", joint.impulse.y, hardest_contact);
    visit("overlaps", joint.overlaps, true);
    visit("angle", joint.angle, full_turn);
    visit("axis x", joint.axis.x, 2.F);
    visit("axis y", joint.axis.y, 2.F);
    visit("stiffness", joint.stiffness, static_cast<float>(limits::stiffness.most));
    visit("ratio", joint.ratio, static_cast<float>(limits::gearing.most));
    visit("first wheel x", joint.wheels[0].x, 4.F * limits::world_side);
    visit("first wheel y", joint.wheels[0].y, 4.F * limits::world_side);
    visit("second wheel x", joint.wheels[1].x, 4.F * limits::world_side);
    visit("second wheel y", joint.wheels[1].y, 4.F * limits::world_side);
    visit("key", joint.key, static_cast<int>(key_words.size()));
    visit("reverse key", joint.reverse_key, static_cast<int>(key_words.size()));
}

template <class State, class Visit>
void for_each_number_of_mouse_joint(State& mouse_joint, Visit visit) {
    visit("target x", mouse_joint.target.x, 4 * limits::world_side);
    visit("target y", mouse_joint.target.y, 4 * limits::world_side);
    visit("ticks", mouse_joint.ticks_left, 2);
}

}  // namespace scree
