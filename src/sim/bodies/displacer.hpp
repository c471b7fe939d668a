#pragma once

#include <span>
#include <vector>

#include "patch.hpp"
#include "work.hpp"
#include "world.hpp"

namespace scree {

// These flags describe a body's move: where its cells were, will be and might be; what the displacer has
// dealt with; and what the body does not enclose.
enum MoveFlag : std::uint8_t {
    Was = 1,
    WillBe = 2,
    Aimed = 4,
    Grouped = 8,
    WasOutside = 16,
    WillBeOutside = 32
};

// Clears the way for a body. Each loose cell goes to the nearest free place on its own side of the body, by
// trading places, so none is made or lost.
class Displacer {
public:
    struct Move {
        Patch& patch;
        std::span<const Point> covered;  // cells that the body is about to enter
        std::span<const Point> vacated;  // cells that the body has left, now empty
        bool is_convex;                  // also true if it is so porous that it has no inside
        // A free body is porous, or convex and near no terrain, so what is ahead can simply go behind it.
        bool is_free;
        Vec centre;
        float speed;
        Rect territory;  // Nothing is shifted beyond these cells, which are all in the world.
    };

    explicit Displacer(Size world) : seen_(world) {}

    // Tries to order the cells so that each vacated cell can take the contents of the covered cell with the
    // same index. Returns false if the move needs more than that.
    static bool pair_off(const World& world, std::span<Point> covered, std::span<Point> vacated,
                         bool is_free);
    // Once the searches for room have used up the budget, what is left goes where the body was.
    void clear_the_way(World& world, const Move& move, WorkBudget& budget);

private:
    void free_the_trapped(World& world, const Move& move);
    void flag_outside(Patch& patch, MoveFlag hull, MoveFlag outside);
    void gather_group(const Move& move, Size world, Point first);
    void find_shore(const World& world, const Move& move, std::span<const Point> cells);
    // Moves as much cargo as it can, by breadth-first search. With `hugging`, it keeps to the body's side.
    void ship_cargo(World& world, const Move& move, State state, bool hugging);
    void spread_cargo(World& world, const Move& move);
    void deliver(World& world, const Move& move, Point to);

    Work visits_left_ = 0;  // how many more cells this move's searches may visit
    CellSet seen_;
    std::vector<Point> group_;
    std::vector<Point> shore_;
    std::vector<Point> cargo_;
    std::vector<Point> queue_;
    std::vector<Point> filled_;
    std::array<std::vector<Point>, 2> rooms_;  // the vacated cells that are inside the body, and outside
};

}  // namespace scree
