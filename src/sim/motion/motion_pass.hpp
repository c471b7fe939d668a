#pragma once

#include "marks.hpp"
#include "tick.hpp"

namespace scree {

// Moves powders, liquids and gases by one tick.
class MotionPass {
public:
    explicit MotionPass(Size size) : marks_(size) {}

    void run(const Tick& tick);

private:
    void tidy(World& world, ThreadPool& pool, bool busy);

    Marks marks_;
};

}  // namespace scree
