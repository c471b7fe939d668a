#pragma once

#include <span>
#include <vector>

#include "patch.hpp"
#include "world.hpp"

namespace scree {

// Flags of a body's move: where its cells were and where they will be; the rest are the displacer's.
enum MoveFlag : std::uint8_t { Was = 1, WillBe = 2, Grouped = 4 };

// Clears the way for a body. Each loose cell goes to the nearest free place on its own side of the body, by
// trading places, so none is made or lost.
class Displacer {
public:
    struct Move {
        Patch& patch;
        std::span<const Point> covered;  // will be the body's, and were not
        std::span<const Point> vacated;  // were the body's, and are now empty
        bool is_convex;
        Vec centre;
        float speed;
    };

    explicit Displacer(Size world) : seen_(world) {}

    void clear_the_way(World& world, const Move& move);

private:
    void gather_group(const Move& move, Point first);
    void find_shore(const World& world, const Move& move);
    // Moves as much of the cargo as it can. With `hugging`, only along the body's side.
    void ship_cargo(World& world, const Move& move, State state, bool hugging);

    CellSet seen_;
    std::vector<Point> group_;
    std::vector<Point> shore_;
    std::vector<Point> cargo_;
    std::vector<Point> queue_;
    std::vector<Point> filled_;
};

}  // namespace scree
