#pragma once

#include <vector>

#include "pools.hpp"
#include "thread_pool.hpp"

namespace scree {

// Lets liquid find its level: pressure crosses a whole pool in one tick, where motion reaches a few cells.
class PressurePass {
public:
    void run(World& world, Kernel kernel, ThreadPool& pool);

private:
    void survey_disturbed(World& world, Kernel kernel, ThreadPool& pool);

    std::vector<Block> blocks_;
    std::vector<bool> listed_;  // by block; all false between ticks
    std::vector<const Block*> wet_;
    Pools pools_;
};

}  // namespace scree
