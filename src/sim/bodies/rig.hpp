#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "limits.hpp"
#include "pose.hpp"
#include "rect.hpp"
#include "scree/command.hpp"

// The state of a world's rigid bodies. Their cells are in the grid, like any others.
namespace scree {

// In place of a body's index.
inline constexpr int no_body = -1;

inline constexpr float fastest_body = 8;     // cells a tick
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

// A point of contact, and the impulses there, from which the next tick's solution starts.
struct Touch {
    int other = no_body;
    Vec at;
    float push = 0;
    float friction = 0;

    friend bool operator==(const Touch&, const Touch&) = default;
};

// In units of density times cells, as masses are. The torque is about the centre of mass.
struct Wrench {
    Vec force;
    float torque = 0;

    void add(Vec more, Vec arm) {
        force = force + more;
        torque += cross(arm, more);
    }
    friend bool operator==(const Wrench&, const Wrench&) = default;
};

struct BodyState {
    std::vector<Member> members;  // by `own`, from the top down and then from the left
    Pose pose;
    Pose drawn;    // as it was when its cells were last placed
    Vec velocity;  // of its frame's origin
    float spin = 0;
    bool misplaced = false;  // something was in the way of its cells

    // When there is more work than a tick allows, bodies take turns.
    int waited = 0;       // ticks since its last turn
    bool behind = false;  // its cells have yet to catch up with its pose, which waits for them

    Pose resting;  // it has been near here for `still` ticks
    int still = 0;
    // While it sleeps: the forces on it and a digest of what lay about it, when it fell asleep.
    Wrench burden;
    std::uint32_t neighbours = 0;
    std::vector<Touch> touches;

    [[nodiscard]] bool sleeps() const { return still > ticks_to_sleep; }
    [[nodiscard]] Vec velocity_at(Vec place) const {
        return velocity + (place - pose.origin).turned() * spin;
    }
    friend bool operator==(const BodyState&, const BodyState&) = default;
};

struct Form;

// With what follows from its state and its cells.
struct Body : BodyState {
    Rect bounds;
    std::shared_ptr<const Form> form;  // none until the pass has seen it as it now is
    bool unwatched = true;             // its surroundings may have changed since they were looked at

    // It soon sleeps again if it finds nothing to do.
    void wake() { still = std::min(still, ticks_to_sleep * 2 / 3); }
    [[nodiscard]] const Member* member(Point own) const;
    // After its members have changed.
    void remeasure();
};

// One end of a joint. Places are in the body's frame, or without one, in the world's.
struct Tie {
    int body = no_body;
    Point cell;  // the joint lasts as long as this does
    Vec anchor;
    bool on_terrain = false;  // rather than on the backdrop, which never gives way

    friend bool operator==(const Tie&, const Tie&) = default;
};

// The first end is always on a body.
struct Joint {
    JointKind kind = JointKind::Pin;
    Tie first;
    Tie second;
    float length = 0;  // of a rope
    float spin = 0;    // of a motor
    float phase = 0;   // of a generator: 0 to 1, of the way to its next pulse
    Vec impulse{};     // what an axle gave its first body in the last tick

    friend bool operator==(const Joint&, const Joint&) = default;
};

struct Hand {
    Tie grip;
    Point target;
    int ticks_left = 0;

    friend bool operator==(const Hand&, const Hand&) = default;
};

struct Rig {
    std::vector<Body> bodies;
    std::vector<Joint> joints;
    std::optional<Hand> hand;

    [[nodiscard]] Body& operator[](int index) { return bodies[static_cast<std::size_t>(index)]; }
    [[nodiscard]] const Body& operator[](int index) const { return bodies[static_cast<std::size_t>(index)]; }
    [[nodiscard]] int count() const { return static_cast<int>(bodies.size()); }
    [[nodiscard]] std::size_t cells() const;

    // Where they are in the world.
    [[nodiscard]] Vec anchor_of(const Tie& tie) const {
        return tie.body == no_body ? tie.anchor : (*this)[tie.body].pose.to_world(tie.anchor);
    }
    [[nodiscard]] std::optional<Point> cell_of(const Tie& tie) const;
    // To the body with the nearest cell, if one is that near, or else to the backdrop.
    [[nodiscard]] Tie tie_at(Point cell, int within = 0, int except = no_body) const;

    // Drops the bodies that have no cells, and the joints that have lost one. Indices change.
    void tidy();

    friend bool operator==(const Rig&, const Rig&) = default;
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

inline constexpr float hardest_touch = 1e7F;

template <class State, class Visit>
void for_each_number_of_touch(State& touch, Visit visit) {
    visit("body", touch.other, int{limits::bodies});
    visit("x", touch.at.x, 4.F * limits::world_side);
    visit("y", touch.at.y, 4.F * limits::world_side);
    visit("push", touch.push, hardest_touch);
    visit("friction", touch.friction, hardest_touch);
}

template <class State, class Visit>
void for_each_number_of_tie(State& tie, Visit visit) {
    visit("body", tie.body, int{limits::bodies});
    visit("cell x", tie.cell.x, limits::world_side);
    visit("cell y", tie.cell.y, limits::world_side);
    visit("x", tie.anchor.x, 4.F * limits::world_side);
    visit("y", tie.anchor.y, 4.F * limits::world_side);
    visit("on terrain", tie.on_terrain, true);
}

template <class State, class Visit>
void for_each_number_of_joint(State& joint, Visit visit) {
    visit("length", joint.length, static_cast<float>(limits::rope.most));
    visit("spin", joint.spin, fastest_spin);
    visit("phase", joint.phase, 1.F);
    visit("impulse x", joint.impulse.x, hardest_touch);
    visit("impulse y", joint.impulse.y, hardest_touch);
}

template <class State, class Visit>
void for_each_number_of_hand(State& hand, Visit visit) {
    visit("target x", hand.target.x, 4 * limits::world_side);
    visit("target y", hand.target.y, 4 * limits::world_side);
    visit("ticks", hand.ticks_left, 2);
}

}  // namespace scree
