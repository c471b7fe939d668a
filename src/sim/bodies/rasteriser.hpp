#pragma once

#include <vector>

#include "body_shape.hpp"
#include "displacer.hpp"

namespace scree {

class MovingPools;

// Returns the work of moving the body's cells once.
Work work_of_step(const Body& body);

// Moves a body's cells to its current pose. It rotates them by quarter turns and three shears (Paeth's
// method), which is one-to-one, so no cell is gained or lost.
class BodyRasteriser {
public:
    explicit BodyRasteriser(Size world) : displacer_(world) {}

    struct Terms {
        bool insists;  // a few blocked cells may go beside their proper places
        bool near_terrain;
        MovingPools& pools;
        std::vector<StoredLiquid>& store;  // takes what is to be added to the world's
        Rect territory;                    // What the body displaces stays within this.
        WorkBudget& budget;                // pays for all steps but the first, and for long searches
    };
    enum class Outcome : std::uint8_t {
        Placed,
        Blocked,  // solids are in the way
        Behind,   // the budget has run out
    };
    // Moves the cells toward the pose. A body that ends up Blocked or Behind may have gone part of the way.
    Outcome place(World& world, Body& body, Terms terms);
    // Moves the body about one cell toward its pose, and returns whether it could.
    bool edge_on(World& world, Body& body, Terms terms);

private:
    bool step_to(World& world, Body& body, const Pose& pose, Terms terms);
    void aim(const Body& body, const Pose& pose);
    void smooth(const Body& body);
    void mark_partners(const World& world, const Body& body);
    [[nodiscard]] bool is_partner(Point at) const { return has_partners_ && partners_.flags_at(at) != 0; }
    bool make_way_for_partners(const World& world, const Body& body);
    // A partner's cells block nothing.
    [[nodiscard]] bool is_blocked(const World& world, Point at);
    void list_solids_in(const World& world, Rect area);
    Point best_nudge(const World& world, Vec error, std::size_t& conflicts);
    bool find_places_for_strays(const World& world);
    void move_cells(World& world, Body& body, Terms terms);
    void list_moves(const Cells& cells, Size world, Body& body);

    Displacer displacer_;
    Patch patch_;
    Patch partners_;  // marks the cells of the bodies that this one may overlap
    bool has_partners_ = false;
    std::vector<Point> targets_;
    Rect target_bounds_;
    Point origin_;
    Vec turn_;  // the cosine and sine of the target angle, or zero if it needs no shears
    std::vector<Point> near_solids_;
    std::vector<Point> covered_;
    std::vector<Point> vacated_;
    std::vector<std::ptrdiff_t> from_;
    std::vector<std::ptrdiff_t> to_;
    std::array<std::vector<std::uint32_t>, plane_count> carried_;
};

}  // namespace scree
