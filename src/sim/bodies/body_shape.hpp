#pragma once

#include <span>
#include <vector>

#include "patch.hpp"
#include "world.hpp"

namespace scree {

// A polygon has at most eight corners, which is Box2D's limit.
using Polygon = std::vector<Vec>;

// Holds the geometry and mass that follow from a body's cells alone. Positions are in the body's frame.
struct BodyShape {
    BodyShape(const World& world, std::span<const Member> members);

    // Returns whether the members still have the materials that this shape was built from.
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
    int thinnest = 0;        // the shorter side of its bounding box
    float shatters_at = 0;   // the impact speed that breaks it, in cells a tick
    float bounce = 0;        // the mean of its materials'
    bool is_hollow = false;  // it encloses some space
    bool is_porous = false;  // it is riddled with holes, and so holds nothing

    // The collision outline is a circle or else convex pieces, relative to the centre.
    std::optional<std::pair<Vec, float>> circle;
    std::vector<Polygon> pieces;

    [[nodiscard]] int shapes() const { return circle ? 1 : static_cast<int>(pieces.size()); }
    [[nodiscard]] bool is_convex() const { return convex_; }

private:
    bool convex_ = true;
};

inline Vec centre_of(const Body& body) {
    return body.pose.to_world(body.shape->centre);
}

// Returns the furthest that any part of the shape could travel between the two poses, in cells.
inline float travel_between(const BodyShape& shape, const Pose& from, const Pose& to) {
    return (to.to_world(shape.centre) - from.to_world(shape.centre)).length() +
           std::abs(from.turn_to(to)) * shape.radius;
}

// Interpolates between two poses by `share`, turning about `pivot`, which is in the body's frame.
inline Pose pose_between(const Pose& from, const Pose& to, Vec pivot, float share) {
    const float angle = from.angle + from.turn_to(to) * share;
    const Vec place = from.to_world(pivot) * (1 - share) + to.to_world(pivot) * share;
    return {place - rotated(pivot, angle), std::remainder(angle, full_turn)};
}

// Returns the furthest that any part of the body could travel in a tick, in cells.
inline float pace_of(const Body& body) {
    return body.velocity_at(centre_of(body)).length() + std::abs(body.spin) * body.shape->radius;
}

}  // namespace scree
