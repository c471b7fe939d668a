#pragma once

#include <vector>

#include "thread_pool.hpp"
#include "world.hpp"

namespace scree {

// Applies the movement rules that players draw. All are matched against the same world, and only then
// carried out, so that they make a true cellular automaton.
class RulePass {
public:
    struct Match {
        Point at;
        const BoundRule* rule;
        std::size_t view;  // how its pictures lie: quarter turns, plus 4 if mirrored
    };

    explicit RulePass(Size world) : claimed_(world) {}

    void run(World& world, ThreadPool& pool);

private:
    void carry_out(World& world, const Match& match);

    std::vector<std::vector<Match>> matches_;  // by row of tiles
    CellSet claimed_;
    std::vector<Point> claims_;
};

}  // namespace scree
