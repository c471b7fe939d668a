#pragma once

#include <vector>

#include "displacer.hpp"
#include "form.hpp"

namespace scree {

// Moves a body's cells to where the body now is. It turns them by quarters and three shears, which is one to
// one, so that none is gained or lost.
class Placer {
public:
    explicit Placer(Size world) : displacer_(world) {}

    struct Terms {
        bool insists;  // a few cells may go beside their places
        bool near_terrain;
    };
    // Returns false, having gone only part of the way, if solids are in it.
    bool place(World& world, Body& body, Terms terms);

private:
    bool step_to(World& world, Body& body, const Pose& pose, Terms terms);
    void aim(const Body& body, const Pose& pose);
    void smooth(const Body& body);
    [[nodiscard]] bool is_blocked(const World& world, Point at);
    Point best_nudge(const World& world, Vec error, std::size_t& conflicts);
    bool find_places_for_strays(const World& world);
    void move_cells(World& world, Body& body, bool near_terrain);
    void list_moves(const Cells& cells, Size world, Body& body);

    Displacer displacer_;
    Patch patch_;
    std::vector<Point> targets_;
    Rect target_bounds_;
    Point origin_;
    Vec turn_;  // the cosine and sine of the angle aimed at, unless it needs no shears
    std::vector<Point> near_solids_;
    std::vector<Point> covered_;
    std::vector<Point> vacated_;
    std::vector<std::ptrdiff_t> from_;
    std::vector<std::ptrdiff_t> to_;
    std::array<std::vector<std::uint32_t>, plane_count> carried_;
};

}  // namespace scree
