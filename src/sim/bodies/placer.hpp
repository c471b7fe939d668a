#pragma once

#include <vector>

#include "displacer.hpp"
#include "form.hpp"

namespace scree {

// Of moving its cells once.
Work work_of_step(const Body& body);

// Moves a body's cells to where the body now is. It turns them by quarters and three shears, which is one to
// one, so that none is gained or lost.
class Placer {
public:
    explicit Placer(Size world) : displacer_(world) {}

    struct Terms {
        bool insists;  // a few cells may go beside their places
        bool near_terrain;
        Allowance& allowance;  // for all steps but the first, and for long searches
    };
    enum class Outcome : std::uint8_t {
        Placed,
        Blocked,  // solids are in the way
        Behind,   // the allowance has run out
    };
    // Unless it is placed, it may have gone part of the way.
    Outcome place(World& world, Body& body, Terms terms);
    // Goes about a cell of the way, and returns whether it could.
    bool edge_on(World& world, Body& body, Terms terms);

private:
    bool step_to(World& world, Body& body, const Pose& pose, Terms terms);
    void aim(const Body& body, const Pose& pose);
    void smooth(const Body& body);
    [[nodiscard]] bool is_blocked(const World& world, Point at);
    void list_solids_in(const World& world, Rect area);
    Point best_nudge(const World& world, Vec error, std::size_t& conflicts);
    bool find_places_for_strays(const World& world);
    void move_cells(World& world, Body& body, Terms terms);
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
