#pragma once

#include "marks.hpp"
#include "thread_pool.hpp"
#include "world.hpp"

namespace scree {

// Moves powders, liquids and gases by one tick.
class MotionPass {
public:
    explicit MotionPass(Size size) : marks_(size) {}

    void run(World& world, Kernel kernel, ThreadPool& pool);

private:
    void tidy(World& world, ThreadPool& pool, bool busy);

    Marks marks_;
};

}  // namespace scree
