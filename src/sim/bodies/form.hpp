#pragma once

#include <span>
#include <vector>

#include "patch.hpp"
#include "world.hpp"

namespace scree {

// Eight corners at most, as Box2D asks.
using Polygon = std::vector<Vec>;

// What follows from a body's cells alone. Places are in its own frame.
struct Form {
    Form(const World& world, std::span<const Member> members);

    // Whether its cells are still of the materials that this was worked out from.
    [[nodiscard]] bool fits(const World& world, std::span<const Member> members) const;

    std::vector<MaterialId> ids;
    Patch filled;
    std::vector<std::uint32_t> rim;  // the members that have a gap beside them, or at a corner
    float mass = 0;
    float inertia = 0;
    Vec centre;
    Vec middle;              // where the centre would be if all its cells weighed the same
    Point pivot;             // the cell nearest the centre, about which its cells are turned
    float radius = 0;        // from the centre to the furthest corner
    int thinnest = 0;        // the lesser side of its box
    float shatters_at = 0;   // cells a tick
    bool is_hollow = false;  // it shuts some space in
    bool is_porous = false;  // it is riddled with holes, and so holds nothing

    // Its outline, about the centre: a circle, or else convex pieces.
    std::optional<std::pair<Vec, float>> circle;
    std::vector<Polygon> pieces;

    [[nodiscard]] int shapes() const { return circle ? 1 : static_cast<int>(pieces.size()); }
    [[nodiscard]] bool is_convex() const { return convex_; }

private:
    bool convex_ = true;
};

inline Vec centre_of(const Body& body) {
    return body.pose.to_world(body.form->centre);
}

// How far any part of it would go from one pose to the other.
inline float travel_between(const Form& form, const Pose& from, const Pose& to) {
    return (to.to_world(form.centre) - from.to_world(form.centre)).length() +
           std::abs(from.turn_to(to)) * form.radius;
}

// That share of the way from one pose to the other, turning about `pivot`, which is in the body's frame.
inline Pose pose_between(const Pose& from, const Pose& to, Vec pivot, float share) {
    const float angle = from.angle + from.turn_to(to) * share;
    const Vec place = from.to_world(pivot) * (1 - share) + to.to_world(pivot) * share;
    return {place - rotated(pivot, angle), std::remainder(angle, full_turn)};
}

// How far any part of it goes in a tick.
inline float pace_of(const Body& body) {
    return body.velocity_at(centre_of(body)).length() + std::abs(body.spin) * body.form->radius;
}

}  // namespace scree
