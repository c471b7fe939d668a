#pragma once

#include <span>
#include <vector>

#include "bodies/body_set.hpp"
#include "frame.hpp"
#include "grid/tiles.hpp"

namespace scree {

class World;

// In a field, a resting cell looks this many cells each way for somewhere lower.
inline constexpr int field_reach = 3;

// A point mass pulls as matter does, or pushes if it is negative, but is no cell.
struct PointMass {
    Point at;
    double cells = 0;  // of stone

    friend bool operator==(const PointMass&, const PointMass&) = default;
};

// Adds to the mass that is near there, or else starts one. One that comes to nothing is removed.
void add_mass(World& world, PointMass mass);

// Holds a world's gravity at the nodes of a coarse grid. The world is flat, so a mass's pull falls with the
// distance and not with its square. The sum runs over a pyramid of ever larger blocks, as in the Barnes-Hut
// method.
class GravityField {
public:
    // Brings the field up to date, and returns whether it has changed. Adds to `turned` the tiles in which
    // another way is now down.
    bool update(const World& world, TileSet& turned);

    [[nodiscard]] bool is_built() const { return !frames_.empty(); }
    // Pulls are in units of normal gravity.
    [[nodiscard]] Vec pull_at(Vec place) const;
    // Leaves out the body's own mass.
    [[nodiscard]] Vec pull_on(const Body& body, Vec centre) const;
    // The potential grows by the pull with each cell of height.
    [[nodiscard]] float potential_at(Point cell) const;
    // Without uniform gravity, the air ends some way above the place where the pull is strongest.
    [[nodiscard]] bool is_above_the_air(Point cell) const { return potential_at(cell) > top_of_the_air_; }
    [[nodiscard]] const Frame& frame_at(Point cell) const;

private:
    struct Samples {
        std::vector<float> across;
        std::vector<float> down;
        std::vector<float> potential;
    };
    // A large body pulls as a disc of its mass would.
    struct Disc {
        Point at;
        float strength;
        std::size_t cells;

        friend bool operator==(const Disc&, const Disc&) = default;
    };
    struct Blend;

    [[nodiscard]] std::vector<float> weigh(const World& world) const;
    static std::vector<Disc> discs_of(const World& world);
    void sum_terrain(Vec uniform);
    void add_source(Samples& samples, Rect nodes, Vec source, float strength, float radius) const;
    [[nodiscard]] std::size_t index_of(Point node) const {
        return static_cast<std::size_t>(node.y * nodes_.width + node.x);
    }

    int spacing_ = 0;  // cells
    Size nodes_;
    std::vector<float> strengths_;  // Each block pulls this hard at a distance of one cell.
    std::vector<Disc> discs_;
    Samples terrain_;
    Samples whole_;
    float top_of_the_air_ = 0;  // a potential
    std::vector<Frame> frames_;
};

}  // namespace scree
