#pragma once

#include <vector>

#include "grid/marks.hpp"
#include "matcher.hpp"
#include "tick.hpp"

namespace scree {

// Applies the movement rules that players draw. All are matched against the same world, and only then
// carried out, so that they make a true cellular automaton.
class RulePass {
public:
    explicit RulePass(Size world) : claimed_(world) {}

    void run(const Tick& tick);

private:
    std::vector<std::vector<RuleMatch>> matches_;  // by row of tiles
    Marks claimed_;
};

}  // namespace scree
