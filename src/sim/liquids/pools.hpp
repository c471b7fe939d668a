#pragma once

#include <span>
#include <vector>

#include "survey.hpp"

namespace scree {

// A run is a stretch of one calm liquid along a line, from `first` up to but not including `last`.
struct Run {
    int line = 0;
    int first = 0;
    int last = 0;
    int arm = 0;
    int covered = 0;  // how many of its cells lie under another run of its pool
    int bore = 0;     // the narrowest upright pipe between it and the top of its arm, in cells
    MaterialId material = empty_id;

    [[nodiscard]] int length() const { return last - first; }
};

// An arm is a part of a pool that has a top of its own, such as one side of a U-tube.
struct Arm {
    int top = 0;       // the depth of its highest cell
    int parent = -1;   // the higher arm that it joins, and through which it is fed
    int throat = 0;    // the liquid's thickness where it joins its parent, in cells
    int root = 0;      // for union-find
    int received = 0;  // cells, in this pass
};

// Returns how far along gravity a cell lies, in 1/1024 of a line.
inline int depth_of(const Frame& frame, int place, int line) {
    return line * frame.sign() * Frame::unit + place * frame.tilt;
}

// Returns the side, 1 or -1, that wins ties in this tick. If one side always won, every pool would lean.
inline int favoured_side(const World& world) {
    return (world.dice(Purpose::Liquids).turn(0).roll({}) & 1U) != 0 ? 1 : -1;
}

// Joins calm liquid into pools by union-find. A pool is all the touching runs of one material.
class Pools {
public:
    // `blocks` must be sorted from the top down, and then by place.
    void find(World& world, std::span<const Block* const> blocks);

    // Calls visit(runs) for each pool, in an order that depends on the cells alone. Runs go from the top
    // down.
    template <class Visit>
    void for_each(Visit visit) {
        for (std::size_t pool = 0; pool + 1 < starts_.size(); ++pool) {
            if (starts_[pool] != starts_[pool + 1]) {
                visit(std::span(sorted_).subspan(starts_[pool], starts_[pool + 1] - starts_[pool]));
            }
        }
    }
    [[nodiscard]] Arm& arm(int index) { return arms_[static_cast<std::size_t>(index)]; }
    // Returns a number for the pool that holds `spot`, or -1 if none does.
    [[nodiscard]] int pool_at(Point spot);

private:
    // A piece is a block together with the full blocks that follow it, up to the place `last`.
    struct Piece {
        const Block* block;
        int last;
    };

    void add_runs(const Block& block, std::size_t index, std::size_t line_start);
    void reclaim_ends(Run& run) const;
    void link(Run& run, std::span<const Run> above);
    [[nodiscard]] int thickness_under(const Run& run, int from, int to) const;
    int root_of(int index);
    void group();

    Cells cells_;
    Frame frame_;
    MaterialId first_solid_ = 0;
    int favoured_ = 1;
    std::vector<Piece> pieces_;
    std::vector<Run> runs_;
    std::vector<Arm> arms_;
    std::vector<Run> sorted_;
    std::vector<std::size_t> starts_;  // where each root arm's runs start in `sorted_`
};

}  // namespace scree
