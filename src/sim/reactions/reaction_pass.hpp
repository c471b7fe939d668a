#pragma once

#include "marks.hpp"
#include "thread_pool.hpp"
#include "world.hpp"

namespace scree {

// Lifetimes, fire, reactions, behaviours, and the rising of hot liquid.
class ReactionPass {
public:
    explicit ReactionPass(Size size) : marks_(size) {}

    void run(World& world, ThreadPool& pool);

private:
    Marks marks_;
};

}  // namespace scree
